"""Which cards differ from those in an earlier PDF. Each PDF carries a list of its game's cards."""

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from kibitz.art.data import words_on
from kibitz.art.drawing import Artist
from kibitz.art.fonts import font_files
from kibitz.art.templates import template_files
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.press.boxes import Deck, PackedBox, Printed
from kibitz.press.sizes import Size

ATTACHMENT = "kibitz-cards.json"
VERSION = 1

Stock = Counter[tuple[str, str]]  # Copies, by a card's name and a digest of its look.


def stock_of(box: PackedBox, size: Size) -> Stock:
    stock = Stock()
    for _, card, key in _keyed(box, size):
        stock[key] += card.copies
    return stock


def attachment_of(box: PackedBox, size: Size) -> tuple[str, str]:
    cards = [[*key, copies] for key, copies in stock_of(box, size).items()]
    return ATTACHMENT, json.dumps({"version": VERSION, "cards": cards})


def read_stock(pdf: Path) -> Stock:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        with pdf.open("rb") as file:
            listed = json.loads(PdfReader(file).attachments[ATTACHMENT][0])
        if listed["version"] <= VERSION:
            return Counter({(str(name), str(mark)): int(n) for name, mark, n in listed["cards"]})
    except OSError as error:
        raise BadInput(f"--since cannot read {pdf}: {error.strerror}.") from None
    except Exception:  # A PDF can be damaged in many ways, and pypdf has an error for each.
        raise BadInput(
            f"{pdf} has no list of cards in it. --since needs a PDF that `kibitz print` made, "
            "with its cards, and that no other program has saved since."
        ) from None
    raise BadInput(f"{pdf} was printed by a newer Kibitz. Upgrade Kibitz, or leave out --since.")


def changed_decks(box: PackedBox, size: Size, earlier: Stock) -> list[Deck]:
    """Each deck with only the copies that the earlier print lacks."""
    wanted = stock_of(box, size) - earlier
    decks = {id(deck): deck._replace(cards=[]) for deck in box.decks}
    for deck, card, key in _keyed(box, size):
        if copies := min(card.copies, wanted[key]):
            wanted[key] -= copies
            decks[id(deck)].cards.append(card._replace(copies=copies))
    return [deck for deck in decks.values() if deck.cards]


def withdrawn(box: PackedBox, size: Size, earlier: Stock) -> Counter[str]:
    """The cards to take out of the earlier print."""
    names = Counter[str]()
    for (name, _), copies in (earlier - stock_of(box, size)).items():
        names[name] += copies
    return names


def _keyed(box: PackedBox, size: Size) -> Iterator[tuple[Deck, Printed, tuple[str, str]]]:
    """Paper, bleed and ink are left out: they do not change what a card says."""
    folder = box.folder
    artist, shared = Artist(folder.path, folder.look.tokens), hashlib.sha256(ascii(size).encode())
    for file in (*template_files(folder.path), *font_files(folder.path)):
        shared.update(file.read_bytes())
    for deck in box.decks:
        for card in deck.cards:
            digest = shared.copy()
            digest.update(json.dumps([deck.name, _as_drawn(card, artist)]).encode())
            yield deck, card, (card.name, digest.hexdigest()[:16])


def _as_drawn(card: Printed, artist: Artist) -> Json:
    """Earlier PDFs hold digests of this, so its keys and their order are part of the format."""
    data, icons = artist.data(card.face), artist.icons
    image = data.pop("image")
    named = icons.data(icons.named_in(words_on(data)), lambda _: None)
    return data | {"icons": named, "image": image}
