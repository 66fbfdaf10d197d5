"""What a design's settings add to a look."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path

from kibitz.engine.base.wording import no_such
from kibitz.folder.designs.decks import BACK, DECK, Deck
from kibitz.folder.designs.free_table import idle
from kibitz.folder.designs.settings import Design
from kibitz.kit.goods import GOODS
from kibitz.kit.looks import Look
from kibitz.kit.pictures import Token
from kibitz.sheets.cards import CardsRead
from kibitz.sheets.headings import heading

# The free table's widget draws everything.
FREE_LOOK = Look(
    icon="🃏",
    bot=idle.name,
    hide=("pile", "piles", "hand", "made", "box", "dice", "stamp"),
    tokens=GOODS,
    parts=lambda _: [],
)


def as_designed(look: Look, design: Design) -> Look:
    if design == Design():
        return look
    icons = {word.lower(): Token(icon, shape="none") for word, icon in design.icons.items() if icon}
    size = design.card_size or ("square" if design.layout == "tile" else look.card_size)
    return replace(
        look, icon=design.icon or look.icon, card_size=size, tokens={**look.tokens, **icons}
    )


def with_the_sheets_backs(design: Design, decks: Sequence[Deck]) -> Design:
    """The column that splits a list into decks shows on the backs, and so not on the fronts."""
    backs = {
        deck.name: replace(own, back_picture=own.back_picture or deck.back)
        for deck in decks
        for own in [design.deck(deck.name)]
    }
    placed = {heading(label) for label in _placed(design)}
    unplaced = [column for column in (DECK, BACK) if column not in placed]
    columns = replace(design.columns, hide=(*design.columns.hide, *unplaced))
    return replace(design, decks=backs, columns=columns)


def _placed(design: Design) -> list[str]:
    places = astuple(design.columns)
    return [
        label
        for place in places
        for label in ([place] if isinstance(place, str) else place)
        if label
    ]


def strays(design: Design, read: CardsRead, file: Path) -> list[str]:
    """A note for each column that the settings place, and that no sheet has."""
    tables = {entry.table for entry in read.entries.values()}
    labels = sorted({label for table in tables for label in table.labels.values()})
    known = {*labels, *(column for table in tables for column in table.labels)}
    wanted = [label for label in _placed(design) if not known & {label, heading(label)}]
    return [f"{file.name}: {no_such('column', label, labels)}" for label in wanted]
