"""A balance pass's subjects and pairs, as rows of a table and as data."""

from collections.abc import Iterable
from typing import NamedTuple

from kibitz.engine.base.data import Json
from kibitz.lab.balance.figures.measuring import DEALT, FORCED, Measured
from kibitz.lab.balance.judging.pairs import Pair
from kibitz.lab.balance.judging.passes import Judged
from kibitz.lab.balance.judging.verdicts import Verdict
from kibitz.lab.balance.wording import pair_detail, pair_title
from kibitz.lab.stats.estimates import Estimate, as_json

EDGE, VAGUE = "edge", 0.8
STAGES = ("early", "midway", "late")


class SubjectRow(NamedTuple):
    """`worth` is its edge or, if it is not chosen, the effect of being dealt it or playing it."""

    name: str
    kind: str
    cost: float | None
    offered: float | None
    taken: float | None
    when: float | None
    used: float | None
    worth: Estimate | None
    effects: dict[str, Estimate]
    verdict: Verdict
    reason: str
    number: int | None = None

    @property
    def stage(self) -> str:
        return "" if self.when is None else STAGES[min(int(3 * self.when), 2)]

    @property
    def rank(self) -> tuple[int, float, str]:
        """What is flawed comes first, then the strongest, and last what was hardly measured."""
        order = {Verdict.TOO_STRONG: 0, Verdict.TOO_WEAK: 1}.get(self.verdict, 2)
        low, high = (self.worth and self.worth.interval) or (-1, 1)
        is_known = self.worth and high - low < VAGUE
        return order, -round(self.worth.value, 6) if self.worth and is_known else 1, self.name

    @property
    def is_flawed(self) -> bool:
        return self.verdict in (Verdict.TOO_STRONG, Verdict.TOO_WEAK)


def _effects(measured: Measured) -> dict[str, Estimate]:
    return {**({EDGE: edge} if (edge := measured.edge) else {}), **measured.effects}


def subject_rows(judged: Iterable[Judged]) -> list[SubjectRow]:
    rows = []
    for measured, verdict, reason, claim, _ in judged:
        subject, usage, effects = measured.subject, measured.usage, _effects(measured)
        is_lucky = claim and claim.figure is effects.get(DEALT)
        rows.append(
            SubjectRow(
                subject.name,
                subject.kind,
                subject.cost,
                usage.offered or None,
                usage.taken,
                usage.when,
                usage.used,
                effects.get(
                    DEALT
                    if is_lucky or EDGE not in effects
                    else FORCED
                    if measured.is_left
                    else EDGE
                ),
                effects,
                verdict,
                reason,
                measured.number,
            )
        )
    return sorted(rows, key=lambda row: row.rank)


def measured_data(measured: Measured) -> Json:
    usage = measured.usage
    shares = {
        "offered": usage.offered,
        "taken": usage.taken,
        "when": usage.when,
        "used": usage.used,
    }
    return {"name": measured.subject.name, **shares, "effects": as_json(_effects(measured))}


def row_data(row: SubjectRow, suggestion: Json | None = None) -> Json:
    plain = ("name", "kind", "cost", "offered", "taken", "when", "used")
    return {
        **{name: getattr(row, name) for name in plain},
        "effects": as_json(row.effects),
        "verdict": row.verdict.value,
        "why": str(row.reason),
        "suggestion": suggestion,
    }


def pair_data(pair: Pair) -> Json:
    effects = {"together": pair.together, **({"synergy": pair.synergy} if pair.synergy else {})}
    return {
        "name": " + ".join(pair.names),
        "subjects": [*pair.names],
        "kind": "loop" if pair.loop else "pair",
        "effects": as_json(effects),
        "more_than_its_parts": pair.is_real,
        "verdict": Verdict.TOO_STRONG.value if pair.is_broken else Verdict.FINE.value,
        "text": f"{pair_title(pair)} {pair_detail(pair)}",
    }
