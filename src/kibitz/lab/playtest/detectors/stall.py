"""Games that reach the cap although they can still score or end."""

from collections.abc import Iterator

from kibitz.engine.base.wording import count
from kibitz.lab.measures.formatting import figure, percent
from kibitz.lab.measures.game_stats import STALL, STALL_DRIFT, STALL_SCORE, WINNING_SCORE
from kibitz.lab.playtest.findings import FindingText, Hypothesis, share_of
from kibitz.lab.stats.estimates import Estimate, mean
from kibitz.lab.stats.tallies import Tally, median_of
from kibitz.lab.study.studies import Sample, Study

BROKEN_ABOVE = 0.05


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    yield Hypothesis("stall", "Do games fail to end?", study.samples, share_of(STALL), 0, _tell)


def _tell(sample: Sample, tally: Tally, share: Estimate) -> FindingText:
    turns = median_of(tally.details[STALL])
    if turns < sample.trial.config.max_turns:
        cause = "one turn goes on asking for ever"
        detail = f"They were stopped at the cap on decisions, typically in turn {turns:,}."
    else:
        cause = _trend(tally)
        detail = (
            f"They were stopped after {count(turns, 'turn')}, with an average score of "
            f"{round(tally.measures[STALL_SCORE].mean):,}. Scoring or ending was still possible. "
            "If games are meant to run this long, raise max_turns."
        )
    often = share.interval is not None and share.interval[0] > BROKEN_ABOVE
    title = f"{percent(share.value)} of games fail to end: {cause}."
    return FindingText("broken" if often else "warning", title, detail, STALL)


def _trend(tally: Tally) -> str:
    """How the average score moved in the second half of the stalled games."""
    drift, wins = mean(tally.measures[STALL_DRIFT], signed=True), tally.measures[WINNING_SCORE]
    low, high = drift.interval or (drift.value, drift.value)
    if high < 0:
        above = wins.count and wins.mean > tally.measures[STALL_SCORE].mean
        goal = f" away from the {figure(round(wins.mean))} or so that wins" if above else ""
        return f"scores sink{goal}"
    if low > 0:
        return "scores keep rising, and nothing stops the game"
    return "play goes on, and scores get nowhere"
