"""One place in the turn order wins more than another."""

from collections.abc import Iterator
from functools import partial

from kibitz.lab.measures.formatting import percent
from kibitz.lab.playtest.findings import FindingText, Hypothesis, Severity
from kibitz.lab.simulation.metrics import DIFFERENCE, best_and_worst_seat
from kibitz.lab.stats.estimates import Estimate, mean
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample, Study

THRESHOLD = 0.03
WARNING_ABOVE = 0.1


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    players = study.trial.players
    # Unlike bots in fixed seats would make a bot's strength look like a seat's.
    fair = [s for s in study.tables if len(set(s.trial.bots)) == 1 and s.explore.games]
    if not study.trial.setup.competitive or not fair:
        return
    pairs = {sample.name: best_and_worst_seat(sample.explore, players) for sample in fair}
    pair = max(pairs.values(), key=lambda pair: max(_surety(s.explore, *pair) for s in fair))
    question = f"Does seat {pair[0] + 1} win more often than seat {pair[1] + 1}?"
    measure, tell = partial(_gap, *pair), partial(_tell, *pair)
    yield Hypothesis("seat-advantage", question, fair, measure, THRESHOLD, tell)


def _gap(best: int, worst: int, tally: Tally) -> Estimate:
    return mean(tally.win_shares(best, less=worst), DIFFERENCE)


def _surety(tally: Tally, best: int, worst: int) -> float:
    interval = _gap(best, worst, tally).interval
    return interval[0] if interval else -1.0


def _tell(best: int, worst: int, sample: Sample, tally: Tally, gap: Estimate) -> FindingText:
    high, low = (percent(tally.win_shares(seat).mean) for seat in (best, worst))
    title = (
        f"{'Going first' if best == 0 else f'Seat {best + 1}'} is an advantage: "
        f"seat {best + 1} wins {high} of games, and seat {worst + 1} wins {low}."
    )
    detail = (
        "The figure is the gap between the two, with the same bot in every seat and ties split."
    )
    severity: Severity = "warning" if gap.value > WARNING_ABOVE else "note"
    return FindingText(severity, title, detail, (Kind.WIN, str(best)))
