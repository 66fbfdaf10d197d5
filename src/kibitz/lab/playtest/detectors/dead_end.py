"""A question with no options, or a position from which the game can neither end nor score."""

from collections.abc import Iterator

from kibitz.engine.base.wording import count
from kibitz.lab.measures.dead_ends import (
    CONTINUATION_TURNS,
    CONTINUATIONS,
    CONTINUED,
    EXHAUSTED,
    NO_OPTIONS,
)
from kibitz.lab.measures.formatting import listing, percent
from kibitz.lab.playtest.findings import FindingText, Hypothesis, share_of
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample, Study

NOTHING_TO_CHOOSE, STUCK = (Kind.DEAD_END, NO_OPTIONS), (Kind.DEAD_END, "stuck")
SHARED_BY = 0.9


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    question = "Can a game get stuck for good?"
    for topic, tell in ((NOTHING_TO_CHOOSE, _tell_no_options), (STUCK, _tell_stuck)):
        yield Hypothesis("dead-end", question, study.samples, share_of(topic), 0, tell)


def _tell_no_options(sample: Sample, tally: Tally, share: Estimate) -> FindingText:
    fault = tally.examples[NOTHING_TO_CHOOSE].fault
    assert fault is not None
    title = f"{percent(share.value)} of games fail to end: a player is asked and has no options."
    detail = f"{fault.message} Say in the rules what happens then, such as a pass or an ending."
    return FindingText("broken", title, detail, NOTHING_TO_CHOOSE)


def _tell_stuck(sample: Sample, tally: Tally, share: Estimate) -> FindingText:
    stuck, proofs = tally.events[STUCK], tally.details[Kind.DEAD_END, "proof"]
    facts = [
        fact for fact, n in tally.details[Kind.DEAD_END, "facts"].items() if n >= SHARED_BY * stuck
    ]
    facts.sort(key=lambda fact: (not fact.startswith("every"), fact))
    title = f"{percent(share.value)} of games get stuck for good: nobody can score or end the game"
    title += f" once {listing(facts[:3])}." if facts and stuck >= 3 else "."
    methods = {
        EXHAUSTED: "an exhaustive search proved that no moves can score or end the game",
        CONTINUED: f"{CONTINUATIONS} further tries of {CONTINUATION_TURNS} turns "
        "neither scored nor ended, though there were too many positions to try them all",
    }
    shown = [
        f"In {count(proofs[way], 'game')} {text}." for way, text in methods.items() if proofs[way]
    ]
    return FindingText("broken", title, " ".join(shown), STUCK)
