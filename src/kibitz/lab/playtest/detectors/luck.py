"""Thinking hardly helps: no bot does much better than one that plays at random."""

from collections.abc import Iterator

from kibitz.bots.base.specs import RANDOM, BotKind
from kibitz.lab.measures.formatting import percent
from kibitz.lab.measures.game_stats import REAL_TIME
from kibitz.lab.playtest.findings import FindingText, Hypothesis
from kibitz.lab.stats.estimates import ALPHA, Estimate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample, Study, edge

THRESHOLD = 0.15
MOSTLY_FINISHED = 0.8


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    # A poor persona, or games that nobody wins, would say nothing about luck.
    thinkers = [
        d for d in study.duels if d.explore.games and d.kind in (BotKind.SEARCH, BotKind.LEARNED)
    ]
    searches = [duel for duel in thinkers if duel.kind is BotKind.SEARCH]
    # A learned bot may miss what matters, so search must agree, not merely be too slow to differ.
    if not searches or edge(searches[-1].latest).value >= THRESHOLD:
        return
    best = max(thinkers, key=lambda duel: duel.explore.games)
    is_won = best.explore.won >= MOSTLY_FINISHED * best.explore.games
    if is_won and not any(_shows_skill(duel) for duel in study.duels if duel is not best):
        question = "Does luck decide the game?"
        yield Hypothesis(
            "luck", question, [best], edge, THRESHOLD, _tell, below=True, shown_for=study.duels
        )


def _shows_skill(duel: Sample) -> bool:
    lead = edge(duel.latest)
    return lead.value > THRESHOLD and lead.p_above(0) < ALPHA


def _tell(sample: Sample, tally: Tally, lead: Estimate) -> FindingText:
    title = (
        f"Luck decides: a thinking bot wins {percent(tally.bot_shares[sample.bot].mean)} of games "
        f"against random players, who each win {percent(tally.bot_shares[RANDOM.name].mean)}."
    )
    detail = (
        f"The figure is how much more {sample.bot} wins than one random seat. No other bot "
        "did clearly better. "
        "Bots cannot talk or read people, so skill of that kind does not show here."
    )
    if tally.events[REAL_TIME]:
        detail += " Nor does speed: these bots all react alike."
    return FindingText("warning", title, detail, (Kind.WIN, "0"))
