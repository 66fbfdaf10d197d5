"""Snapshots of a match between two steps, and the key of a position."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

from kibitz.engine.components.boards import Board
from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.components.minting import Minted
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.values import UNCHANGING, Unsupported, field_names, key, rebuild
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.clock import Clock

if TYPE_CHECKING:
    from kibitz.engine.rules.match import Match, Shortage, Step

Relabel = Mapping[Card, Card]


class Copier:
    """Copies state into a match, by type. What two attributes share stays shared.

    State that is `at_home` already refers to this match's players.
    """

    __slots__ = ("copies", "kept", "match", "relabel")

    def __init__(self, match: Match, relabel: Relabel, *, at_home: bool) -> None:
        self.match = match
        self.relabel = relabel
        self.kept = match.setup.fixed_types if at_home else UNCHANGING
        self.copies: dict[int, Any] = {}

    def attributes(self, source: dict[str, Any]) -> dict[str, Any]:
        copied, kept = dict(source), self.kept
        for name, value in source.items():
            if type(value) not in kept:
                try:
                    copied[name] = self.copy(value)
                except Unsupported as error:
                    raise Unsupported(error.value, name) from None
        return copied

    def copy(self, value: Any) -> Any:
        kind = type(value)
        if kind in self.kept:
            return value
        if kind is Zone:
            return self.match.zones[value._index]
        if (twin := self.copies.get(id(value))) is not None:
            return twin
        if kind is list:
            return self._fill(value, twin := value.copy(), twin)
        if isinstance(value, Board):
            return self._fill(value, value._holding(parts := value._contents.copy()), parts)
        if isinstance(value, Card):
            return self.relabel.get(value, value)
        if isinstance(value, Player):
            return self.match.players[value.seat]
        if kind is Supply:
            return self.match.supplies[value._index]
        if isinstance(value, tuple):
            return self.copies.setdefault(id(value), rebuild(value, self.copy))
        return self._copy_other(value, kind)

    # Each copy is noted before it is filled, so that values may refer to each other.

    def _fill(self, value: Any, twin: Any, parts: list[Any]) -> Any:
        self.copies[id(value)] = twin
        if not (kept := self.kept).issuperset(map(type, parts)):
            parts[:] = [part if type(part) in kept else self.copy(part) for part in parts]
        return twin

    def _copy_other(self, value: Any, kind: type) -> Any:
        copy, kept = self.copy, self.kept
        twin: Any
        if kind in (dict, Counter, defaultdict):
            twin = self.copies[id(value)] = value.copy()
            twin.clear()
            for name, part in value.items():
                twin[copy(name)] = part if type(part) in kept else copy(part)
        elif isinstance(value, Enum):
            twin = value
        elif (names := field_names(kind)) is not None:
            twin = self.copies[id(value)] = object.__new__(kind)
            for name in getattr(value, "__dict__", names):
                object.__setattr__(twin, name, copy(getattr(value, name)))
        else:
            raise Unsupported(value)
        return twin


class Snapshot(NamedTuple):
    """All that outlives a step. It can be restored many times, into any match of its setup."""

    seated: tuple[Player, ...]
    game: dict[str, Any]
    players: list[dict[str, Any]]
    zones: list[tuple[Zone[Any], list[Card]]]
    supplies: list[tuple[Supply, int]]
    known: Knowledge | None
    minted: Minted
    shortages: dict[str, Shortage]
    milestones: Mapping[str, int]
    upcoming: Step | None
    counters: tuple[int, int, int, int]
    clock: Clock


def take_snapshot(match: Match) -> Snapshot:
    copier = Copier(match, {}, at_home=True)
    return Snapshot(
        match.players,
        copier.attributes(vars(match.game)),
        [copier.attributes(vars(player)) for player in match.players],
        [(zone, zone[:]) for zone in match.zones],
        [(supply, supply.left) for supply in match.supplies],
        None if match.known is None else dict(match.known),
        match.minted,
        match.shortages.copy(),
        match.milestones,
        match.upcoming and copier.copy(match.upcoming),
        (match.mover, match.turns, match.steps, match.decisions),
        match.clock.copy(),
    )


def restore(match: Match, snapshot: Snapshot, relabel: Relabel | None = None) -> None:
    """Put `match` in the snapshot's position, with each card in `relabel` swapped for another."""
    relabel = match.relabel = relabel or {}
    if match.zones or match.supplies or snapshot.zones or snapshot.supplies:
        _restore_components(match, snapshot, relabel)
    copier = Copier(match, relabel, at_home=snapshot.seated == match.players)
    match.game.__dict__ = copier.attributes(snapshot.game)
    for player in match.players:
        player.__dict__ = copier.attributes(snapshot.players[player.seat])
    if match.known is not None:
        known = snapshot.known or {}
        match.known.clear()
        match.known.update(
            {relabel.get(card, card): seats for card, seats in known.items()} if relabel else known
        )
    match.minted = snapshot.minted
    match.shortages = snapshot.shortages.copy()
    match.milestones = snapshot.milestones
    match.upcoming = snapshot.upcoming and copier.copy(snapshot.upcoming)
    match.mover, match.turns, match.steps, match.decisions = snapshot.counters
    match.clock = snapshot.clock.copy()
    match.outcome = None


def _restore_components(match: Match, snapshot: Snapshot, relabel: Relabel) -> None:
    zones, supplies = match.zones, match.supplies
    del zones[len(snapshot.zones) :], supplies[len(snapshot.supplies) :]
    for index, (model, cards) in enumerate(snapshot.zones):
        if index == len(zones):
            zones.append(Zone(match, model.name, "everyone", None))
        zone = zones[index]
        if zone is not model:
            zone.name, zone.seen_by, zone._viewers = model.name, model.seen_by, model._viewers
            zone.owner = None if model.owner is None else match.players[model.owner.seat]
        list.__init__(zone, map(relabel.get, cards, cards) if relabel else cards)
    for index, (stock, left) in enumerate(snapshot.supplies):
        if index == len(supplies):
            supplies.append(Supply(match, stock.name, stock.size))
        supply = supplies[index]
        supply.name, supply.size, supply.left = stock.name, stock.size, left


def public_attributes(match: Match) -> list[dict[str, Any]]:
    """The game's attributes without its stats, then each player's."""
    stats = match.setup.stats
    game = {name: value for name, value in vars(match.game).items() if name not in stats}
    return [game, *map(vars, match.players)]


def position_key(match: Match) -> Hashable:
    """Equal for two matches, between steps, from which the same things can happen."""
    return (
        tuple(key(sorted(holder.items())) for holder in public_attributes(match)),
        tuple(map(tuple, match.zones)),
        tuple(supply.left for supply in match.supplies),
        key(match.upcoming),
        match.mover if match.setup.rules._turn_takes_player else None,
        (match.turns, match.clock.now) if match.reads_time else None,
    )
