"""A game's cards, spread out for the page. This runs in a worker, since it loads their folder."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr
from dataclasses import asdict, replace
from functools import lru_cache
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from kibitz.art.choices import back_for
from kibitz.art.colours import hex_of
from kibitz.art.drawing import Artist, Picture
from kibitz.art.faces import describe, face_for, own_face
from kibitz.art.fonts import font_choices
from kibitz.art.icons import Icons
from kibitz.art.placing import label_of
from kibitz.art.roles import Roles, roles_of
from kibitz.art.templates import TEMPLATE
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import Card, printing_of
from kibitz.folder.contents import Copies, contents_of
from kibitz.folder.designs.settings import LAYOUTS, design_in, settings_file, text_in
from kibitz.folder.loading import GameFolder, load_folder
from kibitz.kit import Face, Token
from kibitz.press.boxes import MOST_CARDS, setup_to_print
from kibitz.press.omissions import omissions, refuse_long_text, refuse_unknown_fonts
from kibitz.press.proofs import Proof
from kibitz.press.sizes import CARDS, card_size_named
from kibitz.sheets.formats import image_files
from kibitz.sheets.formats.files import is_sheet

MOST_KINDS, MOST_PICTURES = 40, 200  # For the page to offer.
_BRACED = re.compile(r"\{([\w -]{1,30})\}")


class Spread(NamedTuple):
    """A picture's name stays the same for as long as it would be drawn the same.

    `problems` has those that are known with no typesetting.
    """

    page: Json
    pictures: dict[str, Picture]
    sides: list[str]
    problems: dict[str, list[str]]
    tokens: dict[str, Token]


@lru_cache(2)
def _loaded(copy: str) -> GameFolder:
    with redirect_stderr(StringIO()):  # The page shows the notes.
        return load_folder(Path(copy))


def spread_out(copy: str, secret: str) -> Spread:
    """With the `secret` in its name, a picture can be fetched only by one who was given that."""
    folder = _loaded(copy)
    decks = contents_of(folder, setup_to_print(folder, None, None, {})).decks
    if (count := sum(map(len, decks.values()))) > MOST_CARDS:
        raise BadInput(f"There are {count:,} different cards, and this page takes {MOST_CARDS:,}.")
    spread, salt = Spread({}, {}, [], {}, dict(folder.look.tokens)), secret + _materials(folder)
    icons = Icons(folder.path, folder.look.tokens)
    order = {printing: at for at, printing in enumerate(folder.entries)}
    faces = {each.card: face_for(each.card, folder) for deck in decks.values() for each in deck}

    def hang(picture: Picture) -> str:
        name = hashlib.sha256((salt + ascii(picture)).encode()).hexdigest()[:24]
        spread.pictures[name] = picture
        return name

    def front(card: Card, copies: int) -> Json:
        face, entry = faces[card], folder.entries.get(printing_of(card))
        try:
            refuse_long_text(card, face, folder)
            spread.sides.append(name := hang(face))
        except BadInput as error:
            spread.problems[name := hang(Face(card.name[:40]))] = [str(error)]
        where = f"{entry.table.place}, row {entry.row.number}" if entry else ""
        words = icons.as_words(describe(face))[:500]
        return {
            "name": card.name,
            "copies": copies,
            "where": where,
            "picture": name,
            "words": words,
        }

    def deck(name: str, cards: list[Copies]) -> Json:
        label, back = label_of(name, folder.look), back_for(name, folder)
        spread.sides.append(shown := hang(back if len(decks) == 1 else replace(back, deck=label)))
        listed = sorted(cards, key=lambda each: order.get(printing_of(each.card), len(order)))
        about = {"name": name, "label": label, "back": shown, "colour": hex_of(back.colour)}
        return about | {"cards": [front(*each) for each in listed]}

    samples = {name: hang(face) for name, face in _in_each_layout(faces, folder)}
    spread.page.update(
        title=folder.name,
        decks=[deck(*each) for each in decks.items()],
        notes=[*folder.notices, *omissions([*faces.items()], folder), *_faults_in_settings(folder)],
        settings=asdict(design_in(text_in(file := settings_file(folder.source)), file)),
        choices=_choices(faces, folder, icons) | {"layouts": samples},
    )
    return spread


def _materials(folder: GameFolder) -> str:
    """All that a picture is drawn from, apart from its own cells."""
    digest = hashlib.sha256(ascii((folder.look.tokens, folder.look.card_size)).encode())
    for file in sorted(folder.path.rglob("*")):
        is_read_by_a_template = (folder.path / TEMPLATE).is_file() and not is_sheet(file)
        if file.is_file() and (is_read_by_a_template or not _is_text(file)):
            digest.update(file.name.encode(errors="replace") + file.read_bytes())
    return digest.hexdigest()


def _is_text(file: Path) -> bool:
    return is_sheet(file) or file.suffix in (".py", ".toml", ".md", ".js", ".css")


def _faults_in_settings(folder: GameFolder) -> Iterator[str]:
    for check in (refuse_unknown_fonts, lambda each: card_size_named(each.look.card_size)):
        try:
            check(folder)
        except BadInput as error:
            yield str(error)


def _in_each_layout(faces: dict[Card, Face], folder: GameFolder) -> Iterator[tuple[str, Face]]:
    """None where look.py or card.typ draws every card."""
    plain = [c for c in faces if printing_of(c) in folder.entries and not own_face(c, folder)]
    card = next((card for card in plain if faces[card].image), next(iter(plain), None))
    if card is None or (folder.path / TEMPLATE).is_file():
        return
    for layout in LAYOUTS:
        design = replace(folder.design, layout=layout, decks={})
        yield layout, face_for(card, replace(folder, design=design))


def _choices(faces: dict[Card, Face], folder: GameFolder, icons: Icons) -> Json:
    columns, kinds, words = dict[str, str](), dict[str, str](), set[str]()
    for card, face in faces.items():
        if entry := folder.entries.get(printing_of(card)):
            roles, cells = roles_of(entry, folder), entry.row.shown
            for column, label in roles.labels.items():
                columns[label] = columns.get(label) or _place_of(column, roles)
            if kind := cells.get(roles.kind):
                kinds.setdefault(kind.lower(), hex_of(face.colour))
            words.update(word.lower() for cell in cells.values() for word in _BRACED.findall(cell))
    files = (file for file in sorted(folder.path.rglob("*")) if file.is_file())
    pictures = [file for file in files if file.suffix.lower() in image_files.SUFFIXES]
    return {
        "columns": [*columns.items()],
        "kinds": [*kinds.items()][:MOST_KINDS],
        "icons": [[word, word in icons.names] for word in sorted(words)[:MOST_KINDS]],
        "colour": next((hex_of(face.colour) for face in faces.values()), ""),
        "fonts": font_choices(folder.path),
        "sizes": [*CARDS],
        "pictures": [file.relative_to(folder.path).as_posix() for file in pictures[:MOST_PICTURES]],
    }


def _place_of(column: str, roles: Roles) -> str:
    places: dict[str, Sequence[str]] = {
        "title": [roles.title],
        "corner": [roles.corner],
        "type": [roles.subtitle],
        "picture": [roles.picture],
        "icon": [roles.icon],
        "stats": [*roles.numbers.columns, *roles.facts.columns],
        "text": roles.prose,
        "flavour": roles.flavour,
        "small print": roles.small_print,
        "colour": [roles.colour, roles.pattern],
    }
    return next((place for place, columns in places.items() if column in columns), "")


@lru_cache(2)
def _artist(copy: str, tokens: tuple[tuple[str, Token], ...]) -> Artist:
    return Artist(Path(copy), dict(tokens))


def draw(copy: str, tokens: dict[str, Token], picture: Picture) -> bytes:
    return _artist(copy, tuple(tokens.items())).svg(picture)


def proofread(copy: str, sides: dict[str, Picture]) -> dict[str, list[str]]:
    """What the press would say of each."""
    folder = _loaded(copy)
    proof, size = Proof(folder), card_size_named(folder.look.card_size)
    pictures = [proof.side(picture, name) for name, picture in sides.items()]
    proof.typeset("loose-cards", {"pictures": pictures, "size": size, "bleed": 0})
    found = proof.complaints()
    return {name: [why for about, why in found if about == name] for name in sides}
