"""A cell's text as a typed value. A refusal is a ValueError that says what to write instead."""

import re
from collections.abc import Callable, Collection
from decimal import Decimal
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.notation import Notation
from kibitz.sheets.spoilage import BECAME_A_DATE, is_date

Reader = Callable[[str], Any]

LARGEST = 10**15  # A spreadsheet keeps 15 digits.
_YES = ("yes", "true", "x", "✓", "✔", "wahr", "vrai", "verdadero")
_NO = ("no", "false", "falsch", "faux", "falso")
_SHORT_YES, _SHORT_NO = ("y", "1", "1.0", "1,0"), ("n", "0", "0.0", "0,0", "")
_NOTHING = ("", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "\N{MINUS SIGN}", "n/a", "n.a.")
# A Japanese or Chinese keyboard types wide digits and signs.
_NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF0B, 0xFF1A)} | {0x2212: ord("-")}
_DRESSING = re.compile(r"^'|(?<![\d.,])[$€£¥] ?| ?[$€£¥]$")
_PLAIN = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,3})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,. '\u2019])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_TWO_WAYS = re.compile(r"([+-]?[1-9]\d{0,2})([.,])(\d{3})")


def is_empty(text: str) -> bool:
    """A dash or n/a is how people leave a cell empty on purpose."""
    return text.lower() in _NOTHING


def _digits(text: str) -> str:
    return _DRESSING.sub("", text.translate(_NARROWED)).removesuffix("%").strip()


def number_in(text: str) -> float | None:
    """The number that a cell shows, if any. A lone comma or point is taken as the decimal sign."""
    digits = _digits(text)
    if not _PLAIN.fullmatch(digits):
        if not (grouped := _GROUPED.fullmatch(digits)):
            return None
        digits = digits.replace(grouped[1], "")
    return float(Decimal(digits.replace(",", ".")).scaleb(-2 if text.endswith("%") else 0))


def has_two_meanings(text: str, sign: str) -> re.Match[str] | None:
    """Where `sign` might either group thousands or start the decimals."""
    parts = _TWO_WAYS.fullmatch(_digits(text))
    return parts if parts and parts[2] == sign else None


def refuse_two_meanings(text: str, sign: str) -> None:
    if parts := has_two_meanings(text, sign):
        whole, _, rest = parts.groups()
        fraction = f"{whole}.{rest}".rstrip("0").rstrip(".") if rest[-1] == "0" else ""
        raise ValueError(
            f"{text!r} could mean {whole}{rest} or {fraction or f'{whole}.{rest}0'}. "
            "Write one of those."
        )


def decimal(text: str) -> float:
    refuse_two_meanings(text, ",")
    value = number_in(text)
    if not text:
        raise ValueError(
            "this is empty. Write a number, or give the column a default in the rules."
        )
    if value is None and is_date(text):
        raise ValueError(BECAME_A_DATE.format(text))
    if value is None:
        raise ValueError(f"{text[:40]!r} is not a number. Write one in digits, such as 3.")
    if abs(value) >= LARGEST:
        raise ValueError(f"{text[:40]!r} is too large. Write a number of at most 15 digits.")
    return value + 0.0  # -0.0 would print differently from 0.0.


def whole_number(text: str) -> int:
    if len(text) < 10 and text.isdecimal():
        return int(text)
    refuse_two_meanings(text, ".")
    value = decimal(text)
    if text.endswith("%"):
        raise ValueError(
            f"{text!r} is a percentage. Write {text[:-1].strip()}, or make the column a float."
        )
    if not value.is_integer():
        raise ValueError(f"{text!r} is not a whole number. Write one such as 3.")
    return int(value)


def yes_or_no(text: str) -> bool:
    if text.lower() in _YES + _SHORT_YES:
        return True
    if text.lower() in _NO + _SHORT_NO:
        return False
    raise ValueError(f"{text[:40]!r} is neither yes nor no. Write one of those.")


def reader_for(column: str, annotation: Any) -> Reader:
    simple: dict[Any, Reader] = {str: str, int: whole_number, float: decimal, bool: yes_or_no}
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return lambda text: _one_of(text, arguments)
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        read = reader_for(column, next(kind for kind in arguments if kind is not NoneType))
        return lambda text: read(text) if text else None
    if is_a_notation(annotation):
        return annotation  # type: ignore[no-any-return]
    if annotation not in simple:
        raise RulesError(
            f"The card column {column!r} must be str, int, float, bool, Price, Effect or Trigger."
        )
    return simple[annotation]


def is_a_notation(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Notation)


def kind_in_words(annotation: Any) -> str:
    if is_a_notation(annotation):
        return str(annotation.KIND)
    parts = [part for part in get_args(annotation) if part is not NoneType]
    if get_origin(annotation) is Literal:
        return f"one of {', '.join(map(str, parts))}"
    kinds = {str: "text", int: "a whole number", float: "a number", bool: "yes or no"}
    return kind_in_words(parts[0]) if parts else kinds[annotation]


def takes_dashes(annotation: Any) -> bool:
    """Whether a dash is a value of this type, and not an empty cell."""
    parts = get_args(annotation)
    if get_origin(annotation) is Literal:
        return any(isinstance(value, str) and value and is_empty(value) for value in parts)
    return annotation is str or any(map(takes_dashes, parts))


def _one_of(text: str, allowed: tuple[Any, ...]) -> Any:
    for value in allowed:
        if str(value).lower() == text.lower() or (type(value) is int and number_in(text) == value):
            return value
    raise ValueError(f"{text[:40]!r} is not one of: {', '.join(map(str, allowed))}.")


def guess_type(cells: Collection[str]) -> Any:
    """For a column that no class declares, by the cells that are not empty."""
    filled = {cell.lower() for cell in cells if cell}
    if not filled:
        return str
    if filled <= {*_YES, *_NO}:
        return bool
    numbers = [number for cell in filled if (number := number_in(cell)) is not None]
    if len(numbers) < len(filled):
        return str
    is_whole = all(map(float.is_integer, numbers)) and not any("%" in cell for cell in filled)
    return int | None if is_whole else float | None
