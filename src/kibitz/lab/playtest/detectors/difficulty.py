"""A co-operative or solo game is nearly always lost, or nearly always won."""

from collections.abc import Iterator
from functools import partial

from kibitz.lab.measures.formatting import percent
from kibitz.lab.playtest.findings import FindingText, Hypothesis
from kibitz.lab.stats.estimates import Estimate, rate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample, Study

THRESHOLD = 0.1
EXTREME = 0.05
FEWEST_GAMES = 10


def _best_table(study: Study) -> Sample | None:
    setup = study.trial.setup
    if setup.competitive or setup.endless:
        return None
    tables = [sample for sample in study.tables if sample.explore.games >= FEWEST_GAMES]
    return max(tables, key=lambda sample: study.strength(sample.bot), default=None)


def looks_lopsided(study: Study) -> bool:
    best = _best_table(study)
    return best is not None and _wins(best.explore).value < THRESHOLD


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    if best := _best_table(study):
        about = partial(Hypothesis, "difficulty", samples=[best], measure=_wins, tell=_tell)
        yield about("Is it too hard?", threshold=THRESHOLD, below=True, shown_for=study.tables)
        yield about("Is it too easy?", threshold=1 - THRESHOLD, shown_for=study.tables)


def _wins(tally: Tally) -> Estimate:
    return rate(tally.won, tally.games)


def _tell(sample: Sample, tally: Tally, wins: Estimate) -> FindingText:
    if wins.value > 0.5:
        title = (
            f"The game is nearly always won: {percent(wins.value)} of the time, by the best bots."
        )
        detail = "There is little risk of losing once players know what they are doing."
        return FindingText(
            "warning" if wins.value > 1 - EXTREME else "note", title, detail, (Kind.WIN, "0")
        )
    ending, times = max(sorted(tally.endings.items()), key=lambda entry: entry[1])
    title = f"The game is nearly always lost: the best bots win {percent(wins.value)} of the time."
    detail = f"The commonest ending is {ending}, in {percent(times / tally.games)} of games."
    return FindingText("broken" if wins.value < EXTREME else "note", title, detail, (Kind.LOSS, ""))
