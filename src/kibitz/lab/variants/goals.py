"""Reading `--want`, and judging how near a figure comes to it."""

import re
from collections.abc import Sequence
from math import isfinite
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput, unknown
from kibitz.lab.measures.milestones import REACHED, TURNS_TO, milestone_of
from kibitz.lab.simulation.metrics import is_share
from kibitz.lab.stats.estimates import Estimate

SHARE_TOLERANCE, RELATIVE_TOLERANCE = 0.05, 0.05
MOST_ARRIVE = 0.9


class Goal(NamedTuple):
    metric: str
    relation: str
    value: float

    @property
    def tolerance(self) -> float:
        if is_share(self.metric):
            return SHARE_TOLERANCE
        return RELATIVE_TOLERANCE * (abs(self.value) or 1)

    def miss(self, value: float) -> float:
        """How far off a value is, in tolerances."""
        gap = value - self.value
        met = (self.relation == "<" and gap <= 0) or (self.relation == ">" and gap >= 0)
        return 0.0 if met else abs(gap) / self.tolerance

    def is_met(self, estimate: Estimate | None) -> bool:
        return estimate is not None and self.miss(estimate.value) <= (self.relation == "=")

    def is_ruled_out(self, estimate: Estimate | None) -> bool:
        """Whether no value in the interval would do."""
        if estimate is None or estimate.interval is None:
            return estimate is None
        low, high = estimate.interval
        return self.miss(min(max(self.value, low), high)) > (
            self.relation == "="
        ) and not self.is_met(estimate)

    def __str__(self) -> str:
        return f"{self.metric}{self.relation}{self.value:g}"


def parse_goals(wanted: Sequence[str], known: list[str]) -> list[Goal]:
    goals = []
    for entry in wanted:
        parts = re.fullmatch(
            r"\s*([^<>=]+?)\s*([<>]|(?==))=?\s*(-?[\d.]+(?:e-?\d+)?)(%?)\s*", entry
        )
        try:
            value = float(parts[3]) / (100 if parts[4] else 1) if parts else float("nan")
        except ValueError:
            value = float("nan")
        if not parts or not isfinite(value):
            raise BadInput(f"--want takes METRIC=NUMBER, or < or >, as in turns=30, not {entry!r}.")
        if parts[1] not in known and not milestone_of(parts[1]):
            raise unknown("metric", parts[1], known)
        if is_share(parts[1]) and not 0 <= value <= 1:
            raise BadInput(f"{parts[1]} is a share, from 0 to 1, not {value:g}.")
        goals.append(Goal(parts[1], parts[2] or "=", value))
    # The turn on which a few lucky games arrive says nothing of the rest.
    arrivals = [
        REACHED + g.metric.removeprefix(TURNS_TO) for g in goals if g.metric.startswith(TURNS_TO)
    ]
    unasked = [name for name in dict.fromkeys(arrivals) if all(g.metric != name for g in goals)]
    return goals + [Goal(name, ">", MOST_ARRIVE) for name in unasked]
