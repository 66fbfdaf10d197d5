"""The zones that look after themselves, the resources and the bank, as one setup has them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.engine.base.wording import no_such
from kibitz.engine.components.declarations import Setting
from kibitz.engine.components.resources import Kinds, Resources
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.zone_rules import PLAIN, ZonePlan, ZoneRules
from kibitz.engine.rules.referee import Referee

Declared = Mapping[str, Any]


class Purse(NamedTuple):
    """A declared attribute that holds resources."""

    name: str
    first: Resources
    kinds: Kinds
    is_screened: bool


class Equipment(NamedTuple):
    """`zone_rules` is for each declared zone in order, and is empty if none has any.

    `bank` has the size of each limited kind of resource, and how many the holders start with.
    """

    zone_rules: list[ZoneRules]
    shared: list[Purse]
    each_players: list[Purse]
    bank: dict[str, tuple[int, int]]

    @property
    def screened(self) -> list[str]:
        return [purse.name for purse in self.each_players if purse.is_screened]

    def give_to(self, match: Referee, game: Any) -> None:
        for name, (size, taken) in self.bank.items():
            match.supplies.append(supply := Supply(match, name, size))
            supply.left -= taken
        for name, first, kinds, _ in self.shared:
            setattr(game, name, first._twin(kinds, match))
        for player in game.players:
            for name, first, kinds, is_screened in self.each_players:
                setattr(player, name, own := first._twin(kinds, match))
                if is_screened:
                    own._screen, own._counted = player.seat, dict(own)
        if self.zone_rules:
            match.is_tended = True
            for zone, rules in zip(match.zones, self.zone_rules, strict=True):
                zone._rules = rules
                if zone.seen_by == "team" and zone.owner:
                    zone._viewers = 1 << zone.owner.seat


def equipment_for(
    game: Declared, player: Declared, players: int, options: Mapping[str, Setting]
) -> Equipment | None:
    plans = [value for value in (*game.values(), *player.values()) if isinstance(value, ZonePlan)]
    is_tended = not all(plan.is_plain for plan in plans)
    shared, own = (_of_type(declared, Resources) for declared in (game, player))
    if not (is_tended or shared or own):
        return None
    bank = _bank(shared, own, players, options)
    return Equipment(
        _zone_rules(game, player, players, options) if is_tended else [],
        [_purse(name, first, [*bank], options, is_players=False) for name, first in shared.items()],
        [_purse(name, first, [*bank], options, is_players=True) for name, first in own.items()],
        bank,
    )


def _of_type(declared: Declared, kind: type) -> dict[str, Any]:
    return {name: value for name, value in declared.items() if isinstance(value, kind)}


def _number(given: object, options: Mapping[str, Setting], attribute: str) -> int:
    if isinstance(given, str) and given not in options:
        raise RulesError(
            f"For `{attribute}`, {no_such('option', given, options)}", attribute=attribute
        )
    number = options[given] if isinstance(given, str) else given
    if type(number) is not int or number < 0:
        raise RulesError(
            f"A limit of `{attribute}` is a whole number from 0, or an option's name in quotes.",
            attribute=attribute,
        )
    return number


def _bank(
    shared: Declared, own: Declared, players: int, options: Mapping[str, Setting]
) -> dict[str, tuple[int, int]]:
    """There is one for the game, whichever of its holdings says how large it is."""
    sizes = {
        kind: _number(size, options, name)
        for name, first in (*shared.items(), *own.items())
        for kind, size in (first._declared.bank if first._declared else {}).items()
    }
    bank = {}
    for kind, size in sizes.items():
        taken = sum(first.get(kind, 0) for first in (*shared.values(), *[*own.values()] * players))
        if taken > size:
            raise BadInput(
                f"The bank has {size} {kind}, and the game starts with {taken} out of it."
            )
        bank[kind] = size, taken
    return bank


def _purse(
    name: str, first: Resources, bank: list[str], options: Mapping[str, Setting], is_players: bool
) -> Purse:
    caps, _, is_screened = first._declared or ({}, {}, False)
    if is_screened and not is_players:
        raise RulesError(f"`{name}` has no owner: declare it on a Player.", attribute=name)
    most = {kind: _number(cap, options, name) for kind, cap in caps.items()}
    supplies = {kind: bank.index(kind) for kind in first if kind in bank}
    return Purse(name, first, Kinds(first, most, supplies), is_screened)


def _zone_rules(
    game: Declared, player: Declared, players: int, options: Mapping[str, Setting]
) -> list[ZoneRules]:
    shared, own = _of_type(game, ZonePlan), _of_type(player, ZonePlan)
    places = {name: at for at, name in enumerate(shared)}
    for name in (name for name, plan in shared.items() if plan.seen_by == "team"):
        raise RulesError(
            f"`{name}` belongs to no team. Declare it on a Player, or make it in setup: "
            f'self.new_zone("{name}", "team", "north").',
            attribute=name,
        )
    rules = [_resolved(name, plan, places, options) for name, plan in shared.items()]
    for _ in range(players):
        theirs = places | {name: len(rules) + at for at, name in enumerate(own)}
        rules += [_resolved(name, plan, theirs, options) for name, plan in own.items()]
    return rules


def _resolved(
    name: str, plan: ZonePlan, places: Mapping[str, int], options: Mapping[str, Setting]
) -> ZoneRules:
    def place(other: str | None) -> int | None:
        if other is None:
            return None
        if (wanted := other.replace(" ", "_")) not in (others := [n for n in places if n != name]):
            raise RulesError(
                f"For `{name}`, {no_such('other zone', other, others)}", attribute=name
            )
        return places[wanted]

    size = None if plan.size is None else _number(plan.size, options, name)
    others = place(plan.reshuffle), place(plan.refill), place(plan.overflow)
    rules = ZoneRules(*others, size, plan.in_play)
    return PLAIN if rules == PLAIN else rules
