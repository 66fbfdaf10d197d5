"""What a card shows: the designer's choice, or a default read from its columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kibitz.art.colours import PALETTE, WILD, is_named, pick
from kibitz.art.designs import JOKER_SIGN, PATTERNS, SUIT_SIGNS, design_of, is_number, plain_signs
from kibitz.art.templates import TEMPLATE
from kibitz.engine.cards import Card, columns_of, face_of
from kibitz.engine.errors import BadInput
from kibitz.folder.loading import GameFolder
from kibitz.kit.colours import ColourCard
from kibitz.kit.decks import PlayingCard
from kibitz.kit.pictures import Face

Row = Mapping[str, str]

_HINTS = {"icon", "colour", "color", "text", "title", "subtitle", "corner", "pattern", "image"}
_NOT_VALUES = _HINTS | {"name", "quantity"}
_YES, _NO = {"yes", "true"}, {"no", "false"}
_LONGEST_VALUE = 24  # Anything longer is prose.
_COURTS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUIT_NAMES = {sign: suit for suit, sign in SUIT_SIGNS.items()}
_ACTION_SIGNS = {"skip": "⊘", "reverse": "⇄", "draw two": "+2", "wild": "W", "draw four": "+4"}
_COLOUR_MARKS = {
    "red": ("▲", "stripes"),
    "yellow": ("●", "dots"),
    "green": ("■", "checks"),
    "blue": ("◆", "waves"),
}


def face_for(card: Card, folder: GameFolder) -> Face:
    face = folder.look.face(card) if folder.look.face else None
    if face is None:
        face = default_face(card, folder)
    if not isinstance(face, Face):
        raise BadInput(f"look.py: `face` must return a Face, but gave {face!r} for {card.name}.")
    cells = _cells(card, folder)
    if (folder.path / TEMPLATE).is_file():
        face = replace(face, cells=face.cells or tuple(cells.items()))
    return replace(
        face,
        icon=face.icon or cells.get("icon", ""),
        text=face.text or cells.get("text", ""),
        image=face.image or cells.get("image", ""),
    )


def default_face(card: Card, folder: GameFolder) -> Face:
    if isinstance(card, PlayingCard):
        return _playing_face(card)
    if isinstance(card, ColourCard):
        return _colour_face(card)
    row = folder.rows.get(face_of(card), {})
    sheet = [other for other in folder.rows.values() if row and other.keys() == row.keys()]
    return _sheet_face(_cells(card, folder), sheet)


def _cells(card: Card, folder: GameFolder) -> Row:
    row = folder.rows.get(face_of(card), {})
    return {**row, **{column: _written(value) for column, value in columns_of(card).items()}}


def describe(face: Face) -> str:
    """The face in words, for those who cannot see it."""
    icon, corner, title = plain_signs(face.icon), str(face.corner), str(face.title)
    if design_of(face) == "playing" and icon in _SUIT_NAMES:
        name = f"{_COURTS.get(corner, corner)} of {_SUIT_NAMES[icon]}"
        return name if title in ("", corner + icon) else f"{title}, {name}"
    values = [(str(label), str(value)) for label, value in face.values]
    if not title:
        colour = face.colour if is_named(face.colour) else ""
        pips = f"{face.count} {icon}" if icon and face.count != 1 else icon
        title = " ".join(filter(None, (colour, corner, pips)))
    said = [*title.split(), *(value for _, value in values), *_ACTION_SIGNS.values()]
    parts = [title, face.subtitle, "" if corner in said else corner]
    parts += [f"{label} {value}".strip() for label, value in values]
    heading = ", ".join(str(part) for part in parts if part)
    return ". ".join(str(part) for part in (heading, face.text) if part) or "a blank card"


def _playing_face(card: PlayingCard) -> Face:
    if card.suit not in SUIT_SIGNS:
        return Face(title=card.name, icon=JOKER_SIGN, colour=card.colour or "purple")
    pips = int(card.rank) if card.rank.isdecimal() else 1
    return Face(card.name, SUIT_SIGNS[card.suit], card.colour, corner=card.rank, count=pips)


def _colour_face(card: ColourCard) -> Face:
    shape, pattern = _COLOUR_MARKS.get(card.colour, ("★", ""))
    corner = _ACTION_SIGNS.get(card.kind) or _written(card.number)
    return Face(card.name, shape, card.colour or WILD, corner=corner, pattern=pattern)


def _sheet_face(cells: Row, sheet: Sequence[Row]) -> Face:
    title = cells.get("title") or cells["name"]
    facts = {column: cell for column, cell in cells.items() if cell and column not in _NOT_VALUES}
    prose = [facts.pop(column) for column in list(facts) if len(facts[column]) > _LONGEST_VALUE]
    text = cells.get("text") or " ".join(prose)

    # Cards that nothing tells apart share their sheet's colour: a colour each would imply a rule.
    colour, pattern = pick(PALETTE, ",".join(sheet[0]) if sheet else title), ""
    if is_number(title):
        colour = "navy"
    subtitle = cells.get("subtitle", "")
    for column in facts:
        if facts[column] in (kinds := _categories(column, sheet)):
            kind = facts[column] if subtitle else facts.pop(column)
            place = kinds.index(kind)
            colour = kind if all(map(is_named, kinds)) else PALETTE[place % len(PALETTE)]
            pattern, subtitle = PATTERNS[place % len(PATTERNS)], subtitle or kind
            break
    if chosen := cells.get("colour") or cells.get("color"):
        colours = _distinct("colour" if "colour" in cells else "color", sheet)
        colour = chosen
        pattern = PATTERNS[colours.index(chosen) % len(PATTERNS)] if chosen in colours else ""

    values = tuple(
        (column.replace("_", " "), cell)
        for column, cell in facts.items()
        if _worth_showing(cell, title, explained=bool(text))
    )
    numbers = [cell for _, cell in values if is_number(cell)]
    if is_number(title):
        numbers = [title]
    return Face(
        title=title,
        icon=cells.get("icon", ""),
        colour=colour,
        text=text,
        subtitle=subtitle,
        corner=cells.get("corner") or (numbers[0] if len(numbers) == 1 else ""),
        pattern=cells.get("pattern") or pattern,
        values=values,
    )


def _worth_showing(cell: str, title: str, *, explained: bool) -> bool:
    if cell == title or (explained and (cell.lower() in _NO or re.fullmatch(r"0(\.0*)?", cell))):
        return False
    return not _is_word(cell) or not re.search(rf"\b{re.escape(cell)}", title, re.IGNORECASE)


def _categories(column: str, sheet: Sequence[Row]) -> list[str]:
    """The column's values in the sheet's order, if it sorts the cards into a few kinds."""
    kinds = _distinct(column, sheet)
    few = 1 < len(kinds) < len(sheet) and len(kinds) <= len(PALETTE)
    return kinds if few and all(map(_is_word, kinds)) else []


def _distinct(column: str, sheet: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(row[column] for row in sheet if row.get(column)))


def _is_word(cell: str) -> bool:
    return not is_number(cell) and cell.lower() not in _YES | _NO


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
