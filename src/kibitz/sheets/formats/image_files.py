"""Opening a designer's image file, or saying why it cannot be used."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from kibitz.engine.base.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 50_000_000
MOST_PIXELS = 80_000_000
ICONS = "icons"  # The folder of those that a text names, as in {coin}.
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".svg")


def names_a_picture(text: str) -> bool:
    return text.lower().endswith(SUFFIXES) and "\n" not in text


def content_of(file: Path, name: str) -> bytes:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise BadInput(f"the image {name} is over {MOST_BYTES // 10**6} MB. Save it smaller")
        return file.read_bytes()
    except OSError as error:
        raise cannot_read(name, error) from None


def cannot_read(name: str, error: OSError) -> BadInput:
    return BadInput(f"the image {name} cannot be read: {error.strerror}")


def skipping(error: BadInput) -> str:
    return f"Skipped, because {error}."


@contextmanager
def decoding(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except BadInput:
        raise
    except Exception:  # Pillow's decoders raise many kinds.
        raise BadInput(
            f"the image {name} is damaged, too large or of an unknown kind. Save it as PNG or JPEG"
        ) from None


def open_drawing(content: bytes) -> ElementTree.Element:
    root = ElementTree.fromstring(content)
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise ValueError(root.tag)
    return root


def open_photograph(content: bytes, name: str) -> "Image":
    """Only its header is decoded so far."""
    from PIL import Image

    image = Image.open(io.BytesIO(content), formats=FORMATS)
    if image.width * image.height > MOST_PIXELS:
        raise BadInput(
            f"the image {name} has over {MOST_PIXELS // 10**6} million pixels. Save it smaller"
        )
    return image
