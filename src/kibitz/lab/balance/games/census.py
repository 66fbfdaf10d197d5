"""Some first games, which show what there is to choose among, what it costs and what it gives."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from kibitz.bots.base.director import BotDirector
from kibitz.bots.learning.play.learned import LearnedBot
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.training.self_play import LONGEST_GAME
from kibitz.engine.base.chance import Stream
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.boards.boards import Board
from kibitz.engine.components.cards import Card, back_of, numbers_of, printing_of
from kibitz.engine.components.resources import Resources
from kibitz.engine.decisions.questions import SINGLE, Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.rules.match import Match
from kibitz.lab.balance.games.draws import Draws
from kibitz.lab.balance.games.subjects import (
    Occasion,
    Parts,
    declines,
    lots_in,
    parts_of,
    prompt_of,
)
from kibitz.lab.simulation.trials import Trial

CARELESS = 0.4  # The sharpness in every other game, so that neglected options are seen too.
SHARED, OWN, RIVALS = "shared", "own", "rival's"

Word = tuple[str, str]  # With its prompt first.
Menu = tuple[str, frozenset[tuple[str, str]], frozenset[str]]
Change = tuple[tuple[str, float], ...]  # In a player's numbers.


class Printing(NamedTuple):
    """A card as plain data. Its class is the designer's, and cannot go to another process."""

    name: str
    back: str
    numbers: dict[str, float]

    @classmethod
    def of(cls, card: Card) -> "Printing":
        return cls(card.name, back_of(card), numbers_of(card))


@dataclass
class Census:
    """A menu is a prompt, its cards' printings with their verbs, and its words.

    `firsts` counts the first time that each copy was chosen, by where it lay. `payments` says
    whether a card's number was just what its taker lost, and `lots` whether somebody got the card.
    `again` counts the words after which the same question came straight back, and `laying` those
    after which the player had laid a card out. `wins` has a game that each name helped to win.
    """

    games: int = 0
    decisions: int = 0
    longest: int = 0
    seconds: float = 0.0
    cut_short: bool = False
    printings: dict[str, Printing] = field(default_factory=dict)
    seen: Counter[str] = field(default_factory=Counter)
    menus: Counter[Menu] = field(default_factory=Counter)
    firsts: Counter[tuple[Occasion, str]] = field(default_factory=Counter)
    drawn: Counter[str] = field(default_factory=Counter)
    places: Counter[Word] = field(default_factory=Counter)
    chosen: Counter[Word] = field(default_factory=Counter)
    gateways: Counter[Word] = field(default_factory=Counter)
    payments: Counter[tuple[Occasion, str, bool]] = field(default_factory=Counter)
    lots: Counter[tuple[str, str, bool]] = field(default_factory=Counter)
    exchanges: Counter[tuple[Word, Change]] = field(default_factory=Counter)
    again: Counter[Word] = field(default_factory=Counter)
    laying: Counter[Word] = field(default_factory=Counter)
    wins: dict[str, int] = field(default_factory=dict)

    def meet(self, cards: Iterable[Card]) -> None:
        for card in cards:
            if printing_of(card) not in self.printings:
                self.printings[printing_of(card)] = Printing.of(card)

    def merge(self, later: "Census") -> None:
        self.games, self.longest = self.games + later.games, max(self.longest, later.longest)
        self.decisions += later.decisions
        self.printings, self.wins = later.printings | self.printings, later.wins | self.wins
        for each in fields(self):
            if isinstance(mine := getattr(self, each.name), Counter):
                mine.update(getattr(later, each.name))


class _Choice(NamedTuple):
    prompt: str
    parts: Parts
    seat: int
    numbers: dict[str, float]


def _numbers_of(player: Any) -> dict[str, float]:
    numbers = {}
    for name, value in vars(player).items():
        for part, number in value.items() if type(value) in (dict, Resources) else [(name, value)]:
            if type(number) in (int, float) and isinstance(part, str):
                numbers[part if part == name else f"{name} {part}"] = number
    return numbers


