"""What makes the first impression: a game's name, its facts and a picture of it in play."""

from collections import Counter
from collections.abc import Hashable

from kibitz.art.colours import hex_of, ink_on
from kibitz.art.data import bounds
from kibitz.art.fonts import credits
from kibitz.engine.base.data import Json
from kibitz.engine.base.wording import count
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.setups import player_range
from kibitz.folder.contents import SAMPLE_TURNS, blaming_the_look, sample
from kibitz.folder.rulebook_checks import facts_in
from kibitz.kit import Token
from kibitz.press.boxes import PackedBox, Printed
from kibitz.press.pieces import boards_in, plans_in, standing
from kibitz.press.proofs import Proof
from kibitz.press.sizes import Size

COLOUR = "#1d5c48"
FAN, TOKENS_SHOWN = 5, 7


def heading_of(box: PackedBox, rulebook: str, proof: Proof) -> Json:
    folder, facts = box.folder, facts_in(rulebook)
    low, high = player_range(folder.rules)
    if folder.has_rules:
        facts["players"] = f"{low}\u2013{high} players" if low < high else count(low, "player")
    colour = hex_of(folder.look.felt or COLOUR)
    heading = {
        "title": folder.name,
        "summary": folder.summary if folder.has_rules else "",
        "icon": folder.look.icon,
        "facts": [facts[name] for name in ("players", "age", "time") if name in facts],
        "setup": box.edition_words,
        "colour": colour,
        "ink": ink_on(colour),
        "credits": credits(),
    }
    return proof.words(heading, "The game's title or summary")


def display_of(box: PackedBox, card_size: Size, proof: Proof) -> Json:
    tokens = [part for part in box.parts if isinstance(part.picture, Token)]
    return {
        "size": card_size,
        "cards": [proof.front(card) | {"proof": None} for card in _varied(box)],
        "board": _board_in_play(box, proof) if box.boards or box.folder.look.maps else None,
        "tokens": [
            proof.picture(part.picture, f'The token "{part.name}"')
            for part in tokens[:TOKENS_SHOWN]
            if part.picture
        ],
    }


def _varied(box: PackedBox) -> list[Printed]:
    """A few cards, each as unlike those before it as can be."""
    cards = [card for deck in box.decks for card in deck.cards]
    chosen: list[Printed] = []
    used = Counter[object]()

    def traits(card: Printed) -> list[object]:
        face = card.face
        return [face.colour, face.colour, face.icon, face.subtitle, face.corner, card.name]

    while cards and len(chosen) < FAN:
        card = min(reversed(cards), key=lambda card: sum(used[t] for t in traits(card) if t))
        used.update(traits(card))
        cards.remove(card)
        chosen.append(card)
    return chosen


def _board_in_play(box: PackedBox, proof: Proof) -> Json:
    """Part of the way into a game, with its pieces on it. A screen-only map will do for this."""
    look = box.folder.look
    *_, ended = sample(box.setup, 0)
    turn = min(ended.turns * 2 // 3, SAMPLE_TURNS // 3)
    match = next(match for match in sample(box.setup, 0) if match.turns >= turn)
    with blaming_the_look(box.folder, match):
        seen = observation_of(match, None)
        plan = (boards_in(seen, look) or box.boards or plans_in(seen, look))[0]
        found: dict[Hashable, Token] = {s: token for s, token, *_ in standing(seen, plan, look)}
    left, top, _, _ = bounds(plan.map)
    about, pieces = f"The board {plan.name!r}", []
    for space, token in found.items():
        tile = plan.tiles[space]
        x, y = tile.x + tile.width / 2 - left, tile.y + tile.height / 2 - top
        pieces.append((x, y, min(tile.width, tile.height, 1.2), proof.picture(token, about)))
    return {"map": proof.picture(plan.map, about), "pieces": pieces}
