"""The default face: every cell of a card's row, in the place that its column has in the deck."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kibitz.art.colours import PALETTE, is_named, pick
from kibitz.art.designs import PATTERNS, is_number
from kibitz.art.roles import Cells, Roles, Slots
from kibitz.folder.designs.settings import LAYOUTS, Design
from kibitz.kit.pictures import Face
from kibitz.sheets.cells import is_empty
from kibitz.sheets.formats.image_files import names_a_picture

OTHERS = "others"  # Among a design's colours, it is for every type that has none.
_DECK_COLOURS = ("blue", "green", "purple", "teal", "brown", "navy", "red")  # White reads on each.


@dataclass(frozen=True)
class SheetFace(Face):
    """`sheet` is what the design for sheets draws. A card.typ has the plain fields."""

    sheet: Mapping[str, Any] = field(default_factory=dict)


def sheet_face(cells: Cells, roles: Roles, deck: str, design: Design, layout: str) -> Face:
    """Cards that nothing tells apart share the `deck`'s colour: one each would imply a rule."""

    def cell(column: str) -> str:
        return cells[column] if column else ""

    def labelled(columns: list[str]) -> list[tuple[str, str]]:
        return [(roles.label_for(c), _inline(cells[c])) for c in columns if c and cells[c]]

    def slots(group: Slots) -> dict[str, Any]:
        shown = [(roles.labels[column], _inline(cells[column])) for column in group.on(cells)]
        return {"cells": shown, "size": group.size, "letters": group.letters}

    title, picture = cell(roles.title), cell(roles.picture)
    colour, pattern = _paint(
        cells, roles, "navy" if is_number(title) else pick(_DECK_COLOURS, deck)
    )
    own_colours = {kind.lower(): paint for kind, paint in design.colours.items()}
    colour = own_colours.get(cell(roles.kind).lower()) or own_colours.get(OTHERS) or colour
    chosen = {"layout": layout if layout != LAYOUTS[0] else "", "font": design.font}
    chosen = {
        name: each for name, each in (chosen | {"title_font": design.title_font}).items() if each
    }
    values = [roles.corner, *roles.numbers.columns, *roles.facts.columns]
    prose = labelled(roles.prose)
    fields: dict[str, Any] = {
        "title": title,
        "icon": cell(roles.icon),
        "colour": colour,
        "text": cells.get("text") or "\n".join(": ".join(filter(None, pair)) for pair in prose),
        "subtitle": cell(roles.subtitle),
        "corner": cell(roles.corner) or (title if is_number(title) and not roles.corner else ""),
        "pattern": cell(roles.pattern) or pattern,
        "values": tuple(labelled([c for c in roles.labels if c in values and c != "corner"])),
        "image": "" if is_empty(picture) else picture,
    }
    has_more = roles.load or roles.small_print or roles.picture or roles.subtitle
    if is_number(title) and not (has_more or fields["values"] or chosen):
        return Face(**fields)  # One big number.
    return SheetFace(
        **fields,
        sheet={
            "corner": (roles.label_for(roles.corner), cell(roles.corner)) if roles.corner else None,
            "subtitle": (roles.label_for(roles.subtitle), fields["subtitle"])
            if roles.subtitle
            else None,
            "plain": not (roles.colour or roles.kind or roles.pattern),
            "pictured": bool(roles.picture or roles.icon),
            "numbers": slots(roles.numbers),
            "facts": slots(roles.facts),
            "prose": prose,
            "headed": any(map(roles.label_for, roles.prose)),
            "flavour": [cells[column] for column in roles.flavour if cells[column]],
            "load": roles.load,
            "notes": labelled(roles.small_print) if roles.small_print else None,
            **chosen,
        },
    )


def _inline(cell: str) -> str:
    """A second picture is drawn within the line, as an icon is."""
    return f"{{{cell}}}" if names_a_picture(cell) else cell


def _paint(cells: Cells, roles: Roles, usual: str) -> tuple[str, str]:
    """A colour, and a pattern that tells it from the deck's others."""
    for column, kinds in ((roles.colour, roles.colours), (roles.kind, roles.kinds)):
        if column and (kind := cells[column].lower()) in kinds:
            place = kinds.index(kind)
            is_own = column == roles.colour or all(map(is_named, kinds))
            colour = cells[column] if is_own else PALETTE[place % len(PALETTE)]
            return colour, PATTERNS[place % len(PATTERNS)]
    return usual, ""
