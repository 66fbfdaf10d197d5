"""Zones as fans, piles and rows."""

import re
from collections.abc import Collection, Mapping

from kibitz.engine.base.data import Json
from kibitz.engine.boards.tiles import TileCard
from kibitz.engine.components.cards import Card, Hidden, back_of
from kibitz.engine.components.zone_rules import HANDS
from kibitz.engine.observation.observation import Position
from kibitz.engine.observation.proxies import SeenZone
from kibitz.kit import Die
from kibitz.table.scenes.card_states import dressed
from kibitz.table.scenes.context import SceneContext

Pair = tuple[Card | Hidden | None, Card | Hidden]  # As an option names it, and as it shows.

LONGEST_ROW = 16
LONGEST_SHOWDOWN = 7
MOST_SHOWN = 150
_HEAPS = ("pile", "discard", "discards")
_BACK_OF_A_DIE = re.compile(r"die \d+")


def zone_scene(
    sight: SceneContext, zone: SeenZone, options: Mapping[Card | Hidden, Position]
) -> Json:
    """A pile is spread out when a card under its top is in one of the options."""
    name, style = f"z{zone._index}", _style(sight, zone)
    sight.targets[zone] = name
    is_open = zone.seen_by == "everyone"
    wanted = {card: at.is_top for card, at in options.items() if at.zone is zone}
    if style == "pile" and not all(wanted.values()):
        style = "row"
    cards = _pairs(zone, wanted)
    if style == "pile" and not is_open:
        # Cards that everyone saw go under face down are not on show.
        is_gathered = zone.seen_by == "nobody" and len(zone) > 1
        is_gathered = is_gathered and all(sight.seen.is_public(seen) for _, seen in cards[-2:])
        cards = [
            (next(iter(wanted), card), Hidden(back_of(seen)) if is_gathered else seen)
            for card, seen in cards[-1:]
        ]
    if style == "fan" and any(type(seen) is not Hidden for _, seen in cards):
        cards.sort(key=lambda pair: sight.gallery.place_in_hand(pair[1]))
        if order := sight.look.order:
            cards.sort(key=lambda pair: (1, order(pair[1])) if isinstance(pair[1], Card) else (0,))
    if sight.seen.cards_with_states():
        cards = _attachments_first(sight, cards)
    shown: list[Json] = []
    copies: dict[str, int] = {}
    for card, seen in cards[-MOST_SHOWN:]:
        picture, words = sight.gallery.card(seen)
        copy = copies[picture] = copies.get(picture, 0) + 1
        shown.append({"id": f"{name}:{picture}:{copy}", "picture": picture, "words": words})
        if isinstance(seen, Card):
            shown[-1] = dressed(sight, seen, shown[-1])
        if isinstance(seen, TileCard):
            shown[-1]["tile"] = True
        elif isinstance(seen, Die):
            shown[-1]["pips"] = seen.pips
        elif isinstance(seen, Hidden) and _BACK_OF_A_DIE.fullmatch(seen.back):
            shown[-1] |= {"pips": 0, "words": "a hidden die"}
        if card is not None:
            sight.targets[card] = shown[-1]["id"]
            is_shown = sight.seen.is_public(card) and zone.seen_by != "nobody"
            if isinstance(seen, Card) and not is_shown and not zone._is_in_sight:
                shown[-1]["remembered"] = True
    rules = zone._zone._rules
    label = sight.label(zone.name) + (f" ({rules.team})" if rules.team else "")
    is_face_down = bool(cards) and all(isinstance(seen, Hidden) for _, seen in cards)
    is_shown = style == "fan" and not zone._is_in_sight and 0 < len(cards) <= LONGEST_SHOWDOWN
    is_shown = is_shown and all(sight.seen.is_public(seen) for _, seen in cards)
    traits = {"in_play": rules.in_play, "face_down": is_face_down, "shown": is_shown}
    return {trait: True for trait, holds in traits.items() if holds} | {
        "id": name,
        "name": zone.name,
        "label": label,
        "style": style,
        "count": len(zone),
        "cards": shown,
    }


def _attachments_first(sight: SceneContext, cards: list[Pair]) -> list[Pair]:
    """Each lies just before the card that it is attached to, and so under it."""
    places = {seen: at for at, (_, seen) in enumerate(cards)}

    def place(pair: Pair) -> tuple[int, bool]:
        host = sight.seen.host_of(pair[1])
        return places.get(host or pair[1], places[pair[1]]), not host

    return sorted(cards, key=place)


def _style(sight: SceneContext, zone: SeenZone) -> str:
    hints = sight.look.zones
    if hinted := hints.get(zone.name.replace(" ", "_"), hints.get(zone.name)):
        return hinted
    if zone._zone._rules.in_play or (zone.seen_by == "team" and zone.owner is None):
        return "row"
    if zone.seen_by in HANDS or zone.name == "hand":
        return "fan"
    is_heap = zone.name.endswith(_HEAPS) or (zone.owner is None and len(zone) > LONGEST_ROW)
    return "row" if zone.seen_by == "everyone" and not is_heap else "pile"


def _pairs(zone: SeenZone, wanted: Collection[Card | Hidden]) -> list[Pair]:
    """Each card as it shows. Hidden options take the first places among the backs like theirs."""
    visible = list(zone)
    blind = [card for card in wanted if card not in visible]
    pairs: list[Pair] = []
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
