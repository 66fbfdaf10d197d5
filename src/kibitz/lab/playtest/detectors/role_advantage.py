"""One role, character or team wins more than the rest."""

from collections.abc import Iterator
from functools import partial

from kibitz.lab.measures.formatting import percent
from kibitz.lab.playtest.findings import FindingText, Hypothesis
from kibitz.lab.simulation.metrics import DIFFERENCE
from kibitz.lab.stats.estimates import Estimate, mean_if_any
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample, Study

THRESHOLD = 0.08
WARNING_ABOVE = 0.25


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    tables = [sample for sample in study.tables if len(set(sample.trial.bots)) == 1]
    roles = study.subjects(Kind.ROLE)
    for role in roles:
        question = f"Does {role} win more than the others?"
        lead, tell = partial(_lead, role), partial(_tell, role)
        yield Hypothesis("role-advantage", question, tables, lead, THRESHOLD, tell)
        if len(roles) > 2:  # Of two roles, one's weakness is just the other's strength.
            question = question.replace(" more than", " less than")
            yield Hypothesis("role-advantage", question, tables, lead, -THRESHOLD, tell, below=True)


def _lead(role: str, tally: Tally) -> Estimate:
    return mean_if_any(tally.measures[Kind.ROLE, role], DIFFERENCE)


def _tell(role: str, sample: Sample, tally: Tally, lead: Estimate) -> FindingText:
    share = tally.measures[Kind.ROLE_SHARE, role].mean
    title = (
        f"Playing as {role} is {'an advantage' if lead.value > 0 else 'a handicap'}: it wins "
        f"{percent(share)} of its games, and each other player {percent(share - lead.value)}."
    )
    detail = (
        "The figure is the gap between the two. Bots are a poor guide to a role that depends on "
        "bluffing or on reading people."
    )
    return FindingText(
        "warning" if abs(lead.value) > WARNING_ABOVE else "note", title, detail, (Kind.ROLE, role)
    )
