"""A designer's image files, found inside the game's folder and made ready for Typst."""

import io
import posixpath
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from unicodedata import normalize
from urllib.parse import unquote
from xml.etree import ElementTree

from PIL import Image, ImageOps

from kibitz.art.profiles import in_srgb
from kibitz.engine.base.errors import BadInput
from kibitz.sheets.formats.image_files import (
    cannot_read,
    content_of,
    decoding,
    open_drawing,
    open_photograph,
)

LONGEST_SIDE = 1600  # A tarot card with its bleed, at 300 dpi, is 1,500 pixels high.
FOLDERS = ("", "images/", "art/")

_SVG = "http://www.w3.org/2000/svg"
_RASTER = re.compile(r"data:image/(png|jpe?g|webp);base64,")

Complain = Callable[[str], None]


def image_or_none(folder: Path, name: str, complain: Complain) -> str | None:
    try:
        return read_image(folder, name, complain)
    except BadInput as error:
        complain(str(error))
        return None


def read_image(folder: Path, name: str, complain: Complain = lambda _: None) -> str:
    """The image as SVG text, which is how one can travel in JSON."""
    try:
        file = _find(folder, name)
        if file.suffix.lower() != ".svg":
            link, width, height = _photograph(file, name, *_stamp(file))
            size = f'width="{width}" height="{height}"'
            return f'<svg xmlns="{_SVG}" {size}><image {size} href="{link}"/></svg>'
        links = _links_in(file, name, *_stamp(file))
        held = tuple((link, _held(folder, file, link, name, complain)) for link in links)
        return _drawing(file, name, held, *_stamp(file))
    except OSError as error:
        raise cannot_read(name, error) from None


def _stamp(file: Path) -> tuple[int, int]:
    found = file.stat()
    return found.st_size, found.st_mtime_ns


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
def _links_in(file: Path, name: str, *_stamp: int) -> list[str]:
    with decoding(name):
        root = open_drawing(content_of(file, name))
    return list(dict.fromkeys(link for node in root.iter() for _, link in _links_of(node)))


def _links_of(node: ElementTree.Element) -> list[tuple[str, str]]:
    if not node.tag.lower().endswith("image"):
        return []
    return [(key, link) for key, link in node.items() if key.endswith("href") and link[:1] != "#"]


def _held(folder: Path, drawing: Path, link: str, name: str, complain: Complain) -> str:
    """A picture that a drawing links to, as data. Typst would leave it blank, and say nothing."""
    try:
        if link.startswith("data:"):
            return _embedded(link, name)
        path = unquote(link)
        if not PureWindowsPath(path).anchor and "://" not in path:
            beside = drawing.parent.relative_to(folder).as_posix()
            path = posixpath.normpath(posixpath.join(beside, path.replace("\\", "/")))
        if (file := _find(folder, path)).suffix.lower() != ".svg":
            return _photograph(file, path, *_stamp(file))[0]
        if _links_in(file, path, *_stamp(file)):
            raise BadInput(f"the image {path} holds pictures of its own. Save it as PNG")
        inner = _drawing(file, path, (), *_stamp(file))
        return f"data:image/svg+xml;base64,{b64encode(inner.encode()).decode()}"
    except BadInput as error:
        complain(f"in {name}, {error}")
        return ""


@lru_cache(maxsize=64)
def _embedded(link: str, name: str) -> str:
    """Only a picture with a colour profile needs any work."""
    if raster := _RASTER.match(link):
        with decoding(name):
            opened = open_photograph(b64decode(unquote(link[raster.end() :])), name)
            if opened.mode == "CMYK" or opened.info.get("icc_profile"):
                return _encoded(opened)[0]
    return link


@lru_cache(maxsize=64)
def _drawing(file: Path, name: str, held: tuple[tuple[str, str], ...], *_stamp: int) -> str:
    root, data = open_drawing(content_of(file, name)), dict(held)
    for parent in root.iter():
        for child in list(parent):
            links = {key: data.get(link, "") for key, link in _links_of(child)}
            child.attrib.update(links)
            if not all(links.values()):
                parent.remove(child)
    return ElementTree.tostring(root, encoding="unicode")


@lru_cache(maxsize=64)
def _photograph(file: Path, name: str, *_stamp: int) -> tuple[str, int, int]:
    content = content_of(file, name)
    with decoding(name):
        return _encoded(open_photograph(content, name))


def _encoded(opened: Image.Image) -> tuple[str, int, int]:
    """A data URL, with the width and height."""
    kind = "jpeg" if opened.format in ("JPEG", "MPO") else "png"
    opened.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    image = in_srgb(ImageOps.exif_transpose(opened), opened.info.get("icc_profile"))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(saved := io.BytesIO(), kind, quality=92, compress_level=3, icc_profile=None)
    return f"data:image/{kind};base64,{b64encode(saved.getvalue()).decode()}", *image.size
