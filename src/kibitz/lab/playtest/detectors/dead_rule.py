"""Lines of the rules that no game reached, and cards that no game used."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from kibitz.engine.base.wording import count
from kibitz.engine.state.faults import Fault, Place
from kibitz.lab.measures.formatting import listing
from kibitz.lab.playtest.findings import FindingText, Hypothesis
from kibitz.lab.stats.estimates import Estimate, rate
from kibitz.lab.stats.tallies import Example, Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample, Study

THRESHOLD = 0.1
MOST_NAMED = 8


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    if study.coverage is None:
        return
    about = partial(
        Hypothesis,
        "dead-rule",
        samples=[study.coverage.sample],
        measure=_never,
        threshold=THRESHOLD,
        below=True,
    )
    if lines := study.coverage.lines:
        yield about(question="Is every rule reached?", tell=partial(_tell_lines, lines))
    if cards := study.coverage.cards:
        yield about(question="Is every card used?", tell=partial(_tell_cards, cards))


def _never(tally: Tally) -> Estimate:
    return rate(0, tally.games)


def _some_of(names: list[str]) -> str:
    rest = len(names) - MOST_NAMED
    return listing([*names[:MOST_NAMED], f"{rest} more"] if rest > 0 else names)


def _tell_lines(lines: list[Place], sample: Sample, tally: Tally, _: Estimate) -> FindingText:
    places = [f"{Path(place.file).name} line {place.line}" for place in lines]
    title = f"No game reached {count(len(lines), 'part')} of the rules: {_some_of(places)}."
    detail = (
        "Neither the bots nor random play in other editions got there. "
        "Such a rule may be a safeguard for a rare case, or it may be unable to happen."
    )
    return FindingText(
        "note", title, detail, (Kind.DEAD_RULE, "lines"), Example(0, Fault("", (lines[0],)))
    )


def _tell_cards(cards: list[str], sample: Sample, tally: Tally, _: Estimate) -> FindingText:
    title = f"No game used {count(len(cards), 'card')}: {_some_of(cards)}."
    detail = "A card counts as used once a player chooses it or everyone sees it."
    return FindingText("note", title, detail, (Kind.DEAD_RULE, "cards"))
