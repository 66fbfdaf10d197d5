"""How many games reach each milestone, and how soon."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from kibitz.lab.stats.estimates import Estimate, mean, rate
from kibitz.lab.stats.tallies import Tally, moments_of

T = TypeVar("T")
REACHED, TURNS_TO = "reached:", "turns_to:"


def milestone_of(metric: str) -> str | None:
    """The milestone that a metric is about, if any."""
    return metric.partition(":")[2] if metric.startswith((REACHED, TURNS_TO)) else None


def milestones_in(tallies: Iterable[Tally]) -> list[str]:
    """Soonest first, by the tally that is quickest to each."""
    turns: dict[str, float] = {}
    for tally in tallies:
        for name, reached in tally.milestones.items():
            turn = moments_of(reached).mean
            turns[name] = min(turns.get(name, turn), turn)
    return sorted(turns, key=lambda name: (turns[name], name))


def reaching(tally: Tally, name: str) -> tuple[Estimate, Estimate | None]:
    """The share of games that reach a milestone, and the turn on which those do."""
    turns = tally.milestones.get(name, Counter())
    return rate(turns.total(), tally.games), mean(moments_of(turns)) if turns else None


def milestone_metrics(tally: Tally, also: Sequence[str] = ()) -> dict[str, Estimate]:
    """`also` names milestones to give a figure for even if no game reached them."""
    metrics = {}
    for name in dict.fromkeys([*also, *milestones_in([tally])]):
        metrics[REACHED + name], turn = reaching(tally, name)
        if turn:
            metrics[TURNS_TO + name] = turn
    return metrics


def thinned(ordered: Sequence[T], most: int) -> list[T]:
    """At most so many, evenly spaced from the first to the last."""
    if len(ordered) <= most:
        return list(ordered)
    return [ordered[round(at * (len(ordered) - 1) / (most - 1))] for at in range(most)]
