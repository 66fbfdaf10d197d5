"""A game that already runs on a design's cards, so that only the turn is left to write."""

import json
import keyword
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import tomlkit

from kibitz.engine.components.cards import Card
from kibitz.engine.rules.game import Game
from kibitz.folder.catalogue import RULEBOOK, RULES_FILE
from kibitz.folder.designs.decks import BACK, Deck, decks_in, splitting_column
from kibitz.folder.designs.files import widget_files
from kibitz.folder.designs.settings import SETTINGS_FILE, settings_file, text_in
from kibitz.folder.game_files import files_of
from kibitz.sheets import cells
from kibitz.sheets.cards import CardsRead
from kibitz.sheets.counts import count_column
from kibitz.sheets.headings import NAME, heading
from kibitz.sheets.readers import Column
from kibitz.sheets.tables import Table
from kibitz.starters.folders import TEMPLATES
from kibitz.starters.names import PLACEHOLDER_CLASS

_SKELETON = TEMPLATES.parent / "skeleton"
_TAKEN = {"hand", "played", "discard", "player", "players", "setup", "turn", "title", "hand_size"}
_TAKEN |= {*dir(Card), "Card", "Game", "Player", "Holder", PLACEHOLDER_CLASS}
_TYPES = {bool: "bool = False", str: 'str = ""', int | None: "int = 0", float | None: "float = 0.0"}


def files_from(source: Path, data: Path) -> dict[str, bytes]:
    """The design's own files are copied as they are, but for its settings."""
    decks = decks_in(source, CardsRead())
    files = {n: each for n, each in files_of(source, data).items() if n not in widget_files()}
    files.pop(settings_file(source).name, None)
    if settings := _settings(source, decks):
        files[SETTINGS_FILE] = settings.encode()
    files.setdefault(RULEBOOK, (_SKELETON / RULEBOOK).read_bytes())
    return files | {RULES_FILE: _rules(decks).encode()}


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _identifier(words: str, taken: set[str], otherwise: str) -> str:
    """It is added to those that are `taken`."""
    name = "".join(sign for sign in words if f"_{sign}".isidentifier()).strip("_")
    name = name if name.isidentifier() else f"{otherwise}_{name}".strip("_")
    while name in taken or keyword.iskeyword(name):
        name += "_"
    taken.add(name)
    return name


def _rules(decks: list[Deck]) -> str:
    taken = _TAKEN | {*dir(Game)}
    classes, constants, zones, fills = list[str](), list[str](), dict[str, str](), list[str]()
    for table in dict.fromkeys(deck.table for deck in decks):
        parts = [deck for deck in decks if deck.table is table]
        word = heading(parts[0].name if len(parts) == 1 else table.path.stem)
        kind = _identifier(
            word.title().replace("_", "").removesuffix("s").removesuffix("Card") + "Card"
            if word not in ("card", "cards")
            else "MyCard",
            taken,
            "My",
        )
        everything = _identifier(word.upper(), taken, "CARDS")
        attributes = dict(_attributes(table))
        body = [f"    {name}: {hint}" for name, hint in attributes.values()] or ["    pass"]
        classes.append("\n".join([f"class {kind}(Card):", *body]))
        tab = f", sheet={_quoted(parts[0].tab)}" if parts[0].tab else ""
        constants.append(f"{everything} = read_cards({_quoted(table.path.name)}, {kind}{tab})")
        for deck in parts:
            if deck.name not in zones:
                zones[deck.name] = _identifier(
                    heading(deck.name) if decks[1:] else "deck", taken, "deck"
                )
            cards = everything
            if len(parts) > 1:
                name = attributes[str(splitting_column(table))][0]
                values = [*map(_quoted, deck.cells)]
                test = f"== {values[0]}" if len(values) == 1 else f"in ({', '.join(values)})"
                cards = f"[card for card in {everything} if card.{name} {test}]"
            fills.append(f"        self.{zones[deck.name]}.add({cards}, back={_quoted(deck.name)})")
    main = zones[max(decks, key=lambda deck: len(deck.cards)).name]
    blanks = {
        "CLASSES": "\n\n\n".join(classes),
        "CONSTANTS": "\n".join(constants),
        "ZONES": "\n".join(f'    {name} = zone(seen_by="nobody")' for name in zones.values()),
        "FILLS": "\n".join(
            [*fills, *(f"        self.{name}.shuffle()" for name in zones.values())]
        ),
        "MAIN": main,
    }
    skeleton = (_SKELETON / "rules.txt").read_text(encoding="utf-8")
    return re.sub(r"<(\w+)>", lambda blank: blanks[blank[1]], skeleton)


def _attributes(table: Table) -> Iterator[tuple[str, tuple[str, str]]]:
    """By column, a name and a type that takes every cell. One that has no such name is left out."""
    count, taken = count_column(replace(table, notices=[]), lambda _: False), {*dir(Card)}
    for column in table.columns:
        if column in (table.name_column, NAME, count) or any(
            column in r.spoilt for r in table.rows
        ):
            continue
        name = _identifier(column, taken, "") if column.isidentifier() else ""
        if heading(name) != column:
            continue
        texts = {row.cells[column] for row in table.rows}
        guess = cells.guess_type([text for text in texts if not cells.is_empty(text)])
        reader = Column(table, column, guess, has_default=True)
        is_text = column == splitting_column(table) or not all(map(reader.accepts, table.rows))
        yield column, (name, _TYPES[str if is_text else guess])


def _settings(source: Path, decks: list[Deck]) -> str:
    """With what a design takes for granted, and a game must be told."""
    document = tomlkit.parse(text_in(settings_file(source)))
    columns = {
        c for deck in decks for c in (splitting_column(deck.table), BACK) if c in deck.table.labels
    }
    if columns:
        hidden = document.setdefault("columns", {}).get("hide", [])
        document["columns"]["hide"] = [
            *([hidden] if isinstance(hidden, str) else hidden),
            *sorted(map(str, columns)),
        ]
    for deck in (deck for deck in decks if deck.back):
        own = document.setdefault("decks", {}).setdefault(deck.name, {})
        own.setdefault("back_picture", deck.back)
    return tomlkit.dumps(document)
