"""A fair price: the smallest change to one cell after which a card no longer stands out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median, pstdev
from typing import NamedTuple

from kibitz.bots.learning.policies import Policy
from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import columns_of
from kibitz.engine.rules.setups import configure
from kibitz.lab.balance.cataloguing import price_columns
from kibitz.lab.balance.focusing import focused_on, measure_cards, pooled
from kibitz.lab.balance.measuring import DEALT, FORCED, HARDLY_TAKEN, Measured, Measurement
from kibitz.lab.balance.passes import BalancePass, Judged
from kibitz.lab.balance.results import Results
from kibitz.lab.balance.treated_games import Design
from kibitz.lab.balance.verdicts import Reason, Verdict
from kibitz.lab.stats.estimates import Mean
from kibitz.lab.study.scheduler import Scheduler
from kibitz.sheets.headings import heading

PRICING = CARDS, WORK, GAMES = "prices", "price-training", "price-games"
MOST_CARDS, MOST_RUNGS, ROUNDS = 3, 8, 2
TRIES = 2 * (ROUNDS + 1)  # For a card: two in each round of the search, and two to confirm.
FEWEST_GAMES_A_TRY, MOST_GAMES_A_TRY, FOR_ADAPTING = 90, 4000, 0.45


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
    sign, own = 1 if judged.verdict is Verdict.TOO_STRONG else -1, columns_of(entry.card)
    peers = [
        columns_of(e.card) for e in folder.entries.values() if e.table is entry.table and e != entry
    ]
    row = folder.cells.row_of(entry)
    numbers = {
        column: [peer.get(column) or 0 for peer in peers]
        for column, cell in own.items()
        if peers and type(cell) is int and heading(column) in entry.table.labels
    }
    prices = [column for column in price_columns(found.census) if column in numbers]
    if prices and not judged.reason.is_by_the_deal:
        column = max(prices, key=own.__getitem__)
        dearest = max(sum(peer.get(each) or 0 for each in prices) for peer in peers)
        room = max(round(1.25 * dearest) + 2 - sum(own[each] for each in prices), 4)
        end = own[column] + room if sign > 0 else min(own[column], 0)
        yield _Ladder(f"{row}.{heading(column)}", own[column], _rungs(own[column], end))
    gaps = {
        column: sign * (own[column] - fmean(cells)) / (pstdev(cells) or 1)
        for column, cells in numbers.items()
        if column not in prices and own[column]
    }
    if gaps and (sign < 0 or max(gaps.values()) > 0):
        column = max(gaps, key=gaps.__getitem__)
        usual = int(median(numbers[column]))
        end = min(usual, own[column] - 1) if sign > 0 else max(*numbers[column], 2 * own[column])
        yield _Ladder(f"{row}.{heading(column)}", own[column], _rungs(own[column], end))


def _rungs(start: int, end: int) -> list[int]:
    count = min(abs(end - start), MOST_RUNGS)
    return [start + round((end - start) * (at + 1) / count) for at in range(count)]


class _Pricing:
    def __init__(
        self, stage: Scheduler, found: BalancePass, judged: Judged, size: tuple[int, int]
    ) -> None:
        self.stage, self.trained, self.judged, self.size = (
            stage,
            found.screening.design,
            judged,
            size,
        )
        self.yardstick, self.number = found.yardstick, judged.measured.number

    def _design(self, setting: str, value: int, stage: str) -> Design:
        trial = self.trained.trial.at_stage(f"{setting} {value} {stage}")
        config = trial.config
        options = config.options | {setting: value}
        changed = configure(
            trial.setup.rules, config.players, config.edition, options, config.max_turns
        )
        design = replace(self.trained, trial=replace(trial, config=changed.config))
        return focused_on(design, [self.number])

    def _measure(self, tries: Sequence[tuple[Policy, Design]]) -> list[Results]:
        what = f"pricing {self.judged.measured.subject.name}"
        return measure_cards(self.stage, self.trained, tries, self.size, what)

    def _figure(self, measured: Measured) -> Mean | None:
        if self.judged.reason.is_by_the_deal:
            return measured.effects.get(DEALT)
        is_weak = self.judged.verdict is Verdict.TOO_WEAK
        return measured.effects.get(FORCED) if is_weak else measured.edge

    def _is_enough(self, found: Measurement | None, bar: float) -> bool:
        """A card that nobody can afford any more has gone past fair, too."""
        if not found:
            return False
        figure = self._figure(measured := found.subject(self.number))
        if self.judged.verdict is Verdict.TOO_STRONG:
            return figure is None or figure.value < bar
        is_taken = (
            self.judged.reason is Reason.POOR and (measured.usage.taken or 0) > 3 * HARDLY_TAKEN
        )
        return bool(figure and (figure.value > -bar or is_taken))

    def search(self, ladder: _Ladder) -> Price | None:
        setting, before, rungs = ladder
        policies, low, high = self.trained.policies, 0, len(rungs) - 1
        aim = (self.yardstick.small + self.yardstick.large) / 2
        for _ in range(ROUNDS):
            places = (
                sorted({low + (high - low) * third // 3 for third in (1, 2)}) if low < high else []
            )
            designs = [self._design(setting, rungs[at], "search") for at in places]
            played = self._measure([(policies[0], design) for design in designs])
            for at, design, results in zip(places, designs, played, strict=True):
                if self._is_enough(pooled(design, [results]), aim):
                    high = min(high, at)
                elif at < high:
                    low = at + 1
        designs = [
            self._design(setting, rungs[high], f"confirm {at}") for at in range(len(policies))
        ]
        found = pooled(designs[0], self._measure([*zip(policies, designs, strict=True)]))
        if not found or not (figure := self._figure(measured := found.subject(self.number))):
            return None
        if not self._is_enough(found, self.yardstick.too_much(measured.usage.offered)):
            return None
        return Price(
            setting, before, rungs[high], figure, measured.usage.taken, found.results.games
        )


def find_prices(stage: Scheduler, found: BalancePass, seconds: float) -> dict[int, Price | None]:
    """By subject, for those that were tried. None means that no change was confirmed."""
    flawed = [each for each in found.judged if each.claim]
    flawed.sort(
        key=lambda j: (j.verdict is Verdict.TOO_WEAK, -abs(j.claim.figure.value) if j.claim else 0)
    )
    ladders = [
        (j, ladder) for j in flawed for ladder in [x for x in _ladders(found, j) if x.rungs][:1]
    ]
    count, work, games = (stage.plan.fixed(name) for name in PRICING)
    if count is None or work is None or games is None:
        played, cores = found.screening.results, stage.workers.count
        affordable = (1 - FOR_ADAPTING) * seconds * cores * played.games / played.seconds / TRIES
        count = min(len(ladders), MOST_CARDS, int(affordable / FEWEST_GAMES_A_TRY))
        # What is too strong has first call on the time.
        count = min(count, sum(j.verdict is Verdict.TOO_STRONG for j, _ in ladders) or count)
        games = min(int(0.8 * affordable / max(count, 1)), MOST_GAMES_A_TRY)
        work = int(0.9 * FOR_ADAPTING * seconds * found.pace / TRIES / max(count, 1))
        work = min(work, found.screening.design.policies[0].work)
    if count:
        stage.plan.counts |= {CARDS: count, WORK: work, GAMES: games}
    prices = dict[int, Price | None]()
    for judged, ladder in ladders[:count]:
        try:
            prices[judged.measured.number] = _Pricing(stage, found, judged, (work, games)).search(
                ladder
            )
        except BadInput:  # The rules refuse such a number.
            prices[judged.measured.number] = None
    return prices
