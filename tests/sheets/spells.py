"""One small deck, and ways to save it and read it."""

import io
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from kibitz import Card, read_cards
from kibitz.engine.components.cards import columns_of
from kibitz.sheets.cards import noting_cards


class Spell(Card):
    cost: int
    school: Literal["fire", "ice"]
    odds: float = 1.0
    rare: bool = False


CLEAN = "name,cost,school,odds,rare,quantity\nÉclair,3,fire,0.5,yes,2\nFrost,1,ice,,,\n"
ROWS = [
    ["name", "cost", "school", "odds", "rare", "quantity"],
    ["Éclair", 3, "fire", 0.5, True, 2],
    ["Frost", 1, "ice"],
]
ECLAIR = {"name": "Éclair", "cost": 3, "school": "fire", "odds": 0.5, "rare": True}
FROST = {"name": "Frost", "cost": 1, "school": "ice", "odds": 1.0, "rare": False}
CARDS = [ECLAIR, ECLAIR, FROST]


def read(folder, content=None, kind=Spell, name="cards.csv", **how):
    if content is not None:
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [columns_of(card) for card in read_cards(str(folder / name), kind, **how)]


def notices(*arguments, **how):
    with noting_cards() as noted:
        read(*arguments, **how)
    return noted.notices


def workbook(rows=ROWS, change=None, xml=(), **cells):
    """`cells` are set by address, `change` gets the sheet, and `xml` pairs edit its saved text."""
    book = Workbook()
    book.active.title = "Spells"
    for row in rows:
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    if change:
        change(book.active)
    book.save(saved := io.BytesIO())
    with ZipFile(saved) as old, ZipFile(edited := io.BytesIO(), "w", ZIP_DEFLATED) as new:
        parts = {name: old.read(name).decode(errors="surrogateescape") for name in old.namelist()}
        for before, after in xml:
            (name,) = [name for name, text in parts.items() if before in text]
            parts[name] = parts[name].replace(before, after)
        for name, text in parts.items():
            new.writestr(name, text.encode(errors="surrogateescape"))
    return edited.getvalue()
