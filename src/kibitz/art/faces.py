"""What a card shows: the designer's choice, or a default read from its columns."""

from dataclasses import replace

from kibitz.art.card_texts import TEXT, texts_for
from kibitz.art.colours import WILD, is_named
from kibitz.art.designs import JOKER_SIGN, SUIT_SIGNS, design_of, plain_signs, with_breaks
from kibitz.art.roles import Cells, assign, roles_of
from kibitz.art.sheet_faces import SheetFace, sheet_face
from kibitz.art.templates import TEMPLATE
from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import Card, back_of, columns_of, printing_of
from kibitz.folder.loading import GameFolder
from kibitz.kit.colours import ColourCard
from kibitz.kit.decks import PlayingCard
from kibitz.kit.pictures import Face
from kibitz.sheets.cells import is_empty
from kibitz.sheets.headings import NAME, heading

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
    face = own_face(card, folder) or default_face(card, folder)
    cells = _cells(card, folder)
    if (folder.path / TEMPLATE).is_file():
        face = replace(face, cells=face.cells or tuple(cells.items()))
    if isinstance(face, SheetFace):
        return face
    entry = folder.entries.get(printing_of(card))
    picture = cells.get((roles_of(entry, folder).picture if entry else "") or "image", "")
    return replace(
        face,
        icon=face.icon or cells.get("icon", ""),
        text=face.text or cells.get("text", ""),
        image=face.image or ("" if is_empty(picture) else picture),
    )


def own_face(card: Card, folder: GameFolder) -> Face | None:
    """The one that the look gives it, if any."""
    face = folder.look.face(card) if folder.look.face else None
    if not isinstance(face, Face | None):
        raise BadInput(f"look.py: `face` must return a Face, but gave {face!r} for {card.name}.")
    return face


def default_face(card: Card, folder: GameFolder) -> Face:
    entry = folder.entries.get(printing_of(card))
    columns = {*(roles_of(entry, folder).labels if entry else columns_of(card))}
    if isinstance(card, PlayingCard) and columns <= {*PlayingCard._columns}:
        return _playing_face(card)
    if isinstance(card, ColourCard) and columns <= {*ColourCard._columns}:
        return _colour_face(card)
    texts, design = texts_for(card, folder), folder.design
    layout = design.deck(back_of(card)).layout
    if entry:
        cells = texts.cells(entry.row.shown, entry.table.labels)
        return sheet_face(
            cells, roles_of(entry, folder), ",".join(entry.table.columns), design, layout
        )
    typed = {name: _written(value) for name, value in columns_of(card).items()}
    cells = texts.cells(typed, labels := {column: column.replace("_", " ") for column in typed})
    return sheet_face(
        cells,
        assign(texts.labels(labels), [cells], NAME, design.columns),
        card.name,
        design,
        layout,
    )


def _cells(card: Card, folder: GameFolder) -> Cells:
    """As typed. An empty cell has what the rules take it for, and a tick or a cross its word."""
    entry = folder.entries.get(printing_of(card))
    cells = entry.row.shown if entry else {}
    for name, value in columns_of(card).items():
        typed = cells.get(heading(name), "")
        cells[name] = _written(value) if is_empty(typed) or isinstance(value, bool) else typed
    if card._notations and is_empty(cells.get(TEXT, "")):
        labels = {column: column for column in cells} | (entry.table.labels if entry else {})
        cells[TEXT] = texts_for(card, folder).cells(cells, labels).get(TEXT, "")
    return cells


def describe(face: Face) -> str:
    """The face in words, for those who cannot see it."""
    if isinstance(face, SheetFace):
        return _sheet_in_words(face)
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
    return _sentences(heading, text_of(face))


def _sheet_in_words(face: SheetFace) -> str:
    sheet = face.sheet
    pairs = [("", face.title), sheet["subtitle"], sheet["corner"]]
    pairs += [*sheet["numbers"]["cells"], *sheet["facts"]["cells"], *(sheet["notes"] or ())]
    said = ", ".join(" ".join(pair).strip() for pair in pairs if pair and pair[1])
    return _sentences(said or face.icon, text_of(face))


def text_of(face: Face) -> str:
    """All its prose, a line for each paragraph."""
    if not isinstance(face, SheetFace):
        return with_breaks(str(face.text))
    paragraphs = [": ".join(filter(None, pair)) for pair in face.sheet["prose"]]
    return "\n".join(map(with_breaks, [*paragraphs, *face.sheet["flavour"]]))


def _sentences(first: str, text: str) -> str:
    return ". ".join(part for part in (with_breaks(first), text) if part) or "a blank card"


def _playing_face(card: PlayingCard) -> Face:
    if card.suit not in SUIT_SIGNS:
        return Face(title=card.name, icon=JOKER_SIGN, colour=card.colour or "purple")
    pips = int(card.rank) if card.rank.isdecimal() else 1
    return Face(card.name, SUIT_SIGNS[card.suit], card.colour, corner=card.rank, count=pips)


def _colour_face(card: ColourCard) -> Face:
    shape, pattern = _COLOUR_MARKS.get(card.colour, ("★", ""))
    corner = _ACTION_SIGNS.get(card.kind) or _written(card.number)
    return Face(card.name, shape, card.colour or WILD, corner=corner, pattern=pattern)


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
