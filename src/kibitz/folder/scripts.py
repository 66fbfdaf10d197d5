"""Checking a game's prices and effects against its rules, as it is loaded."""

from collections.abc import Iterable
from dataclasses import replace
from types import ModuleType

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.watchdog import pulse
from kibitz.engine.base.wording import spelt_as
from kibitz.engine.boards.tiles import Edges, TileCard
from kibitz.engine.components.cards import Card
from kibitz.engine.components.notation import Miswritten, Notation
from kibitz.engine.components.prices import Price
from kibitz.engine.components.resources import Resources
from kibitz.engine.components.walker import everything_in
from kibitz.engine.effects.effects import Effect
from kibitz.engine.rules.setups import Rules
from kibitz.kit.goods import token_of_a_resource
from kibitz.kit.looks import Look
from kibitz.kit.pictures import Token
from kibitz.sheets.cards import CardsRead
from kibitz.sheets.headings import heading


def cards_in(modules: Iterable[ModuleType], read: CardsRead) -> list[Card]:
    """Those of the sheets, and those that the rules' files make at their top."""
    values = [v for each in modules for name, v in vars(each).items() if name[:2] != "__"]
    made = [value for value in everything_in(values) if isinstance(value, Card)]
    return [*dict.fromkeys([*(entry.card for entry in read.entries.values()), *made])]


def check_scripts(rules: Rules, cards: list[Card], read: CardsRead) -> None:
    """A mistake names its cell."""
    (interpreter := rules._interpreter).meet(cards)
    entries = {entry.card._printing: entry for entry in read.entries.values()}
    for card in cards:
        pulse.beats += 1  # A long sheet is not a loop in the rules.
        for column in card._notations:
            cell: Notation = getattr(card, column)
            try:
                if isinstance(cell, Effect | Price):
                    interpreter.check(cell)
                elif isinstance(cell, Edges) and isinstance(card, TileCard):
                    _count_edges(cell, card)
            except Miswritten as error:
                if entry := entries.get(card._printing):
                    raise entry.table.refusal(entry.row, heading(column), str(error)) from None
                raise BadInput(f"In the {column} of the card {card.name}, {error}") from None


def _count_edges(edges: Edges, tile: TileCard) -> None:
    if len(edges.sides) not in (0, tile._sides):
        raise Miswritten(f"this tile has {tile._sides} sides, and {len(edges.sides)} edges.")


def with_usual_tokens(look: Look, rules: Rules, cards: list[Card]) -> Look:
    """Each resource and each card's state that has an icon, unless the look gives it one."""
    declared = rules._declared | rules._player_class._declared
    names = [kind for each in declared.values() if isinstance(each, Resources) for kind in each]
    if any(card._notations for card in cards):
        names += rules._interpreter.vocabulary.holdings
    usual = {name: token_of_a_resource(name) for name in names}
    for kind in dict.fromkeys(type(card) for card in cards):
        usual |= {name: Token(s.icon, shape="none") for name, s in kind._states.items() if s.icon}
    own = {name: look.tokens.get(spelt_as(name, look.tokens) or "") for name in usual}
    tokens = {name: token for name in usual if (token := own[name] or usual[name])}
    return replace(look, tokens=tokens | dict(look.tokens)) if tokens else look
