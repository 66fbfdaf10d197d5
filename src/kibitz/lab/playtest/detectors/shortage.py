"""A supply is used up, or a pile cannot deal, while the game goes on."""

from collections.abc import Iterator
from functools import partial

from kibitz.lab.measures.formatting import percent
from kibitz.lab.playtest.findings import FindingText, Hypothesis, share_of
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.tallies import Tally, median_of
from kibitz.lab.stats.topics import Kind, Topic
from kibitz.lab.study.studies import Sample, Study

THRESHOLD = 0.1
WARNING_ABOVE = 0.5


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    for name in study.subjects(Kind.SHORTAGE):
        topic, question = (Kind.SHORTAGE, name), f"Is the game often short of {name}?"
        tell = partial(_tell, topic)
        yield Hypothesis("shortage", question, study.tables, share_of(topic), THRESHOLD, tell)


def _tell(topic: Topic, sample: Sample, tally: Tally, share: Estimate) -> FindingText:
    name, turn = topic[1], median_of(tally.details[topic])
    when = f"in turn {turn:,} of {median_of(tally.turns):,}" if turn else "during setup"
    verb = "run" if name.endswith("s") else "runs"
    title = f"The {name} {verb} out in {percent(share.value)} of games, typically {when}."
    detail = "Play goes on without them. Add more, return used ones, or end the game sooner."
    return FindingText("warning" if share.value > WARNING_ABOVE else "note", title, detail, topic)
