"""Many turns offer nobody a choice and change no score."""

from collections.abc import Iterator

from kibitz.lab.measures.formatting import percent
from kibitz.lab.measures.turn_stats import EMPTY_SHARE
from kibitz.lab.playtest.findings import FindingText, Hypothesis
from kibitz.lab.simulation.metrics import SHARE
from kibitz.lab.stats.estimates import Estimate, mean_if_any
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.studies import Sample, Study

THRESHOLD = 0.25
WARNING_ABOVE = 0.5


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    yield Hypothesis(
        "empty-turns", "Are many turns empty?", study.surveyed, _share, THRESHOLD, _tell
    )


def _share(tally: Tally) -> Estimate:
    return mean_if_any(tally.measures[EMPTY_SHARE], SHARE)


def _tell(sample: Sample, tally: Tally, share: Estimate) -> FindingText:
    title = (
        f"{percent(share.value)} of turns are empty: there is nothing to choose, and nobody scores."
    )
    detail = (
        "A question with only one answer is no choice. Players may feel that they are just waiting."
    )
    return FindingText(
        "warning" if share.value > WARNING_ABOVE else "note", title, detail, EMPTY_SHARE
    )
