"""Plain JSON for widgets: values on their way out, and checked against a type on their way in."""

import re
from collections.abc import Callable
from functools import cache, partial
from math import isfinite
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.engine.components.values import OfCard
from kibitz.engine.components.walker import SCALARS, Dispatch, field_names, fields_of

Reader = Callable[[Any, str], Any]  # Takes data, and the name of its place in the answer.

LARGEST_NUMBER = 2**53 - 1  # Beyond it, a browser's numbers are not exact.

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_KINDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


def plain(value: Any, card_data: OfCard = None) -> Any:
    """A record is an object, a player is a seat, and a board is a list of [space, piece]."""
    return value if type(value) in SCALARS else _PLAIN[type(value)](value, card_data)


def _plain_mapping(value: dict[Any, Any], card_data: OfCard) -> Any:
    if all(type(name) is str for name in value):
        return {name: plain(part, card_data) for name, part in value.items()}
    return plain([*value.items()], card_data)


_PLAIN = Dispatch(
    "_for_widget",
    record=lambda value, card_data: _plain_mapping(fields_of(value), card_data),
    sequence=lambda value, card_data: [plain(part, card_data) for part in value],
    mapping=_plain_mapping,
    enum=lambda value, _: value.name,
)


def parse(data: Any, kind: Any, where: str) -> Any:
    """`data` as a value of the type `kind`. Otherwise BadInput, which names the part at fault."""
    return _reader_for(kind)(data, where)


@cache
def _reader_for(kind: Any) -> Reader:
    """A type is taken apart once, since bots compose thousands of answers of it."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return partial(_within, _reader_for(arguments[0]), arguments[1])
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        [other] = [_reader_for(each) for each in arguments if each is not NoneType]
        return lambda data, where: None if data is None else other(data, where)
    if origin is Literal:
        return partial(_literal, arguments)
    if origin is list or (origin is tuple and arguments[1:] == (...,)):
        return partial(_sequence, origin, _reader_for(arguments[0]))
    if kind in _KINDS:
        return partial(_scalar, kind)
    if isinstance(kind, type) and field_names(kind) is not None:
        return partial(_record, kind)
    raise RulesError(
        f"{kind!r} cannot be composed. Use str, int, float, bool, Literal, list[...], "
        "`... | None`, and records of those."
    )


@cache
def _readers_of(kind: type) -> dict[str, Reader]:
    """Found at first use, because a record may hold others of its own kind."""
    hints = get_type_hints(kind, include_extras=True)
    return {name: _reader_for(hints[name]) for name in field_names(kind) or ()}


def _record(kind: Any, data: Any, where: str) -> Any:
    fields = _readers_of(kind)
    if type(data) is not dict or data.keys() != fields.keys():
        raise BadInput(f"{where} must have just these parts: {', '.join(fields)}.")
    return kind(*[read(data[name], f"{where}.{name}") for name, read in fields.items()])


def _sequence(kind: Any, read: Reader, data: Any, where: str) -> Any:
    if type(data) is not list:
        raise BadInput(f"{where} must be a list.")
    return kind([read(part, f"{where}[{at}]") for at, part in enumerate(data)])


def _literal(allowed: tuple[object, ...], data: Any, where: str) -> Any:
    if not any(data == each and type(data) is type(each) for each in allowed):
        raise BadInput(f"{where} must be one of {', '.join(map(str, allowed))}.")
    return data


def _scalar(kind: Any, data: Any, where: str) -> Any:
    if type(data) is not kind and not (kind is float and type(data) is int):
        raise BadInput(f"{where} must be {_KINDS[kind]}.")
    if kind is str:
        return _UNPRINTABLE.sub("", data)
    if not (abs(data) <= LARGEST_NUMBER and isfinite(data)):
        raise BadInput(f"{where} is too large a number.")
    return kind(data)


def _within(read: Reader, span: object, data: Any, where: str) -> Any:
    if not isinstance(span, range):
        raise RulesError("Limit a part with a range, as in Annotated[int, range(0, 101)].")
    value = read(data, where)
    is_number = isinstance(value, (int, float))
    if not span.start <= (value if is_number else len(value)) <= span.stop - 1:
        verb = "be" if is_number else "have a length of"
        raise BadInput(f"{where} must {verb} {span.start} to {span.stop - 1}.")
    return value
