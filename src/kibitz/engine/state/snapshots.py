"""Snapshots of a state between two steps, and the key of a position."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from kibitz.engine.components.card_states import CardStates
from kibitz.engine.components.cards import Card, Minted, identity
from kibitz.engine.components.history import SavedHistory
from kibitz.engine.components.memory import MemoryEvent, Relabelled
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.values import Copier, key
from kibitz.engine.components.walker import UNCHANGING
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.clock import Clock
from kibitz.engine.state.state import GameState, Relabel, Shortage, Step


class Snapshot(NamedTuple):
    """All that outlives a step. It can be restored many times, into any state of its setup."""

    seated: tuple[Player, ...]
    game: dict[str, Any]
    players: list[dict[str, Any]]
    zones: list[tuple[Zone[Any], list[Card]]]
    supplies: list[tuple[Supply, int]]
    known: dict[Card, int]
    history: SavedHistory
    events: list[MemoryEvent]
    minted: Minted
    shortages: dict[str, Shortage]
    milestones: Mapping[str, int]
    upcoming: Step | None
    counters: tuple[int, int, int, int]
    clock: Clock
    card_states: CardStates | None  # None unless the state is tended.

    @property
    def decisions(self) -> int:
        return self.counters[3]


def take_snapshot(state: GameState) -> Snapshot:
    copier, known = Copier(state, {}, state.setup.fixed_types), state.knowledge
    return Snapshot(
        state.players,
        copier.attributes(vars(state.game)),
        [copier.attributes(vars(player)) for player in state.players],
        [(zone, zone[:]) for zone in state.zones],
        [(supply, supply.left) for supply in state.supplies],
        known.copy(),
        known.history.save(),
        known.memory.events[:] if known.memory else [],
        state.minted,
        state.shortages.copy(),
        state.milestones,
        state.upcoming and copier.copy(state.upcoming),
        (state.mover, state.turns, state.steps, state.decisions),
        state.clock.copy(),
        copier.copy(state.card_states) if state.is_tended else None,
    )


def restore(state: GameState, snapshot: Snapshot, relabel: Relabel | None = None) -> None:
    """Put `state` in the snapshot's position, with each card in `relabel` swapped for another."""
    relabel = state.relabel = relabel or {}
    if state.zones or state.supplies or snapshot.zones or snapshot.supplies:
        _restore_fixtures(state, snapshot, relabel)
    is_at_home = snapshot.seated == state.players
    copier = Copier(state, relabel, state.setup.fixed_types if is_at_home else UNCHANGING)
    state.game.__dict__ = copier.attributes(snapshot.game)
    for player in state.players:
        player.__dict__ = copier.attributes(snapshot.players[player.seat])
    if (known := state.known) is not None:
        masks = snapshot.known
        known.clear()
        known.update(zip(map(relabel.get, masks, masks), masks.values(), strict=True))
        known.history.load(snapshot.history)
        if known.memory:
            known.memory.events[:] = snapshot.events
            if relabel:
                known.memory.note(Relabelled(relabel))
    if state.is_tended or snapshot.card_states is not None:
        state.is_tended, state.play_areas = snapshot.card_states is not None, {}
        state.card_states = copier.copy(snapshot.card_states) if snapshot.card_states else {}
    state.minted = snapshot.minted
    state.shortages = snapshot.shortages.copy()
    state.milestones = snapshot.milestones
    state.upcoming = snapshot.upcoming and copier.copy(snapshot.upcoming)
    state.mover, state.turns, state.steps, state.decisions = snapshot.counters
    state.clock = snapshot.clock.copy()
    state.outcome = None


def _restore_fixtures(state: Any, snapshot: Snapshot, relabel: Relabel) -> None:
    zones, supplies = state.zones, state.supplies
    del zones[len(snapshot.zones) :], supplies[len(snapshot.supplies) :]
    for index, (model, cards) in enumerate(snapshot.zones):
        if index == len(zones):
            zones.append(Zone(state, model.name, "everyone", None))
        zone = zones[index]
        if zone is not model:
            zone.name, zone.seen_by, zone._viewers = model.name, model.seen_by, model._viewers
            zone._rules = model._rules
            zone.owner = None if model.owner is None else state.players[model.owner.seat]
        list.__init__(zone, map(relabel.get, cards, cards) if relabel else cards)
    for index, (stock, left) in enumerate(snapshot.supplies):
        if index == len(supplies):
            supplies.append(Supply(state, stock.name, stock.size))
        supply = supplies[index]
        supply.name, supply.size, supply.left = stock.name, stock.size, left


def position_key(state: GameState, with_time: bool = False) -> Hashable:
    """Equal for two states, between steps, from which the same things can happen."""
    return (
        tuple(key(sorted(holder.items())) for holder in state.attributes()),
        tuple(map(tuple, state.zones)),
        tuple(supply.left for supply in state.supplies),
        key(states_in_order(state)) if state.card_states else None,
        key(state.upcoming),
        state.mover if state.game._turn_takes_player else None,
        (state.turns, state.clock.now) if with_time or state.reads_time else None,
    )


def states_in_order(state: GameState) -> list[Any]:
    cards = sorted(state.card_states, key=identity)
    return [(card, sorted(state.card_states[card].items())) for card in cards]
