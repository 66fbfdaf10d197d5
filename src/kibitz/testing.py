"""Scenario tests: arrange a position, answer, and assert what happens."""

import sys
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from os import PathLike, fspath
from typing import Any, cast

from kibitz.bots.base.specs import parse_bot
from kibitz.bots.registry import make_bot
from kibitz.engine.base.errors import Pause, unknown
from kibitz.engine.base.watchdog import pulse, watchdog
from kibitz.engine.components.card_states import reset
from kibitz.engine.components.cards import EVERYONE, Card, back_of
from kibitz.engine.components.knowledge import mask_of
from kibitz.engine.components.players import Player
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.away import Away, OneOrAway
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import WAIT, Free, Picks
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.replay.sessions import Session
from kibitz.engine.rules.setups import Rules, Setup, configure
from kibitz.engine.state.log import story, words
from kibitz.engine.state.observers import EachStep
from kibitz.engine.state.snapshots import position_key
from kibitz.folder.loading import load_game

__all__ = ["Scenario", "names"]


def names(cards: Any) -> list[str]:
    """The names of some cards, for comparing a zone with a list."""
    return [card.name for card in cards]


class _LoadedDice(Session):
    def __init__(self, setup: Setup, seed: int) -> None:
        super().__init__(setup, seed)
        self.results: deque[int] = deque()

    def roll(self, sides: int) -> int:
        if not self.results:
            return super().roll(sides)
        result = self.results.popleft()
        if not 1 <= result <= sides:
            raise AssertionError(f"A die with {sides} sides cannot show {result}.")
        return result - 1


