"""The tokens and dice that a game seems to need, when its look lists no parts."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from math import ceil
from typing import Any

from kibitz.art.choices import named_token, token_of
from kibitz.art.data import MOST_SLICES
from kibitz.art.placing import BoardLayout, label_of, plans_of, shown_states, things_on
from kibitz.engine.boards.tiles import TileMap
from kibitz.engine.components.cards import Card, Hidden
from kibitz.engine.components.players import Player
from kibitz.engine.components.resources import Resources
from kibitz.engine.observation.observation import Observation
from kibitz.engine.state.log import words
from kibitz.kit import Look, Part, Piece, Spinner, Token

COUNTER = Token(colour="wood")  # A number on a space is a heap of these.


def plans_in(seen: Observation, look: Look) -> list[BoardLayout]:
    return plans_of(shown_states(seen, look)[0], look, seen.game)


def boards_in(seen: Observation, look: Look) -> list[BoardLayout]:
    """The maps that are played on at a real table."""
    return [plan for plan in plans_in(seen, look) if not plan.map.screen_only]


def standing(
    seen: Observation, plan: BoardLayout, look: Look
) -> Iterator[tuple[Hashable, Token, str, Any]]:
    """Each token on a board: its space, its picture, its name, and what it stands for."""
    for space, thing in things_on(plan, seen, shown_states(seen, look), look):
        if space not in plan.tiles or isinstance(thing, Card | Hidden):
            continue
        if isinstance(thing, Piece):
            yield space, thing.token, str(thing.name), thing
        else:
            yield space, token_of(thing, words(thing), look), words(thing), thing


def pieces_out(seen: Observation, look: Look) -> Iterator[tuple[Token, str, int]]:
    """Those on boards, with names and counts. Players who fill a board get their share of it."""
    for plan in plans_in(seen, look):
        board = getattr(seen.game, plan.name, None)
        if plan.map.screen_only and not isinstance(board, TileMap):
            continue
        pieces = list(standing(seen, plan, look))
        seats = Counter(thing for *_, thing in pieces if isinstance(thing, Player))
        heaped = sum(thing for *_, thing in pieces if type(thing) is int and thing > 0)
        if heaped:
            yield COUNTER, "counters", heaped
        for _, picture, name, thing in pieces:
            if type(thing) is not int and not isinstance(thing, Player):
                yield picture, name, 1
        share = max(seats.values(), default=0)
        if share > 1 and not getattr(board, "_standing", None):
            share = max(share, ceil(len(plan.tiles) / len(seen.players)))
        for player in seats:
            yield (
                token_of(player, "", look),
                f"{player}'s {'pieces' if share > 1 else 'piece'}",
                share,
            )


def heaps_out(seen: Observation, look: Look) -> Iterator[tuple[Token, str, int]]:
    """Those that the game and its players hold, with names and counts."""
    for state in shown_states(seen, look):
        for name, value in state.items():
            if isinstance(value, Resources):
                yield from (_heap(kind, count, look) for kind, count in value.items() if count)
                continue
            if type(value) is int and name not in look.meters:
                heap = {name: value}
            elif isinstance(value, list | dict) and all(isinstance(word, str) for word in value):
                heap = value if isinstance(value, dict) else Counter(value)
            else:
                continue
            for word, count in heap.items():
                if type(count) is int and count > 0 and (token := named_token(word, look)):
                    label = label_of(word, look)
                    yield token, f"{label} chips" if word == token.colour else label, count
    for card in seen.cards_with_states():
        for name, value in seen.state_of(card).items():
            if isinstance(value, Player):
                yield token_of(value, "", look), f"{value}'s pieces", 1
            elif type(value) in (int, bool) and value > 0 and card._states[name].shown == "badge":
                yield _heap(name, int(value), look)


def _heap(name: str, count: int, look: Look) -> tuple[Token, str, int]:
    return token_of(name, name, look), label_of(name, look), count


def dice_parts(dice: Mapping[int, int]) -> list[Part]:
    """Any home has a coin and a plain die. A spinner stands in for a lone die of another kind."""
    parts = []
    for sides, count in dice.items():
        if count > 1:
            parts.append(Part(f"{sides}-sided dice", count))
        elif sides in (2, 6) or sides > MOST_SLICES:
            parts.append(Part("coin" if sides == 2 else f"{sides}-sided die"))
        else:
            spinner = Spinner([str(face + 1) for face in range(sides)])
            parts.append(Part(f"spinner, or {sides}-sided die", 1, spinner))
    return parts
