"""A fair price: the smallest change to one cell after which a card no longer stands out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from statistics import fmean, median, pstdev
from typing import NamedTuple

import numpy as np

from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import columns_of, numbers_of
from kibitz.engine.rules.setups import configure
from kibitz.lab.balance.figures.measuring import DEALT, FORCED, HARDLY_TAKEN, Measured
from kibitz.lab.balance.games.cataloguing import price_columns
from kibitz.lab.balance.games.results import Results
from kibitz.lab.balance.games.treated_games import Design
from kibitz.lab.balance.games.treatments import forbidding, forcing
from kibitz.lab.balance.judging.focusing import measure_cards, pooled
from kibitz.lab.balance.judging.passes import BalancePass, Judged
from kibitz.lab.balance.judging.verdicts import Reason, Verdict
from kibitz.lab.stats.estimates import ALPHA, Mean
from kibitz.lab.study.scheduler import Scheduler
from kibitz.sheets.headings import heading

PRICING = CARDS, WORK, GAMES = "prices", "price-training", "price-games"
MOST_CARDS, MOST_RUNGS = 3, 8
PROBES = (0.4, 0.85)  # How far up the ladder the search looks.
CONFIRMING_GAMES = 1.5  # Times a probe's, for each of two policies.
TRIES, GAMES_IN_ALL = 4, 5  # For a card, the second in probes' worth.
FEWEST_GAMES, ENOUGH_GAMES, MOST_GAMES, FOR_ADAPTING = 80, 180, 4000, 0.4
_DRAWBACKS = re.compile(r"\.(pay|lose|discard|if|per|cost)(_|$)")  # In an effect, more is worse.


class Price(NamedTuple):
    """`figure` is what stood out before, measured afresh at the new value."""

    setting: str
    before: float
    value: float
    figure: Mean
    taken: float | None
    games: int


class _Ladder(NamedTuple):
    setting: str
    before: int
    rungs: list[int]


def _ladders(found: BalancePass, judged: Judged) -> Iterator[_Ladder]:
    """Its price if it has one that can move, and then the number in which it stands out most."""
    folder, subject = found.witnesses.load()[0], judged.measured.subject
    if not (entry := folder.entries.get(subject.printing)):
        return
    sign, row = 1 if judged.verdict is Verdict.TOO_STRONG else -1, folder.cells.row_of(entry)
    own = {name: n for name, n in numbers_of(entry.card).items() if isinstance(n, int)}
    alike = (e.card for e in folder.entries.values() if type(e.card) is type(entry.card))
    like = columns_of(entry.card).keys()
    peers = [
        numbers_of(c) for c in alike if c.name != subject.name and columns_of(c).keys() == like
    ]
    numbers = {
        column: [int(peer.get(column) or 0) for peer in peers]
        for column in own
        if peers and heading(column.partition(".")[0]) in entry.table.labels
    }

    def ladder(column: str, end: int) -> _Ladder:
        cell, dot, figure = column.partition(".")
        return _Ladder(f"{row}.{heading(cell)}{dot}{figure}", own[column], _rungs(own[column], end))

    prices = [column for column in price_columns(found.census) if column in numbers]
    if prices and not judged.reason.is_by_the_deal:
        column = max(prices, key=own.__getitem__)
        dearest = max(
            sum(peer.get(each, 0) for each in price_columns(found.census)) for peer in peers
        )
        room = max(round(1.25 * dearest) + 2 - sum(own[each] for each in prices), 4)
        end = own[column] + room if sign > 0 else min(own[column], 0)
        yield ladder(column, end)
    gaps = {
        column: sign * (own[column] - fmean(cells)) / (pstdev(cells) or 1)
        for column, cells in numbers.items()
        if column not in prices and own[column] and not _DRAWBACKS.search(column)
    }
    if gaps and (sign < 0 or max(gaps.values()) > 0):
        column = max(gaps, key=gaps.__getitem__)
        usual = int(median(numbers[column]))
        end = min(usual, own[column] - 1) if sign > 0 else max(*numbers[column], 2 * own[column])
        yield ladder(column, end)


def _rungs(start: int, end: int) -> list[int]:
    count = min(abs(end - start), MOST_RUNGS)
    return [start + round((end - start) * (at + 1) / count) for at in range(count)]


class _Pricing:
    def __init__(
        self, stage: Scheduler, found: BalancePass, judged: Judged, work: int, games: int
    ) -> None:
        assert judged.claim
        self.stage, self.judged, self.work, self.games = stage, judged, work, games
        self.trained, self.yardstick = found.screening.design, found.yardstick
        self.number, self.before = judged.measured.number, judged.claim.figure
        self.sign = 1 if judged.verdict is Verdict.TOO_STRONG else -1

    def _design(self, setting: str, value: int, stage: str) -> Design:
        trial = self.trained.trial.at_stage(f"{setting} {value} {stage}")
        config = trial.config
        options = config.options | {setting: value}
        changed = configure(
            trial.setup.rules, config.players, config.edition, options, config.max_turns
        )
        factor = (forbidding if self.sign > 0 else forcing)(self.number)._replace(chance=0.5)
        factors = [] if self.judged.reason.is_by_the_deal else [factor]
        return replace(self.trained, trial=replace(trial, config=changed.config), factors=factors)

    def _measure(self, tries: Sequence[tuple[Policy, Design]], games: int) -> list[Results]:
        what = f"pricing {self.judged.measured.subject.name}"
        return measure_cards(self.stage, self.trained, tries, (self.work, games), what)

    def _figure(self, measured: Measured) -> Mean | None:
        if self.judged.reason.is_by_the_deal:
            return measured.effects.get(DEALT)
        return measured.edge if self.sign > 0 else measured.effects.get(FORCED)

    def _size(self, measured: Measured) -> float:
        """As in a verdict, the edge of a card that is seldom on offer counts for less."""
        size = self.sign * figure.value if (figure := self._figure(measured)) else 0.0
        if self.sign < 0 or self.judged.reason.is_by_the_deal:
            return size
        return size * self.yardstick.large / self.yardstick.too_much(measured.usage.offered)

    def _guesses(self, ladder: _Ladder) -> list[float]:
        """How far the card stands out at each rung, going by two probes."""
        setting, before, rungs = ladder
        values = [*dict.fromkeys(rungs[int(part * len(rungs))] for part in PROBES)]
        designs = [self._design(setting, value, "search") for value in values]
        played = self._measure([*zip(cycle(self.trained.policies), designs)], self.games)
        sizes = [self._size(self.judged.measured)]
        for design, results in zip(designs, played, strict=True):
            found = pooled(design, [results])
            sizes.append(min(self._size(found.subject(self.number)) if found else 0, sizes[-1]))
        steps = [0, *(abs(value - before) for value in values)]
        return [float(np.interp(abs(rung - before), steps, sizes)) for rung in rungs]

    def _likeliest(self, ladders: Sequence[_Ladder]) -> tuple[_Ladder, int]:
        """The first rung that is under every bar for a flaw, or else the first of the closest.

        The last need not be the closest: a player who saved up for a dear card needs it the more.
        """
        tried = dict[tuple[int, int], float]()
        for number, ladder in enumerate(ladders):
            for at, guess in enumerate(self._guesses(ladder)):
                if guess < self.yardstick.clear:
                    return ladder, at
                tried[number, at] = guess
        number, at = min(tried, key=tried.__getitem__)
        return ladders[number], at

    def _confirmed(self, ladder: _Ladder, value: int) -> Price | None:
        """It must now be under the bar for a flaw, and surely better than it was."""
        policies = self.trained.policies
        designs = [
            self._design(ladder.setting, value, f"confirm {n}") for n in range(len(policies))
        ]
        games = int(CONFIRMING_GAMES * self.games)
        found = pooled(designs[0], self._measure([*zip(policies, designs, strict=True)], games))
        if not found or not (figure := self._figure(measured := found.subject(self.number))):
            return None
        was, usage = self.before.value, measured.usage
        p_value = figure.p_below(was) if self.sign > 0 else figure.p_above(was)
        bar = self.yardstick.huge if self.judged.reason is Reason.LUCKY else self.yardstick.large
        is_fair = self._size(measured) < bar and p_value < ALPHA
        is_now_taken = self.judged.reason is Reason.POOR and (usage.taken or 0) > 3 * HARDLY_TAKEN
        if not (is_fair or is_now_taken):
            return None
        return Price(ladder.setting, ladder.before, value, figure, usage.taken, found.results.games)

    def search(self, ladders: Sequence[_Ladder]) -> Price | None:
        """If the likeliest value fails, or leaves no edge at all, one more is tried."""
        ladder, first = self._likeliest(ladders)
        price, second = self._confirmed(ladder, ladder.rungs[first]), first
        if not price:
            second = (first + len(ladder.rungs)) // 2
        elif self.sign * price.figure.value < self.yardstick.small / 2:
            second = max(first - 1, 0)
        return (self._confirmed(ladder, ladder.rungs[second]) if second != first else None) or price


def find_prices(stage: Scheduler, found: BalancePass, seconds: float) -> dict[int, Price | None]:
    """By subject, for those that were tried. None means that no change was confirmed."""
    flawed = [each for each in found.judged if each.claim]
    flawed.sort(
        key=lambda j: (j.verdict is Verdict.TOO_WEAK, -abs(j.claim.figure.value) if j.claim else 0)
    )
    ladders = [(j, own) for j in flawed if (own := [x for x in _ladders(found, j) if x.rungs])]
    count, work, games = (stage.plan.fixed(name) for name in PRICING)
    if count is None or work is None or games is None:
        played, cores = found.screening.results, stage.workers.count
        fitting = (1 - FOR_ADAPTING) * seconds * cores * played.games / played.seconds
        each = fitting / GAMES_IN_ALL
        count = min(len(ladders), MOST_CARDS, max(int(each / ENOUGH_GAMES), each > FEWEST_GAMES))
        # What is too strong has first call on the time.
        count = min(count, sum(j.verdict is Verdict.TOO_STRONG for j, _ in ladders) or count)
        games = min(int(0.9 * each / max(count, 1)), MOST_GAMES)
        work = int(0.9 * FOR_ADAPTING * seconds * found.pace / TRIES / max(count, 1))
        work = min(work, found.screening.design.policies[0].work)
    if count:
        stage.plan.counts |= {CARDS: count, WORK: work, GAMES: games}
    prices = dict[int, Price | None]()
    for judged, own in ladders[:count]:
        try:
            price = _Pricing(stage, found, judged, work, games).search(own)
        except BadInput:  # The rules refuse such a number.
            price = None
        prices[judged.measured.number] = price
    return prices
