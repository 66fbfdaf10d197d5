"""One place in the turn order wins more than another."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from statistics import fmean

from kibitz.bots.base.specs import BotKind
from kibitz.lab.measures.formatting import percent
from kibitz.lab.measures.game_stats import BY_ORDER
from kibitz.lab.playtest.findings import FindingText, Hypothesis, Severity
from kibitz.lab.simulation.metrics import DIFFERENCE
from kibitz.lab.stats.estimates import Estimate, mean
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample, Study

THRESHOLD = 0.03
WARNING_ABOVE, LOPSIDED = 0.1, 2


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    # Unlike bots in fixed seats would make a bot's strength look like a seat's.
    fair = [s for s in study.tables if len(set(s.trial.bots)) == 1 and s.explore.games]
    if not study.trial.setup.competitive or not fair:
        return
    yield _about(study, fair, by_order=False)
    if any(sample.explore.events[BY_ORDER] for sample in fair):
        yield _about(study, fair, by_order=True)


def _about(study: Study, tables: list[Sample], by_order: bool) -> Hypothesis:
    tallies = [_places(by_order, sample.explore) for sample in tables]

    def promise(pair: tuple[int, ...]) -> float:
        """One bot may show it alone, but the others help to tell which seats it is."""
        sureties = [_surety(tally, *pair) for tally in tallies]
        return max(sureties) + fmean(sureties)

    best, worst = max(permutations(range(study.trial.players), 2), key=promise)
    question = f"Does {_name(by_order, best)} win more often than {_name(by_order, worst)}?"
    measure, tell = (
        partial(_gap, by_order, best, worst),
        partial(_tell, tables, by_order, best, worst),
    )
    return Hypothesis("seat-advantage", question, tables, measure, THRESHOLD, tell)


def _places(by_order: bool, tally: Tally) -> Tally:
    """With its seats counted from whoever began, if that is asked for."""
    return Tally(winners=tally.details[BY_ORDER]) if by_order else tally


def _name(by_order: bool, place: int) -> str:
    if not by_order:
        return f"seat {place + 1}"
    return f"player {place + 1} in turn order" if place else "the player who starts"


def _gap(by_order: bool, best: int, worst: int, tally: Tally) -> Estimate:
    return mean(_places(by_order, tally).win_shares(best, less=worst), DIFFERENCE)


def _surety(tally: Tally, best: int, worst: int) -> float:
    interval = _gap(False, best, worst, tally).interval
    return interval[0] if interval else -1.0


def _tell(
    tables: list[Sample],
    by_order: bool,
    best: int,
    worst: int,
    sample: Sample,
    tally: Tally,
    gap: Estimate,
) -> FindingText:
    high, low = (_places(by_order, tally).win_shares(at).mean for at in (best, worst))
    place = f"Going {'last' if best + 1 == sample.trial.players else 'later'}"
    place = "Going first" if best == 0 else place if by_order else f"Seat {best + 1}"
    title = (
        f"{place} is an advantage: {_name(by_order, best)} wins {percent(high)} of games, "
        f"and {_name(by_order, worst)} wins {percent(low)}."
    )
    detail = (
        "The figure is the gap between the two. The same bot played every seat, and tied players "
        "shared the win."
    )
    severity: Severity = "warning" if gap.value > WARNING_ABOVE else "note"
    if severity == "warning" and sample.kind is BotKind.LEARNED and high < LOPSIDED * low:
        others = [each.confirm for each in tables if each is not sample and each.confirm.games]
        if all(_surety(_places(by_order, each), best, worst) <= THRESHOLD for each in others):
            severity = "note"
            detail += (
                " No other bot clearly shows it, so this bot may simply be better at playing one "
                "of the seats."
            )
    return FindingText(severity, title, detail, (Kind.ORDER if by_order else Kind.WIN, str(best)))
