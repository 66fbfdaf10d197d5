"""Cards that belong in the box, though no sample game brought them in."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import Card, printing_of
from kibitz.engine.components.declarations import Setting
from kibitz.engine.rules.setups import Setup, configure, editions_of, options_of, player_range
from kibitz.folder.loading import GameFolder
from kibitz.folder.mentions import tree_of

_DEEPEST = 2  # A list of cards, or a dict of such lists.


def added_by_name(folder: GameFolder) -> Iterator[tuple[str, Card]]:
    """Each card under a name that the rules pass to a zone's `add`, with that zone's name."""
    for module in folder.rule_modules:
        names = vars(folder.modules[module])
        for call in ast.walk(tree_of(folder, module)):
            match call:
                case ast.Call(ast.Attribute(zone, "add"), [given, *_]):
                    deck = getattr(zone, "attr", getattr(zone, "id", "deck")).replace("_", " ")
                    for node in ast.walk(given):
                        if isinstance(node, ast.Name):
                            yield from ((deck, card) for card in _cards_in(names.get(node.id)))


def _cards_in(value: object, depth: int = 0) -> Iterator[Card]:
    if isinstance(value, Card):
        yield value
    elif isinstance(value, list | tuple | dict) and depth < _DEEPEST:
        for part in value.values() if isinstance(value, dict) else value:
            yield from _cards_in(part, depth + 1)


def candidates(folder: GameFolder, decks: dict[str, str]) -> dict[str, tuple[str, Card]]:
    """By printing, with a deck. `decks` has the deck of each printing that was seen.

    A sheet that has no card in the game, and is never added to a zone, is only a table of figures.
    """
    sheets = {
        folder.entries[seen].table: deck for seen, deck in decks.items() if seen in folder.entries
    }
    found = {printing_of(card): (deck, card) for deck, card in added_by_name(folder)}
    for card in folder.cards:
        entry = folder.entries.get(printing_of(card))
        if entry and entry.table in sheets:
            found[printing_of(card)] = sheets[entry.table], card
    return {printing: pair for printing, pair in found.items() if printing not in decks}


def other_setups(setup: Setup) -> Iterator[Setup]:
    """Those that differ from it in one way. A card that one of them deals is that one's."""
    rules, players, edition, options = setup.rules, setup.players, setup.edition, setup.options
    low, high = player_range(rules)
    changes: list[tuple[int, str, dict[str, Setting]]]
    changes = [(players, other, {}) for other in editions_of(rules)]
    changes += [(count, edition, options) for count in range(low, high + 1) if count != players]
    for name, option in options_of(rules).items():
        values = [*(option.among or ()), option.default, *(option.between or ())[:1]]
        if isinstance(value := options[name], bool):
            values.append(not value)
        elif not isinstance(value, str):
            values.append(value + 1)
        changes += [(players, edition, options | {name: each}) for each in dict.fromkeys(values)]
    for change in changes:
        with suppress(BadInput):
            if (other := configure(rules, *change)) != setup and other.rules is rules:
                yield other
