"""What a sheet holds that its printed cards do not show, and what is too long to print."""

from collections.abc import Iterator, Sequence

from kibitz.art.colours import is_colour, nearest_name
from kibitz.art.data import MOST_TEXT
from kibitz.art.faces import text_of
from kibitz.art.fonts import font_choices
from kibitz.art.roles import HIDING, MOST_PARAGRAPHS, MOST_VALUES, roles_of
from kibitz.art.sheet_faces import SheetFace
from kibitz.art.templates import TEMPLATE
from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.wording import no_such
from kibitz.engine.components.cards import Card, printing_of
from kibitz.folder.designs.settings import settings_file
from kibitz.folder.loading import GameFolder
from kibitz.kit import Face
from kibitz.sheets.cards import Entry
from kibitz.sheets.cells import is_empty


def refuse_long_text(card: Card, face: Face, folder: GameFolder) -> None:
    """Before any typesetting, whose time grows with the text."""
    parts = [face.title, face.subtitle, face.corner, face.icon, text_of(face)]
    parts += [str(value) for _, value in face.values]
    length = max([sum(map(len, map(str, parts))), *(len(str(cell)) for _, cell in face.cells)])
    if length <= MOST_TEXT:
        return
    why = f"has {length:,} characters, and a card takes {MOST_TEXT:,}. Shorten it."
    if entry := folder.entries.get(printing_of(card)):
        column = max(entry.row.cells, key=lambda column: len(entry.row.cells[column]))
        raise entry.table.refusal(entry.row, column, f"this card's text {why}")
    raise BadInput(f'The text of the card "{card.name[:40]}" {why}')


def refuse_unknown_fonts(folder: GameFolder) -> None:
    """Typst would set the cards in another, and say nothing."""
    for font in filter(None, (folder.design.font, folder.design.title_font)):
        if font.casefold() not in map(str.casefold, offered := font_choices(folder.path)):
            raise BadInput(
                f"{settings_file(folder.source)}: {no_such('font', font, offered)} "
                "For another, put its .ttf or .otf file beside the sheet."
            )


def omissions(cards: Sequence[tuple[Card, Face]], folder: GameFolder) -> list[str]:
    """A look's own face and a card.typ show what their designer chose."""
    notes: dict[object, str] = {}
    is_default = not (folder.path / TEMPLATE).is_file()
    sheets = {}
    for card, face in cards:
        entry = folder.entries.get(printing_of(card))
        if entry and is_default and isinstance(face, SheetFace):
            sheets[entry.table] = entry
        for column, colour in _colours(face, entry):
            if not is_empty(colour) and not is_colour(colour):
                where = entry.table.where(entry.row, column) if entry and column else ""
                notes.setdefault(colour, _no_colour(where or f'The card "{card.name}"', colour))
    return [
        *(note for entry in sheets.values() for note in _left_out(entry, folder)),
        *notes.values(),
    ]


def _colours(face: Face, entry: Entry | None) -> Iterator[tuple[str, str]]:
    if entry and isinstance(face, SheetFace):
        yield from ((c, entry.row.shown[c]) for c in ("colour", "color") if c in entry.row.cells)
    yield "", face.colour


def _no_colour(where: str, colour: str) -> str:
    nearest = nearest_name(colour)
    fix = (
        f"Did you mean {nearest!r}?"
        if nearest
        else "Write a name such as red, or a code such as #d62b1f."
    )
    return f"{where}: {colour[:40]!r} is not a colour, so one was picked for it. {fix}"


def _left_out(entry: Entry, folder: GameFolder) -> Iterator[str]:
    table, roles = entry.table, roles_of(entry, folder)

    def said(columns: Sequence[str], why: str) -> str:
        noun = "columns" if len(columns) > 1 else "column"
        return f"{table.path.name}: the cards leave out {noun} {', '.join(columns)}. {why}"

    if table.unheaded:
        yield said(
            table.unheaded, f"To print a column, give it a heading in row {table.header_row}."
        )
    if roles.hidden:
        labels = [repr(roles.labels[column]) for column in roles.hidden]
        yield said(labels, f"To print a column, take the {HIDING} off its heading.")
    if roles.crowded_out:
        yield said(
            [repr(roles.labels[column]) for column in roles.crowded_out],
            f"A card has room for {MOST_VALUES} values and {MOST_PARAGRAPHS} paragraphs. To make "
            f"room, put {HIDING} in front of other headings, or place them all with a {TEMPLATE}.",
        )
