"""design.toml: how a game's cards look, and what its sell sheet says, with no code."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeVar, get_origin

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.wording import no_such
from kibitz.sheets.formats.decoding import decode
from kibitz.sheets.formats.files import is_sheet

T = TypeVar("T")

SETTINGS_FILE = "design.toml"
MOST_BYTES = 100_000
LAYOUTS = ("usual", "playing-card", "creature", "tableau", "text", "full-art", "tile")
FIGURES = ("people", "endings", "length", "wins", "ties")


@dataclass(frozen=True)
class Columns:
    """For each place on a card, the heading of the column that goes there."""

    title: str = ""
    corner: str = ""
    type: str = ""
    picture: str = ""
    icon: str = ""
    colour_by: str = ""
    stats: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    flavour: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()


@dataclass(frozen=True)
class DeckSettings:
    layout: str = ""
    back_colour: str = ""
    back_icon: str = ""
    back_picture: str = ""


@dataclass(frozen=True)
class Pitch:
    """For the sell sheet."""

    hook: str = ""
    points: tuple[str, ...] = ()
    photo: str = ""
    paper_playtests: tuple[str, ...] = ()
    figures: tuple[str, ...] = FIGURES
    contact: str = ""


@dataclass(frozen=True)
class Design:
    """`colours` has one for each type of card, and `icons` an emoji for each word in braces."""

    title: str = ""
    icon: str = ""
    layout: str = LAYOUTS[0]
    card_size: str = ""
    font: str = ""
    title_font: str = ""
    columns: Columns = Columns()
    colours: Mapping[str, str] = field(default_factory=dict)
    icons: Mapping[str, str] = field(default_factory=dict)
    decks: Mapping[str, DeckSettings] = field(default_factory=dict)
    sell_sheet: Pitch = Pitch()

    def deck(self, name: str) -> DeckSettings:
        decks = {setting_named(key): each for key, each in self.decks.items()}
        own = decks.get(setting_named(name), DeckSettings())
        return replace(own, layout=own.layout or self.layout)


def setting_named(key: str) -> str:
    """However it was spelt."""
    return re.sub("[- ]", "_", key.casefold()).replace("color", "colour")


def settings_file(source: Path) -> Path:
    """A sheet that is named alone has a file of its own name, since others may lie beside it."""
    if source.is_file():
        return source.with_suffix(".toml")
    own = (file.with_suffix(".toml") for file in sorted(source.iterdir()) if is_sheet(file))
    files = [source / SETTINGS_FILE, *own]
    return next((file for file in files if file.is_file()), files[0])


def text_in(file: Path) -> str:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise BadInput(f"{file} is over {MOST_BYTES // 1000} KB. Keep only settings in it.")
        return decode(file.read_bytes(), file, "Save it as plain text, in UTF-8.")[0]
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}.") from None


def design_in(text: str, file: Path) -> Design:
    try:
        design = _read(Design, tomllib.loads(text), "")
        for layout in (design.layout, *(deck.layout for deck in design.decks.values())):
            if layout and layout not in LAYOUTS:
                raise ValueError(no_such("layout", layout, LAYOUTS))
        for figure in set(design.sell_sheet.figures) - {*FIGURES}:
            raise ValueError(no_such("figure", figure, FIGURES))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(
            f'{file}: {error}. Write each line as in title = "My Game", with straight quotes.'
        ) from None
    except ValueError as error:
        raise BadInput(f"{file}: {error}") from None
    return replace(design, layout=design.layout or LAYOUTS[0])


def _read(kind: type[T], data: Any, where: str) -> T:
    known = {each.name: each.type for each in fields(kind)}  # type: ignore[arg-type]
    values = {}
    for key, value in _table(data, where).items():
        name = setting_named(key)
        if name not in known:
            raise ValueError(
                no_such(f"setting in [{where}] called" if where else "setting", key, known)
            )
        values[name] = _value(known[name], value, f"{where}.{key}".lstrip("."))
        if name == "layout":
            values[name] = values[name].strip().lower().replace(" ", "-")
    return kind(**values)


def _table(data: Any, where: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise ValueError(
            f"{where} has several settings. Put them under a line that says [{where}]."
        )
    return data


def _value(kind: Any, value: Any, where: str) -> Any:
    if get_origin(kind) is Mapping:
        inner = kind.__args__[1]
        return {k: _value(inner, v, f"{where}.{k}") for k, v in _table(value, where).items()}
    if get_origin(kind) is tuple:
        return tuple(
            _value(str, each, where) for each in (value if type(value) is list else [value])
        )
    if kind is not str:
        return _read(kind, value, where)
    if type(value) not in (str, int):
        raise ValueError(f'{where} is one text in quotes, as in {where.split(".")[-1]} = "words".')
    return str(value)
