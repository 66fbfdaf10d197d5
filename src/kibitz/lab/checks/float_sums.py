"""No result depends on how `sum` rounds fractions, which changed in Python 3.12.

The rules are played with each way of rounding.
"""

from collections.abc import Iterable
from functools import reduce
from math import fsum
from operator import add
from typing import Any

from kibitz.engine.replay.records import digest
from kibitz.engine.state.faults import Fault, Place, caller
from kibitz.folder.modules import Rewrite
from kibitz.lab.checks.cases import Case


def check(case: Case) -> Fault | None:
    places: list[Place | None] = []

    def one_by_one(values: Iterable[Any], /, start: Any = 0) -> Any:
        parts = [start, *values]
        if (total := reduce(add, parts)) != _carefully(parts[1:], start):
            places.append(caller())
        return total

    old = _digest_with(case, one_by_one)
    if not places or old == _digest_with(case, _carefully):
        return None
    return case.fault(
        "This adds up fractions, which Python 3.11 and later Pythons round differently, so the "
        "game goes differently on other computers. Count in whole numbers, or use `math.fsum`.",
        places[0],
    )


def _carefully(values: Iterable[Any], /, start: Any = 0) -> Any:
    parts = [start, *values]
    kinds = set(map(type, parts))
    return fsum(parts) if float in kinds and kinds <= {int, bool, float} else reduce(add, parts)


def _digest_with(case: Case, way: object) -> str:
    match = case.reloaded(Rewrite(lambda tree: tree, {"sum": way})).match()
    match.play()
    return digest(match)