class _Enumerator(LearnedBot):
    """It plays every seat of one game."""

    def __init__(self, policy: Policy, census: Census) -> None:
        super().__init__(policy)
        self.census, self.chosen = census, set[Card]()
        self.lots = defaultdict[tuple[str, str], set[Card]](set)
        self._last: _Choice | None = None
        self._laid: dict[int, tuple[list[Word], set[tuple[Card, int]]]] = {}
        self.names = defaultdict[int, set[str]](set)

    def choose(self, match: Match, question: Question, random: Stream) -> Picks:
        if last := self._last:
            self._follow_up(match, question, last)
        said, before = self._laid.pop(question.player.seat, ((), set()))
        if said and _laid_out(match, question.player.seat) - before:
            self.census.laying.update(said)
        self._last, shape = None, question.shape
        if shape.kind == "one" and len(shape.options) == 1 and not question.may_wait:
            self._note(match, question, shape.options, 0)
        return super().choose(match, question, random)

    def pick(
        self,
        match: Match,
        question: Question,
        options: Sequence[Any],
        picked: Sequence[Any],
        random: Stream,
    ) -> int:
        at = super().pick(match, question, options, picked, random)
        self._note(match, question, options, at)
        lookups = self.encoder.readers[question.player.seat].lookups
        holders = [holder for kind in (str, Board) for _, holder in lookups.get(kind, ())]
        for word in parts_of(options[at]).words:
            is_a_place = any(word in each for each in holders if isinstance(each, dict | Board))
            self.census.places[prompt_of(question.prompt), word] += is_a_place
        return at

    def _note(self, match: Match, question: Question, offered: Sequence[Any], at: int) -> None:
        census, prompt, seat = self.census, prompt_of(question.prompt), question.player.seat
        known = match.knowledge
        options = [
            each._replace(cards=tuple(card for card in each.cards if known[card] >> seat & 1))
            for each in map(parts_of, offered)
        ]
        cards = {(printing_of(card), each.verb): card for each in options for card in each.cards}
        census.meet(cards.values())
        census.seen.update(printing for printing, _ in cards)
        said = Counter(word for each in options for word in set(each.words))
        choices = frozenset(word for word in said if said[word] < len(options))
        census.menus[prompt, frozenset(cards), choices] += 1
        for card in options[at].cards:
            if card not in self.chosen:
                self.chosen.add(card)
                census.firsts[(prompt, options[at].verb), _whose(match, card, seat)] += 1
        census.chosen.update(words := [(prompt, word) for word in options[at].words])
        self.names[seat].update(options[at].words, (card.name for card in options[at].cards))
        self._laid[seat] = words, _laid_out(match, seat)
        if options[at].cards:
            census.gateways.update((prompt, w) for w in options[at].words if w in options[at].verb)
        elif not cards and any(
            o.number is not None or any(map(declines, o.words)) for o in options
        ):
            for place, card in lots_in(match, question):
                if card not in self.chosen and known[card] >> seat & 1:
                    self.lots[prompt, place].add(card)
        if question.timing == SINGLE:
            numbers = _numbers_of(question.player)
            self._last = _Choice(prompt, options[at], seat, numbers)

    def _follow_up(self, match: Match, question: Question, last: _Choice) -> None:
        """What the last choice did, now that the next question has come."""
        census, now = self.census, _numbers_of(match.players[last.seat])
        change = {n: now[n] - was for n, was in last.numbers.items() if now.get(n, was) != was}
        for card in last.parts.cards[:1]:
            for column, cell in numbers_of(card).items():
                if type(cell) is int and cell > 0:
                    is_paid = -cell in change.values()
                    census.payments[(last.prompt, last.parts.verb), column, is_paid] += 1
        if question.player.seat != last.seat:
            return
        said = [(last.prompt, word) for word in last.parts.words]
        if prompt_of(question.prompt) == last.prompt:
            census.again.update(said)
            if said and change and not last.parts.cards:
                census.exchanges[said[-1], tuple(sorted(change.items()))] += 1
        elif any(parts_of(option).cards for option in question.shape.options):
            census.gateways.update(said)


def _laid_out(match: Match, seat: int) -> set[tuple[Card, int]]:
    own = (zone for zone in match.zones if zone.owner and zone.owner.seat == seat)
    return {(card, zone._index) for zone in own if zone.seen_by == "everyone" for card in zone}


def _whose(match: Match, card: Card, seat: int) -> str:
    owner = next((zone.owner for zone in match.zones if card in zone), None)
    return SHARED if owner is None else OWN if owner.seat == seat else RIVALS


def take_census(trial: Trial, policy: Policy, deadline: float | None, games: range) -> Census:
    census, began = Census(), time.perf_counter()
    with watchdog():
        for game in games:
            if game and deadline is not None and time.time() > deadline:
                census.cut_short = True
                break
            bot = _Enumerator(replace(policy, sharpness=CARELESS) if game % 2 else policy, census)
            match = BotDirector(trial.setup, [bot] * trial.players, trial.seed_of(game)).match
            match.keep(draws := Draws(match)).limit(min(match.turn_cap, LONGEST_GAME), LONGEST_GAME)
            match.play()
            census.games, census.longest = census.games + 1, max(census.longest, match.decisions)
            census.decisions += match.decisions
            for drawn in draws.drawn:
                census.drawn.update(drawn)
            for seat in match.outcome.winners if match.outcome and not game % 2 else ():
                names = bot.names[seat] | draws.drawn[seat].keys()
                census.wins = dict.fromkeys(sorted(names), game) | census.wins
            held = {card for zone in match.zones if zone.owner for card in zone}
            census.meet(match.knowledge)
            for (prompt, place), cards in bot.lots.items():
                census.lots.update((prompt, place, card in held) for card in cards)
                census.seen.update(map(printing_of, cards & held))
    census.seconds = time.perf_counter() - began
    return census
