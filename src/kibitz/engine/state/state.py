"""A game's state: all that a snapshot saves, and its log. Only the engine assigns to it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.card_states import CardStates
from kibitz.engine.components.cards import Card, Minted
from kibitz.engine.components.knowledge import NOTHING_HIDDEN, Knowledge
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.clock import Clock
from kibitz.engine.state.faults import Place, caller
from kibitz.engine.state.log import Line, LineKind, write
from kibitz.engine.state.outcomes import CUT_OFF, Outcome

Step = tuple[str, tuple[Any, ...]]
Relabel = Mapping[Card, Card]


class Shortage(NamedTuple):
    """A `deal` has the numbers of the pile and of the zone that was owed cards."""

    turn: int
    place: Place | None
    deal: tuple[int, int] | None


class Declared(Protocol):
    """What a state needs to know of its setup."""

    @property
    def rules(self) -> Any: ...
    @property
    def edition(self) -> str: ...
    @property
    def stats(self) -> tuple[str, ...]: ...
    @property
    def fixed_types(self) -> frozenset[object]: ...


class GameState:
    """Knowledge and the log cost time, so each is None until it is asked for."""

    __slots__ = (
        *("clock", "decisions", "game", "known", "log", "milestones", "minted", "mover"),
        *("outcome", "players", "reads_time", "relabel", "setup", "shortages", "steps"),
        *("card_states", "chain", "is_tended", "play_areas", "supplies", "turns", "upcoming"),
        "zones",
    )

    setup: Declared
    game: Any
    players: tuple[Player, ...]
    zones: list[Zone[Any]]
    supplies: list[Supply]
    card_states: CardStates
    is_tended: bool  # Whether any zone has rules of its own, or any card a state.
    play_areas: dict[int, list[Zone[Any]]]  # By seat, once `in_play` has found them.
    chain: list[Any] | None  # While triggers are being resolved, all that have been set off.
    clock: Clock
    known: Knowledge | None
    log: list[Line] | None
    minted: Minted
    relabel: Relabel  # New cards are swapped for these as they are made.
    shortages: dict[str, Shortage]
    milestones: Mapping[str, int]  # Replaced, never changed, so that snapshots can share it.
    outcome: Outcome | None
    upcoming: Step | None
    mover: int
    turns: int
    steps: int
    decisions: int
    reads_time: bool

    @property
    def knowledge(self) -> Knowledge:
        return NOTHING_HIDDEN if self.known is None else self.known

    @property
    def scores(self) -> list[int]:
        return [player.score for player in self.players]

    @property
    def finished(self) -> bool:
        """Whether the game came to one of its own endings."""
        return self.outcome is not None and self.outcome.ending not in CUT_OFF

    @property
    def is_between_turns(self) -> bool:
        return self.upcoming is None or self.upcoming[0] == "turn"

    @property
    def objectives(self) -> list[float]:
        return [*map(self.game.objective, self.players)]

    @property
    def teams(self) -> list[str | int]:
        """Each seat's team, which may be a secret. A player with none is a team of one."""
        if self.game.cooperative:
            return [0] * len(self.players)
        return [self.game.team(player) or player.seat for player in self.players]

    @property
    def stats(self) -> dict[str, Any]:
        return {name: getattr(self.game, name) for name in self.setup.stats}

    def attributes(self) -> list[dict[str, Any]]:
        """The game's attributes without its stats, then each player's."""
        stats = self.setup.stats
        game = {name: value for name, value in vars(self.game).items() if name not in stats}
        return [game, *map(vars, self.players)]

    def in_play(self, seat: int = 0) -> list[Zone[Any]]:
        """The zones whose cards are in play: that seat's, the others' in turn, then the shared."""
        if seat not in self.play_areas:
            count = len(self.players)
            self.play_areas[seat] = sorted(
                (zone for zone in self.zones if zone._rules.in_play),
                key=lambda zone: count if zone.owner is None else (zone.owner.seat - seat) % count,
            )
        return self.play_areas[seat]

    def zone_of(self, card: Card) -> Zone[Any] | None:
        for zone in (*self.in_play(), *self.zones):
            if card in zone:
                return zone
        return None

    def say(self, template: str, values: Mapping[str, Any], kind: LineKind) -> None:
        if self.log is not None:
            self.log.append(
                write(kind, self.turns, template, values, self.knowledge, self.clock.now)
            )

    def cut_log(self, start: int | None, stop: int | None = None) -> None:
        del (self.log or [])[start:stop]

    def note_shortage(self, name: str, deal: tuple[int, int] | None = None) -> None:
        if name not in self.shortages:
            self.shortages[name] = Shortage(self.turns, caller(), deal)

    def note_deal(self, zone: Zone[Any], to: Zone[Any], is_short: bool) -> None:
        """To deal what there is, reshuffle and deal the rest is no shortage."""
        deal = zone._index, to._index
        if is_short:
            self.note_shortage(zone.name, deal)
        elif (owed := self.shortages.get(zone.name)) and (owed.turn, owed.deal) == (
            self.turns,
            deal,
        ):
            del self.shortages[zone.name]

    def note_milestone(self, name: str) -> None:
        if not isinstance(name, str) or not name.strip():
            raise RulesError(
                f'{name!r} cannot name a milestone. Use words: self.milestone("first harvest").'
            )
        if name not in self.milestones:
            self.milestones = {**self.milestones, name: self.turns}
            self.say("Milestone: {name}", {"name": name}, "say")
