"""Colour names into the values that are drawn."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from zlib import crc32

from PIL import ImageColor

SEAT_COLOURS = (
    "#cf2e2e",
    "#1f63c6",
    "#1e7d3c",
    "#b35900",
    "#7b3fb8",
    "#00787f",
    "#c2257f",
    "#6d4c35",
    "#6b7000",
    "#46536a",
)
PALETTE = ("red", "blue", "green", "orange", "purple", "teal", "pink", "brown", "yellow", "navy")
DARK_INK = "#1b1d24"
LIGHT_INK = "#ffffff"
WILD = "wild"  # As a card's colour, it is drawn in four colours at once.

_BARE_CODE = re.compile(r"(?:0x)?([0-9a-f]{6})")
_LEVELS = re.compile(r"\(?(\d{1,3})[,; ]+(\d{1,3})[,; ]+(\d{1,3})\)?")
_PADDED_LEVELS = re.compile(r"(\d{3})(\d{3})(\d{3})")  # Red, green and blue, as in 030160040.

# CSS's own red, green and blue glare on a card.
_PLEASANT = {
    "": "#46536a",
    "red": "#cf2e2e",
    "blue": "#1f63c6",
    "green": "#23843f",
    "yellow": "#f7c725",
    "orange": "#f28a1e",
    "purple": "#7b3fb8",
    "pink": "#f48fb8",
    "brown": "#7a4e2d",
    "teal": "#0b7f86",
    "navy": "#233a72",
    "gold": "#e9b83c",
    "lime": "#9bcf3c",
    "cyan": "#3cc4de",
    "magenta": "#c2257f",
    "black": "#23252d",
    "white": "#fbfaf6",
    "grey": "#6d7480",
    "gray": "#6d7480",
    "cream": "#f6ecd2",
    "sand": "#e6d2a0",
    "wood": "#c8975a",
    "mint": "#8fdcb7",
    "sky": "#a9d8f5",
    WILD: "#23252d",
}


def hex_of(colour: str) -> str:
    """Any colour as "#rrggbb". An unknown word always gets the same colour of the palette."""
    return _code_of(colour) or _PLEASANT[pick(PALETTE, _squeezed(colour))]


def is_colour(text: str) -> bool:
    return _code_of(text) is not None


def is_named(word: str) -> bool:
    return word.lower() in _PLEASANT or word.lower() in ImageColor.colormap


def nearest_name(word: str) -> str | None:
    return next(iter(get_close_matches(word.lower(), [*_PLEASANT, *ImageColor.colormap], 1)), None)


@lru_cache(maxsize=1024)
def _code_of(colour: str) -> str | None:
    name = _squeezed(colour)
    if name in _PLEASANT:
        return _PLEASANT[name]
    if levels := _LEVELS.fullmatch(colour.strip()) or _PADDED_LEVELS.fullmatch(name):
        name = f"rgb({','.join(levels.groups())})"
    elif digits := _BARE_CODE.fullmatch(name):
        name = f"#{digits[1]}"
    try:
        return "#" + bytes(ImageColor.getrgb(name)[:3]).hex()
    except ValueError:
        return None


def _squeezed(colour: str) -> str:
    return re.sub(r"[\s_-]", "", colour).lower()


@lru_cache(maxsize=1024)
def ink_on(hex: str) -> str:
    """The text colour that reads best on this one."""
    ink = max(LIGHT_INK, DARK_INK, key=lambda ink: contrast(ink, hex))
    # On a few middle tones only true black reaches 4.5:1.
    return ink if contrast(ink, hex) >= 4.5 else "#000000"


def contrast(one: str, other: str) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def pick(choices: Sequence[str], word: str) -> str:
    """The same choice for a word in every run, which `hash` would not give."""
    return choices[crc32(word.encode(errors="replace")) % len(choices)]


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (byte / 255 for byte in bytes.fromhex(hex_of(colour)[1:]))
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
