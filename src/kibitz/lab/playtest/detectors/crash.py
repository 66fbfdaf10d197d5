"""The rules raise an error, or loop without asking."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from kibitz.lab.measures.formatting import percent
from kibitz.lab.playtest.findings import FindingText, Hypothesis, share_of
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind, Topic
from kibitz.lab.study.studies import Sample, Study


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    for place in study.subjects(Kind.CRASH):
        topic = (Kind.CRASH, place)
        question = "Do the rules crash?"
        yield Hypothesis(
            "crash", question, study.samples, share_of(topic), 0, partial(_tell, topic)
        )


def _tell(topic: Topic, sample: Sample, tally: Tally, share: Estimate) -> FindingText:
    fault = tally.examples[topic].fault
    assert fault is not None
    where = f"line {fault.place.line} of {Path(fault.place.file).name}"
    if fault.looping:
        title = f"The rules loop without asking anything, at {where}."
        return FindingText("broken", title, f"{fault.message} The playtest stopped there.", topic)
    title = f"The rules crash at {where}, in {percent(share.value)} of games."
    return FindingText("broken", title, fault.message, topic)
