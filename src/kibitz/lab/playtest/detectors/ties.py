"""The win is often shared."""

from collections.abc import Iterator

from kibitz.lab.measures.formatting import percent
from kibitz.lab.playtest.findings import FindingText, Hypothesis, share_of
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample, Study

TIES = (Kind.TIES, "")
THRESHOLD = 0.1
WARNING_ABOVE = 0.25


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    yield Hypothesis("ties", "Are ties common?", study.tables, share_of(TIES), THRESHOLD, _tell)


def _tell(sample: Sample, tally: Tally, share: Estimate) -> FindingText:
    title = f"{percent(share.value)} of games end in a tie."
    detail = "Two or more players share the win. A tiebreak, or finer scores, would settle them."
    return FindingText("warning" if share.value > WARNING_ABOVE else "note", title, detail, TIES)