class Scenario:
    """A game that has been set up and waits before its first turn, or an earlier step that asks.

    `game` is a bundled id, a folder or a Game class. Other keywords set its options.
    `rules` is the game's module, for reaching its own classes.
    """

    def __init__(
        self,
        game: str | PathLike[str] | Rules,
        /,
        *,
        players: int | None = None,
        edition: str | None = None,
        seed: int = 0,
        setup_rolls: Sequence[int] = (),
        **options: object,
    ) -> None:
        folder = None if isinstance(game, type) else load_game(fspath(game))
        rules = cast(Rules, folder.rules if folder else game)
        setup = configure(rules, players, edition, options)
        self._personas = folder.under(setup).personas if folder else {}
        self.rules: Any = sys.modules.get(setup.rules.__module__)
        self._session = _LoadedDice(setup, seed)
        self._session.results.extend(setup_rolls)
        self._match = self._session.match
        self._arranged: list[Card] = []
        self._fixed: list[Zone[Any]] = []  # Arranged, so they do not refill until the game goes on.
        self._box: Zone[Any] | None = None
        self._position: Hashable = None
        self.game: Any = self._match.game
        self.players: tuple[Any, ...] = self._match.players
        self._match.observe(waiter := EachStep(self._wait_before_a_turn))
        self._waiter = waiter
        self._go(self._session.advance)
        # With `setup` taken back, nothing would be left to arrange.
        is_set_up = self._session.bookmark().step_start.upcoming != ("setup", ())
        self._is_held_back = bool(self._session.pending) and is_set_up
        if self._is_held_back:
            self._session.withdraw_question()

    def __repr__(self) -> str:
        match = self._match
        stage = f"over ({match.outcome.ending})" if match.outcome else f"turn {match.turns}"
        return f"<{type(self.game).__name__}, {stage}, scores {match.scores}>"

    def _pending(self) -> list[Question]:
        """A question before the first turn is held back until it is wanted, to allow arranging."""
        if self._is_held_back:
            self._is_held_back = False
            self._go(self._session.advance)
        return self._session.pending

    def _wait_before_a_turn(self) -> None:
        if self._match.is_between_turns:
            raise Pause

    def _go(self, action: Callable[[], None]) -> None:
        pulse.at_rest = self._match
        with watchdog():
            action()
        self._position = position_key(self._match, with_time=True)

    # Arranging

    def arrange(self, zone: Zone[Any], *cards: str) -> list[Any]:
        """Make a zone hold just these cards, the top one last. Returns them.

        What it held goes under the pile where it began. If that is this pile, it leaves the game:
        to keep a deck whole, use `stack`.
        """
        self._must_be_waiting()
        self._fixed.append(zone)
        for card in list(zone):
            self._put_away(card, zone)
        return [self._fetch(name, zone) for name in cards]

    def stack(self, zone: Zone[Any], *cards: str) -> list[Any]:
        """Put cards on a pile, so that they are drawn in the order given. Returns them."""
        self._must_be_waiting()
        return [self._fetch(name, zone) for name in reversed(cards)][::-1]

    def rolls(self, *results: int) -> None:
        """Fix the next dice. For `pick`, 1 is the first option."""
        self._session.results.extend(results)

    def start(self, step: Callable[..., None] | None = None, /, *arguments: object) -> None:
        """Play to the first question: from the first turn, or from `step`."""
        self._must_be_waiting()
        if step is not None:
            self.game.then(step, *arguments)
        self._match.dismiss(self._waiter)
        self._is_held_back = False
        self._go(self._session.advance)

    def _must_be_waiting(self) -> None:
        pulse.at_rest = self._match
        if self._session.pending or self._session.offer or self._match.outcome:
            raise AssertionError(
                "Arrange the position before start(), while nobody is being asked."
            )

    def _put_away(self, card: Card, source: Zone[Any]) -> None:
        """Under the pile where it began, unless that pile has been arranged too."""
        if card in self._arranged:
            self._arranged.remove(card)
        if self._box is None:
            self._box = self.game.new_zone("box", "nobody")
        homes = [zone for zone in self._match.zones if zone.name == back_of(card) and zone]
        homes += [
            z for z in self._match.zones if z._is_backstage and back_of(card) in map(back_of, z)
        ]
        usable = homes and homes[0] is not source and homes[0][0] not in self._arranged
        source._shift(card, homes[0] if usable else self._box, bottom=True)
        reset(self._match.card_states, card)

    def _fetch(self, name: str, to: Zone[Any]) -> Card:
        if name not in self._match.minted:
            raise unknown("card", name, self._match.minted)
        own_back = f"{to.name} {to.owner.seat + 1}" if to.owner else to.name
        # A secret die is a deck that can show only one face, so decks with a card out come last.
        out = {
            back_of(card) for zone in self._match.zones if not zone._is_backstage for card in zone
        }
        spare = [
            (
                back_of(card) != own_back,
                zone is not self._box,
                zone.seen_by != "nobody",
                back_of(card) in out,
                zone,
                card,
            )
            for zone in self._match.zones
            for card in zone
            if card.name == name and card not in self._arranged
        ]
        if not spare:
            raise AssertionError(f"Every {name} in the game has already been placed.")
        *_, zone, card = min(spare, key=lambda entry: entry[:4])
        zone._shift(card, to, bottom=False)
        reset(self._match.card_states, card)
        if zone not in self._fixed:
            zone.refill()
        self._match.knowledge[card] = EVERYONE if to.seen_by == "top" else to._viewers
        self._match.knowledge.start_memory(len(self.players))  # No play led to this position.
        self._arranged.append(card)
        return card  # type: ignore[no-any-return]

    # Answering

    def answer(self, choice: object, *, by: Player | None = None, at: int | None = None) -> None:
        """Answer with an option or its label, or a list of them. In a race, `at` is the time."""
        question = self._question(by)
        picks = self._picks(question, choice)
        if picks is None or not question.shape.allows(picks):
            offered = self.labels(question.player) or question.shape.limits()
            raise AssertionError(
                f"{question.player} cannot answer {choice!r} to {question.prompt!r}. "
                f"On offer: {offered}."
            )
        self._go_on(lambda: self._session.give(question.player.seat, picks, at))

    def let_pass(self) -> None:
        """Nobody acts: a race runs to its deadline, and a window closes."""
        self._go_on(self._session.let_pass)

    def choice_of(self, bot: str, *, by: Player | None = None) -> Any:
        """What a bot or a persona would answer now, or None if it would wait."""
        question = self._question(by)
        picks = make_bot(parse_bot(bot, self._personas), self._personas).choose(
            self._match, question, self._session.bot_random
        )
        return None if picks is WAIT else question.shape.value(picks)

    def _go_on(self, action: Callable[[], None]) -> None:
        if position_key(self._match, with_time=True) != self._position:
            raise AssertionError("The position was changed in mid-step. Arrange it before start().")
        self._go(action)

    def _picks(self, question: Question, choice: Any) -> Picks | None:
        shape = question.shape
        if isinstance(shape, Free):
            return shape.picks_of(choice, self._session.bot_random, 1.0)
        if isinstance(shape, OneOrAway) and isinstance(choice, Away):
            return shape.absence(choice.seconds)
        if shape.kind == "number":
            return (choice,)
        if shape.kind != "one" and not isinstance(choice, list | tuple):
            return None
        picks: list[int] = []
        for wanted in [choice] if shape.kind == "one" else choice:
            free = [(at, option) for at, option in enumerate(shape.options) if at not in picks]
            fitting = [at for at, option in free if wanted in (option, words(option))]
            if not fitting:
                return None
            picks.append(fitting[0])
        return tuple(picks)

    def _question(self, player: Player | None) -> Question:
        for question in self._pending():
            if player in (None, question.player):
                return question
        if self._match.outcome:
            raise AssertionError(f"Nobody is asked: the game has ended ({self.ending}).")
        raise AssertionError(
            f"{player} is not asked." if self.waiting_for else "Call start() first."
        )

    # Looking

    @property
    def waiting_for(self) -> list[Any]:
        return [question.player for question in self._pending()]

    @property
    def timing(self) -> str | None:
        """How the pending question is put: "single", "sealed", "race" or "window"."""
        timing: str | None = self.view()["timing"]
        return timing

    @property
    def asked(self) -> Any:
        """The player who must answer next."""
        return self._question(None).player

    @property
    def prompt(self) -> str:
        question = self._question(None)
        return observation_of(self._match, question.player.seat).prompt(question)

    def options(self, player: Player | None = None) -> list[Any]:
        if player and self._session.offer and player not in self.waiting_for:
            return []
        return list(self._question(player).shape.options)

    def labels(self, player: Player | None = None) -> list[str]:
        return [words(option) for option in self.options(player)]

    @property
    def ending(self) -> str | None:
        return self._match.outcome.ending if self._match.outcome else None

    @property
    def winners(self) -> list[Any]:
        return (
            [self.players[seat] for seat in self._match.outcome.winners]
            if self._match.outcome
            else []
        )

    @property
    def scores(self) -> list[int]:
        return self._match.scores

    def log(self, reader: Player | None = None) -> list[str]:
        """The log as a player reads it, or with no player as a spectator does."""
        seat_mask = mask_of(None if reader is None else reader.seat)
        return [line.text(seat_mask) for line in story(self._match.log or [])]

    def view(self, reader: Player | None = None) -> dict[str, Any]:
        """All that a player's screen, or a spectator's, would be sent."""
        seen = self._session.view(None if reader is None else reader.seat)
        return seen | {"zones": [zone for zone in seen["zones"] if zone["zone"][:1] != "_"]}
