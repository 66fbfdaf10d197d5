"""Reading a folder of images as cards."""

import os
import re
import sys
from pathlib import Path
from unicodedata import normalize
from xml.etree import ElementTree

from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.engine.base.watchdog import pulse
from kibitz.engine.components.cards import Card
from kibitz.sheets.cards import cards_read
from kibitz.sheets.formats.image_files import (
    ICONS,
    content_of,
    decoding,
    names_a_picture,
    open_drawing,
    open_photograph,
    skipping,
)

MOST_IMAGES = 1000

_LITTER = re.compile(r"\..*|~\$.*|.*~|__macosx|thumbs\.db|desktop\.ini|.*\.(txt|md)", re.IGNORECASE)
_LENGTH = re.compile(r"\s*(\d*\.?\d+)\s*(px|pt|pc|mm|cm|in|)\s*")
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_SIDEWAYS, _ORIENTATION = (5, 6, 7, 8), 0x0112  # EXIF's numbers.


class ImageCard(Card):
    """A picture as a card. `image` is its path in the game's folder. Its size is in pixels."""

    image: str
    width: int
    height: int


def read_images(folder: str, *, optional: bool = False) -> tuple[ImageCard, ...]:
    """A card for each picture in a folder beside the caller, and in its subfolders, by path.

    A file that cannot be used is named in a note, and skipped. An `optional` folder may be missing.
    """
    if pulse.match is not None:
        raise RulesError("Read images once, near the top of rules.py, and not during the game.")
    home = Path(sys._getframe(1).f_code.co_filename).parent.resolve()
    if not isinstance(folder, str) or home not in Path(os.path.normpath(home / folder)).parents:
        raise RulesError('Name a folder inside the game\'s own, as in `read_images("art")`.')
    noted, cards = cards_read(), list[ImageCard]()
    files = _files_in(Path(os.path.normpath(home / folder)), noted.files)
    if (count := sum(names_a_picture(file.name) for file in files)) > MOST_IMAGES:
        raise BadInput(
            f"{home / folder} has {count:,} pictures, and a folder may have {MOST_IMAGES:,}. "
            "Move some to another folder."
        )
    if not files and not optional:
        _refuse_a_slip(home, folder, has_cards=bool(noted.cards))
    for file in files:
        pulse.beats += 1  # A large folder is not a loop in the rules.
        try:
            cards.append(_card_for(file, home))
        except BadInput as error:
            noted.notices.append(skipping(error))
    noted.cards += cards
    return tuple(cards)


def _refuse_a_slip(home: Path, folder: str, has_cards: bool) -> None:
    """A game that has its cards, and no pictures anywhere, is only offering a place for some."""
    pictures = (file for file in _files_in(home, []) if names_a_picture(file.name))
    others = sorted({file.relative_to(home).parts[0] for file in pictures if file.parent != home})
    others = [
        name for name in others if name != ICONS and not (home / name / "pyvenv.cfg").exists()
    ]
    if others or not has_cards:
        fix = f"Name the folder that has them: {', '.join(others)}" if others else "Put them there"
        raise BadInput(
            f"There are no pictures in {home / folder}. {fix}. "
            "If the game may have none, add `optional=True` to `read_images`."
        )


def _files_in(folder: Path, seen: list[Path]) -> list[Path]:
    """`seen` gets each folder too, so that a new file in one is noticed."""
    files: list[Path] = []
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        files += [Path(place, name) for name in names if not _LITTER.fullmatch(name)]
        seen += [Path(place, name) for name in folders]
    seen += [folder, *files]
    return sorted(files, key=lambda file: _written(file.as_posix()))


def _written(name: str) -> str:
    """The same on every system."""
    return normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _card_for(file: Path, home: Path) -> ImageCard:
    name = _written(file.relative_to(home).as_posix())
    if "\\" in name or "\ufffd" in name or not name.isprintable():
        raise BadInput(f"the image {name!r} has an unusual character in its name. Rename it")
    if not (file.is_file() and file.resolve().is_relative_to(home)):
        raise BadInput(f"the image {name} is outside the game's folder. Put a copy inside it")
    content = content_of(file, name)
    with decoding(name):
        if file.suffix.lower() == ".svg":
            width, height = _size_of(open_drawing(content))
        else:
            image = open_photograph(content, name)
            width, height = image.size
            if image.getexif().get(_ORIENTATION) in _SIDEWAYS and image.format != "TIFF":
                width, height = height, width  # Pillow gives only a TIFF's size upright.
            image.draft(None, (1, 1))
            image.load()
    return ImageCard(_written(file.stem), name, width, height)


def _size_of(drawing: ElementTree.Element) -> tuple[int, int]:
    lengths = [_LENGTH.fullmatch(drawing.get(side, "")) for side in ("width", "height")]
    sides = [float(found[1]) * _PIXELS_IN[found[2]] for found in lengths if found]
    if len(sides) < 2:
        sides = list(map(float, drawing.attrib["viewBox"].replace(",", " ").split()[2:]))
    width, height = sides
    if min(sides) <= 0:
        raise ValueError(sides)
    return max(round(width), 1), max(round(height), 1)
