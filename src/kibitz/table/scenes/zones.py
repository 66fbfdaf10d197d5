"""Zones as fans, piles and rows."""

import re
from collections.abc import Collection
from typing import Any

from kibitz.engine.components.cards import Card, Hidden, back_of
from kibitz.engine.components.knowledge import EVERYONE
from kibitz.engine.components.zones import Zone
from kibitz.engine.observation.json_view import visible_cards
from kibitz.kit import Die
from kibitz.table.scenes.context import Data, SceneContext

LONGEST_ROW = 16
MOST_SHOWN = 150
_HEAPS = ("pile", "discard", "discards")
_BACK_OF_A_DIE = re.compile(r"die \d+")


def zone_scene(sight: SceneContext, zone: Zone[Any], wanted: Collection[Card]) -> Data:
    """A pile is spread out when a card under its top is one of the `wanted` options."""
    name, style = f"z{zone._index}", _style(sight, zone)
    sight.targets[zone] = name
    is_open = zone.seen_by == "everyone"
    if style == "pile" and wanted and any(card in wanted for card in zone[:-1]):
        style = "row"
    cards: list[tuple[Card | None, Card | Hidden]]
    if style == "pile" and not is_open:
        # Cards that everyone saw go under face down are not on show.
        is_gathered = zone.seen_by == "nobody" and len(zone) > 1
        is_gathered = is_gathered and all(sight.known[card] == EVERYONE for card in zone[-2:])
        cards = [(c, Hidden(back_of(c)) if is_gathered else sight.card(c)) for c in zone[-1:]]
    else:
        cards = _pairs(sight, zone, wanted)
    if style == "fan" and any(type(seen) is not Hidden for _, seen in cards):
        cards.sort(key=lambda pair: sight.gallery.place_in_hand(pair[1]))
        if order := sight.look.order:
            cards.sort(key=lambda pair: (1, order(pair[1])) if isinstance(pair[1], Card) else (0,))
    shown: list[Data] = []
    copies: dict[str, int] = {}
    for card, seen in cards[-MOST_SHOWN:]:
        picture, words = sight.gallery.card(seen)
        copy = copies[picture] = copies.get(picture, 0) + 1
        shown.append({"id": f"{name}:{picture}:{copy}", "picture": picture, "words": words})
        if isinstance(seen, Die):
            shown[-1]["pips"] = seen.pips
        elif isinstance(seen, Hidden) and _BACK_OF_A_DIE.fullmatch(seen.back):
            shown[-1] |= {"pips": 0, "words": "a hidden die"}
        if card is not None:
            sight.targets[card] = shown[-1]["id"]
            is_shown = sight.known[card] == EVERYONE and zone.seen_by != "nobody"
            if seen is card and not is_shown and not zone._viewers & sight.seat_mask:
                shown[-1]["remembered"] = True
    label = sight.label(zone.name)
    return {
        "id": name,
        "name": zone.name,
        "label": label,
        "style": style,
        "count": len(zone),
        "cards": shown,
    }


def _style(sight: SceneContext, zone: Zone[Any]) -> str:
    hints = sight.look.zones
    if hinted := hints.get(zone.name.replace(" ", "_"), hints.get(zone.name)):
        return hinted
    if zone.seen_by == "owner" or zone.name == "hand":
        return "fan"
    is_heap = zone.name.endswith(_HEAPS) or (zone.owner is None and len(zone) > LONGEST_ROW)
    return "row" if zone.seen_by == "everyone" and not is_heap else "pile"


def _pairs(
    sight: SceneContext, zone: Zone[Any], wanted: Collection[Card]
) -> list[tuple[Card | None, Card | Hidden]]:
    """Each card as it shows. Hidden options take the first places among the backs like theirs."""
    visible = visible_cards(sight.match, zone, sight.seat_mask)
    blind = [card for card in wanted if card in zone and card not in visible]
    pairs: list[tuple[Card | None, Card | Hidden]] = []
    for seen in visible:
        if isinstance(seen, Card):
            pairs.append((seen, seen))
        elif not blind:
            pairs.append((None, seen))
        else:
            alike = next((card for card in blind if back_of(card) == seen.back), None)
            pairs.append((alike, seen))
            if alike is not None:
                blind.remove(alike)
    return pairs
