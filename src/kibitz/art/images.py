"""A designer's image files, found inside the game's folder and made ready for Typst."""

import io
from base64 import b64encode
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from unicodedata import normalize
from xml.etree import ElementTree

from kibitz.engine.errors import BadInput
from kibitz.sheets.image_files import (
    cannot_read,
    content_of,
    decoding,
    open_drawing,
    open_photograph,
)

LONGEST_SIDE = 1600  # A tarot card with its bleed, at 300 dpi, is 1,500 pixels high.
FOLDERS = ("", "images/", "art/")


def read_image(folder: Path, name: str) -> str:
    """The image as SVG text, which is how one can travel in JSON."""
    try:
        file = _find(folder, name)
        found = file.stat()
        return _as_svg(file, name, found.st_size, found.st_mtime_ns)
    except OSError as error:
        raise cannot_read(name, error) from None


def _find(folder: Path, name: str) -> Path:
    """Capitals and slashes may be as on any system, so a folder prints the same on all."""
    path = PureWindowsPath(name.strip())
    file = None
    if not (path.anchor or ".." in path.parts or "://" in name):
        places = (_follow(folder, PureWindowsPath(place, path).parts) for place in FOLDERS)
        if (file := next(filter(None, places), None)) is None:
            raise BadInput(f"there is no image {name} in the game's folder. Check its name")
    if file is None or not file.resolve().is_relative_to(folder):
        raise BadInput(f"the image {name} is outside the game's folder. Put a copy inside it")
    return file


def _follow(place: Path, parts: tuple[str, ...]) -> Path | None:
    for part in parts:
        if not place.is_dir():
            return None
        alike = [file for file in place.iterdir() if _folded(file.name) == _folded(part)]
        if not alike:
            return None
        place = place / part if place / part in alike else min(alike)
    return place if place.is_file() else None


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


@lru_cache(maxsize=64)
def _as_svg(file: Path, name: str, *_stamp: int) -> str:
    content = content_of(file, name)
    with decoding(name):
        return _drawing(content) if file.suffix.lower() == ".svg" else _photograph(content, name)


def _drawing(content: bytes) -> str:
    root = open_drawing(content)
    for parent in root.iter():  # Only images held in the file itself are kept.
        for child in list(parent):
            links = [link for key, link in child.items() if key.endswith("href")]
            if child.tag.lower().endswith("image") and not all(
                link.startswith(("data:", "#")) for link in links
            ):
                parent.remove(child)
    return ElementTree.tostring(root, encoding="unicode")


def _photograph(content: bytes, name: str) -> str:
    from PIL import ImageOps

    opened = open_photograph(content, name)
    kind = "jpeg" if opened.format in ("JPEG", "MPO") else "png"
    opened.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    image = ImageOps.exif_transpose(opened)
    if image.mode.startswith("I"):  # Converting 16 bits would clip them to white.
        image = image.convert("I").point(lambda level: level / 257)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(saved := io.BytesIO(), kind, quality=92, compress_level=3, icc_profile=None)
    size = f'width="{image.width}" height="{image.height}"'
    link = f"data:image/{kind};base64,{b64encode(saved.getvalue()).decode()}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{link}"/></svg>'
