"""Whoever leads early nearly always wins."""

from collections.abc import Iterator

from kibitz.lab.measures.formatting import figure, percent
from kibitz.lab.measures.turn_stats import COMEBACK, DECIDED, EARLY_LEAD, EARLY_WIN, LEAD_CHANGES
from kibitz.lab.playtest.findings import FindingText, Hypothesis
from kibitz.lab.stats.estimates import NO_ESTIMATE, Estimate, rate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.studies import Sample, Study

THRESHOLD = 0.85
WARNING_ABOVE = 0.92


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    # Among unlike bots, the better one would lead early and win without any help from the rules.
    tables = [sample for sample in study.surveyed if len(set(sample.trial.bots)) == 1]
    question = "Does an early leader run away with the game?"
    yield Hypothesis("runaway-leader", question, tables, _early_leader_wins, THRESHOLD, _tell)


def _early_leader_wins(tally: Tally) -> Estimate:
    leads = tally.events[EARLY_LEAD]
    return rate(tally.events[EARLY_WIN], leads) if leads else NO_ESTIMATE


def _tell(sample: Sample, tally: Tally, wins: Estimate) -> FindingText:
    title = (
        "The leader runs away: whoever leads after a third of the game "
        f"wins {percent(wins.value)} of the time."
    )
    comebacks = tally.events[COMEBACK] / max(tally.events[DECIDED], 1)
    detail = (
        f"The lead changes hands {figure(tally.measures[LEAD_CHANGES].mean)} times a game, and the "
        f"halfway leader is overtaken in {percent(comebacks)} of games."
    )
    return FindingText(
        "warning" if wins.value > WARNING_ABOVE else "note", title, detail, EARLY_WIN
    )
