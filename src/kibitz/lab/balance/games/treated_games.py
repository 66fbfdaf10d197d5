"""A worker's job: games in which seats get treatments at random."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, filterfalse
from random import Random
from typing import Any, NamedTuple

import numpy as np

from kibitz.bots.base.director import BotDirector
from kibitz.bots.learning.encoding.features import squash
from kibitz.bots.learning.play.learned import LEAD_KNEE, LearnedBot
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.training.self_play import LONGEST_GAME, is_stuck, results_of
from kibitz.engine.base.chance import Stream, derive_seed
from kibitz.engine.base.errors import Signal
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.decisions.questions import SEALED, SINGLE, Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.rules.match import Match
from kibitz.lab.balance.games.draws import Draws
from kibitz.lab.balance.games.results import Count, Results, Row
from kibitz.lab.balance.games.subjects import Catalogue, Marks, parts_of, prompt_of
from kibitz.lab.balance.games.treatments import FORBID, Factor, Steering, Trigger
from kibitz.lab.simulation.trials import Trial

MOST_TAKEN_BACK, IN_SIGHT = 12, 20
FORCING_GAMES, FORCING_GAIN = 0.35, 1.5
PRE_EMPTED = {Trigger.WANTED: Count.NEVER_WANTED, Trigger.DECLINED: Count.NEVER_DECLINED}


@dataclass(frozen=True)
class Design:
    """The policies take turns, a game each. A game is left after `longest` decisions."""

    trial: Trial
    policies: Sequence[Policy]
    catalogue: Catalogue
    factors: Sequence[Factor]
    longest: int

    @property
    def firsts(self) -> list[int]:
        """The column of each factor's first arm. After the last come the subjects' draws."""
        return [0, *accumulate(len(factor.arms) for factor in self.factors)]

    def with_partners(self, subjects: tuple[int, ...]) -> set[int]:
        """A side is treated once for a combination. A second ban would cost it nothing more."""
        related = (f.subjects for f in self.factors if set(f.subjects).issuperset(subjects))
        return set(chain.from_iterable(related)) if subjects else set()

    def chances(self, random: Stream) -> list[float]:
        """Each factor's, for one game. Forcing has games of its own.

        It often ruins a player, which would hide the effect of any ban in that game.
        """
        forces = [f.trigger is Trigger.DECLINED for f in self.factors if f.subjects]
        forcing = banning = 1.0
        if any(forces) and not all(forces):
            is_forcing = random() < FORCING_GAMES
            forcing, banning = is_forcing * FORCING_GAIN, (not is_forcing) / (1 - FORCING_GAMES)
        return [
            f.chance * (forcing if f.trigger is Trigger.DECLINED else banning)
            if f.subjects
            else f.chance
            for f in self.factors
        ]


class _Side:
    """A seat, or in a co-operative game the whole table."""

    def __init__(self) -> None:
        self.leanings: dict[int, float] = {}
        self.lots: dict[int, float] = {}  # By column: 1 if it got that arm, less the arm's chance.
        self.arms: list[int] = []
        self.triggered: set[tuple[Trigger, int]] = set()
        self.decided: set[int] = set()
        self.settled: set[int] = set()  # The subjects that it is treated for, and their partners.
        self.offers = Counter[int]()
        self.takes, self.usable, self.used = Counter[int](), set[int](), set[int]()
        self.first_takes: dict[int, int] = {}


class _Commitment(NamedTuple):
    """The last answer, which was one of several, with the cards that then lay in the middle."""

    seat: int
    options: int
    moment: tuple[int, int]
    in_sight: set[str]


class _TakeBack(Signal):
    """The last answer left its seat with nothing but what is forbidden."""


class _TreatedGame(LearnedBot):
    """It plays every seat of one game."""

    def __init__(self, design: Design, results: Results, game: int) -> None:
        super().__init__(design.policies[game % len(design.policies)])
        self.design, self.results, self.catalogue = design, results, design.catalogue
        self.seed = design.trial.seed_of(game)
        self._random = Random(derive_seed(self.seed, "treatments")).random
        self._firsts, self._chances = design.firsts, design.chances(self._random)
        self._factors = defaultdict[tuple[Trigger, int], list[int]](list)
        for at, factor in enumerate(design.factors):
            for subject in factor.subjects or (-1,):
                self._factors[factor.trigger, subject].append(at)
        setup = design.trial.setup
        self.sides = [_Side() for _ in range(setup.players if setup.competitive else 1)]
        self._script: list[Picks] = []
        self._vetoes = defaultdict[int, set[int]](set)
        self._may_take_back = True

    def play(self) -> tuple[Match, Draws]:
        for side in self.sides:
            self._trigger(side, Trigger.START, [-1])
        while True:
            setup, self._asked = self.design.trial.setup, 0
            self._commitment: _Commitment | None = None
            match = BotDirector(setup, [self] * setup.players, self.seed).match
            match.keep(draws := Draws(match))
            match.limit(min(match.turn_cap, LONGEST_GAME), self.design.longest)
            try:
                match.play()
            except _TakeBack:
                self._vetoes[len(self._script) - 1].add(self._script.pop()[0])
            else:
                return match, draws

    def _side_of(self, question: Question) -> _Side:
        return self.sides[question.player.seat % len(self.sides)]

    def choose(self, match: Match, question: Question, random: Stream) -> Picks:
        self._asked += 1
        if self._asked <= len(self._script):
            return self._script[self._asked - 1]
        shape, commitment, self._commitment = question.shape, self._commitment, None
        self._may_take_back &= question.timing in (SINGLE, SEALED)
        is_one = shape.kind == "one" and not question.may_wait
        if is_one and prompt_of(question.prompt) in self.catalogue.card_prompts:
            self._if_there_is_no_choice(match, question, commitment)
        self._script.append(picks := super().choose(match, question, random))
        if is_one and question.timing == SINGLE and len(shape.options) > 1:
            shared = (zone for zone in match.zones if not zone.owner and zone.seen_by == "everyone")
            in_sight = {card.name for zone in shared for card in zone[-IN_SIGHT:]}
            self._commitment = _Commitment(
                question.player.seat, len(shape.options), _moment(match), in_sight
            )
        return picks

    def _if_there_is_no_choice(
        self, match: Match, question: Question, commitment: _Commitment | None
    ) -> None:
        """A card that is all there is on offer was chosen by the answer before, if by any."""
        options = question.shape.options
        if len({tuple(card.name for card in parts_of(each).cards) for each in options}) > 1:
            return
        marks, side = self.catalogue.marks(match, question, options), self._side_of(question)
        for subject in set(marks[0]).intersection(*marks, self.catalogue.cards.values()):
            if (
                commitment
                and commitment[::2] == (question.player.seat, _moment(match))
                and self.catalogue.subjects[subject].name in commitment.in_sight
            ):
                side.offers[subject] += 1
                self._trigger(side, Trigger.OFFERED, [subject])
                self._trigger(side, Trigger.WANTED, [subject])
                is_last = len(self._vetoes.get(len(self._script) - 1, ())) + 1 >= commitment.options
                has_room = self._may_take_back and len(self._vetoes) < MOST_TAKEN_BACK
                if side.leanings.get(subject) == FORBID and has_room and not is_last:
                    raise _TakeBack
            self._note_take(match, side, subject)

    def pick(
        self,
        match: Match,
        question: Question,
        options: Sequence[Any],
        picked: Sequence[Any],
        random: Stream,
    ) -> int:
        side, marks = self._side_of(question), self.catalogue.marks(match, question, options)
        holders = Counter(chain.from_iterable(marks))
        offered = [subject for subject, count in holders.items() if count < len(marks)]
        side.offers.update(offered)
        self._trigger(side, Trigger.OFFERED, offered)
        while True:
            leanings = side.leanings
            self.restriction = Steering(self.catalogue, leanings, side.takes) if leanings else None
            weighing = self.weigh(match, question, options, picked)
            for vetoed in self._vetoes.get(len(self._script), ()):
                weighing.scores[vetoed] += 2 * FORBID
            at = self.draw(match, question, weighing, random)
            enders = self.catalogue.enders
            at_stake = (
                offered
                if enders.intersection(marks[at])
                else [*filterfalse(enders.__contains__, offered)]
            )
            wanted = [subject for subject in at_stake if subject in marks[at]]
            declined = [subject for subject in at_stake if subject not in marks[at]]
            if not (
                self._trigger(side, Trigger.WANTED, wanted)
                or self._trigger(side, Trigger.DECLINED, declined)
            ):
                break
        if weighing.taken_before is not None:
            weighing.taken_before.append(at)
        if not side.leanings:
            self._note_offers({each: holders[each] / len(marks) for each in at_stake}, marks[at])
        for subject in wanted:
            self._note_take(match, side, subject)
        self._note_uses(side, marks, at, options)
        return at

    def _trigger(self, side: _Side, trigger: Trigger, subjects: Iterable[int]) -> bool:
        """Draw the lots that are due, up to the first that gives a treatment. Says if one did."""
        for subject in subjects:
            if (trigger, subject) in side.triggered or subject in side.settled:
                continue
            side.triggered.add((trigger, subject))
            is_treated = False
            for at in self._factors.get((trigger, subject), ()):
                factor, first = self.design.factors[at], self._firsts[at]
                if at in side.decided or not side.leanings.keys().isdisjoint(factor.subjects):
                    continue
                side.decided.add(at)
                self.results.chances[at] += 1
                chance = self._chances[at]
                arm = int(self._random() / chance) if chance else len(factor.arms)
                for each in range(len(factor.arms)):
                    side.lots[first + each] = (each == arm) - chance
                if arm < len(factor.arms):
                    side.leanings |= factor.arms[arm]
                    side.settled |= self.design.with_partners(factor.subjects)
                    side.arms.append(first + arm)
                    is_treated = True
            if is_treated and trigger in (Trigger.WANTED, Trigger.DECLINED):
                return True
        return False

    def _note_offers(self, chances: dict[int, float], taken: Sequence[int]) -> None:
        """`chances` has, for each subject on offer, the share of the options that it is in."""
        usage, subjects = self.results.usage, self.catalogue.subjects
        dearest = max((subjects[each].cost or 0 for each in chances), default=0)
        for subject, chance in chances.items():
            usage[subject, Count.OFFERS] += 1
            usage[subject, Count.TAKES] += subject in taken
            usage[subject, Count.BY_CHANCE] += int(100 * chance)
            if (cost := subjects[subject].cost) is not None and dearest >= cost + max(cost, 2):
                usage[subject, Count.BESIDE_DEARER] += 1
                usage[subject, Count.OVER_DEARER] += subject in taken

    def _note_uses(self, side: _Side, marks: Marks, at: int, options: Sequence[Any]) -> None:
        for place, option in enumerate(options):
            for card in parts_of(option).cards:
                subject = self.catalogue.cards.get(card.name, -1)
                if subject in side.takes and subject not in marks[place]:
                    side.usable.add(subject)
                    side.used.update([subject] if place == at else ())

    def _note_take(self, match: Match, side: _Side, subject: int) -> None:
        side.takes[subject] += 1
        side.first_takes.setdefault(subject, match.decisions)


def _moment(match: Match) -> tuple[int, int]:
    return match.turns, match.knowledge.history.rolls


def _rows_of(game: _TreatedGame, number: int, match: Match, draws: Draws) -> Iterable[Row]:
    if not (found := results_of(match)):
        return
    design, usage, sides = game.design, game.results.usage, game.sides
    dealt, cards = design.firsts[-1], design.catalogue.cards
    lots = np.zeros((len(sides), dealt + len(design.catalogue.subjects)), np.float32)
    for seat in range(len(match.players)):
        own = lots[seat % len(sides)]
        for name, expected in draws.expected[seat].items():
            if name in cards:
                own[dealt + cards[name]] += draws.drawn[seat][name] - expected
                usage[cards[name], Count.DRAWS] += draws.drawn[seat][name]
    doses = lots.copy()
    for at, side in enumerate(sides):
        lots[at, [*side.lots]], doses[at, side.arms] = [*side.lots.values()], 1
    # What helps one team costs each of the others its share.
    teams = match.teams[: len(sides)]
    rival = -1 / max(len(set(teams)) - 1, 1)
    sharing = np.array([[1 if a == b else rival for a in teams] for b in teams], np.float32)
    lots, doses = sharing @ lots, sharing @ doses
    for seat, side in enumerate(sides):
        usage.update((subject, Count.MET) for subject in side.offers)
        usage.update((subject, Count.COULD_USE) for subject in side.usable)
        for trigger, count in PRE_EMPTED.items():
            treated = side.offers.keys() & side.settled
            usage.update((each, count) for each in treated if (trigger, each) not in side.triggered)
        usage.update((subject, Count.USERS) for subject in side.used)
        for subject, decision in side.first_takes.items():
            usage[subject, Count.TAKERS] += 1
            usage[subject, Count.WHEN] += 100 * decision // max(match.decisions, 1)
        wins, leads = found
        result = wins[seat], leads[seat], squash(match.objectives[seat], LEAD_KNEE)
        yield Row(number, *result, lots[seat], doses[seat], side.offers, side.takes, side.arms)


def play_treated(design: Design, deadline: float | None, games: range) -> Results:
    results, began = Results(), time.perf_counter()
    with watchdog():
        for number in games:
            if deadline is not None and time.time() > deadline:
                results.cut_short = True
                break
            match, draws = (game := _TreatedGame(design, results, number)).play()
            results.games += 1
            results.rows += _rows_of(game, number, match, draws)
            results.crashes += bool(match.outcome and match.outcome.fault)
            if is_stuck(match):
                results.cut_short = True
                break
    results.seconds = time.perf_counter() - began
    return results
