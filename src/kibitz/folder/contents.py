"""What is in a game's box, found by setting the game up and playing a little of it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from kibitz.engine.base.chance import BOTS, CHANCE, stream
from kibitz.engine.base.errors import BadInput, Failure, Looping
from kibitz.engine.base.watchdog import watchdog, watching
from kibitz.engine.components.cards import Card, back_of, printing_of
from kibitz.engine.decisions.directors import Director
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.faults import Place, fault_from
from kibitz.engine.state.log import DIE
from kibitz.engine.state.outcomes import CRASHED
from kibitz.folder.designs.free_table import FreeTable
from kibitz.folder.latecomers import candidates, other_setups
from kibitz.folder.loading import GameFolder
from kibitz.folder.modules import BrokenRules
from kibitz.kit import Die, Part

SAMPLES, SAMPLE_TURNS, SAMPLE_STEPS = 3, 40, 200
VARIED_OPENINGS = 100
MOST_OF_A_PART = 2000

CardCounts = Counter[tuple[str, str]]  # Cards, by deck and printing.


class Copies(NamedTuple):
    card: Card
    copies: int


@dataclass(frozen=True)
class Contents:
    """`dice` counts them by their sides. `parts` is None unless the look has any."""

    decks: dict[str, list[Copies]]
    supplies: dict[str, int]
    dice: dict[int, int]
    parts: list[Part] | None

    @property
    def cards(self) -> list[Copies]:
        return [copies for deck in self.decks.values() for copies in deck]


def _as_listed(rules: type[FreeTable], setup: Setup) -> Contents:
    """With no rules, nothing comes in later."""
    decks: dict[str, list[Copies]] = {}
    dealt = {printing_of(card): card for card in opened(setup, 0).known or ()}
    for line, card in zip(rules.LINES, rules.CARDS, strict=True):
        decks.setdefault(line.deck, []).append(Copies(dealt[printing_of(card)], line.copies))
    return Contents(decks, {}, {}, [])


def contents_of(folder: GameFolder, setup: Setup) -> Contents:
    """A card counts as often as it is there at the first turn, or else as it comes in later.

    Where chance or play decides which cards come in, there are at least as many as the sheet says.
    """
    folder = folder.under(setup)
    if issubclass(folder.rules, FreeTable):
        return _as_listed(folder.rules, setup)
    cards: dict[tuple[str, str], Card] = {}
    opening, later = CardCounts(), CardCounts()
    supplies, dice = Counter[str](), set[int]()

    def tally(match: Match) -> CardCounts:
        held = [card for card in match.known or () if not isinstance(card, Die)]
        cards.update({(back_of(card), printing_of(card)): card for card in held})
        return Counter((back_of(card), printing_of(card)) for card in held)

    with watchdog():
        first = opened(setup, 0)
        is_fixed = all(tally(first) == tally(opened(setup, seed)) for seed in range(1, SAMPLES))
        for seed in range(1 if is_fixed else VARIED_OPENINGS):
            opening |= tally(opened(setup, seed))
        for seed in range(SAMPLES):
            *_, match = sample(setup, seed)
            later |= tally(match)
            stocks = Counter[str]()
            for supply in match.supplies:
                stocks[supply.name] += supply.size
            supplies |= stocks
            dice |= {line.values[1] for line in match.log or () if line.template == DIE}
        hidden = Counter(back_of(card) for card in first.known or () if isinstance(card, Die))
        with blaming_the_look(folder, first):
            parts = _declared(folder, first)
        for deck, card in _unseen(folder, setup, {printing: deck for deck, printing in cards}):
            cards[deck, printing_of(card)] = card
    listed = Counter(map(printing_of, folder.cards))
    for key in cards:
        listed[key[1]] -= opening[key] or later[key]
    decks: dict[str, list[Copies]] = {}
    for key, card in cards.items():
        short = 0 if is_fixed and opening[key] else max(listed.pop(key[1], 0), 0)
        copies = (opening[key] or later[key]) + short
        decks.setdefault(key[0], []).append(Copies(card, copies or 1))
    # An open die can be rolled again, so one of each kind will do. Secret ones are all out at once.
    needed = Counter(dice - {1}) | Counter(hidden.values())
    return Contents(decks, dict(supplies), dict(sorted(needed.items())), parts)


def _unseen(folder: GameFolder, setup: Setup, decks: dict[str, str]) -> list[tuple[str, Card]]:
    """Each with its deck, apart from those that are another edition's or option's."""
    unseen = candidates(folder, decks)
    for other in other_setups(setup):
        if not unseen:
            break
        with suppress(BadInput, BrokenRules):
            for card in opened(other, 0).known or ():
                unseen.pop(printing_of(card), None)
    return list(unseen.values())


def sample(setup: Setup, seed: int) -> Iterator[Match]:
    """One match, played at random, after each of its first steps."""
    match = Match(setup, Director(stream(seed, CHANCE), stream(seed, BOTS))).keep(log=True)
    for _ in range(SAMPLE_STEPS):
        outcome = match.step(match.play)
        if outcome and outcome.fault and outcome.ending == CRASHED and not match.turns:
            raise BrokenRules(outcome.fault)
        yield match
        if outcome or match.turns >= SAMPLE_TURNS:
            return


def opened(setup: Setup, seed: int) -> Match:
    """A match that is ready for its first turn."""
    for match in sample(setup, seed):
        if match.is_between_turns:
            break
    return match


@contextmanager
def blaming_the_look(folder: GameFolder, match: Match) -> Iterator[None]:
    """A crash or a loop in this block is shown at the designer's line."""
    try:
        with watchdog(), watching(match):
            yield
    except (BadInput, Failure):
        raise
    except (Exception, Looping) as error:
        raise BrokenRules(fault_from(error, Place(str(folder.path / "look.py"), 1))) from None


def _declared(folder: GameFolder, match: Match) -> list[Part] | None:
    if folder.look.parts is None:
        return None
    parts = folder.look._parts_in(observation_of(match, None).game)
    for part in parts:
        if type(part.count) is not int or not 0 <= part.count <= MOST_OF_A_PART:
            raise BadInput(
                f"look.py: the count of {part.name} is {part.count!r}. "
                f"It must be a whole number from 0 to {MOST_OF_A_PART:,}."
            )
    return [part for part in parts if part.count]
