"""The values that a game's state and options are made of, and their keys."""

from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.boards import Board, Cell
from kibitz.engine.components.cards import Card, Hidden, face_of, number_of
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.zones import Zone

SCALARS = frozenset({int, str, bool, float, type(None)})
UNCHANGING = SCALARS | {Cell, range}


class Unsupported(RulesError):
    """A value that cannot be saved, shown or compared."""

    def __init__(self, value: object, attribute: str = "") -> None:
        kind = "set" if isinstance(value, set | frozenset) else type(value).__name__
        where = f"`{attribute}` holds" if attribute else "An option or a log line holds"
        fix = "Use a list." if kind == "set" else "Mark your own classes with @dataclass."
        super().__init__(
            f"{where} a {kind}, which cannot be saved. Use numbers, text, lists, tuples, dicts, "
            f"dataclasses, cards, zones, boards, supplies and players. {fix}",
            attribute=attribute,
        )
        self.value = value


_FIELD_NAMES: dict[type, tuple[str, ...] | None] = {}


def field_names(kind: type) -> tuple[str, ...] | None:
    """The fields of a record (a dataclass or a named tuple), or None for another type."""
    if kind not in _FIELD_NAMES:
        named = getattr(kind, "_fields", None) if issubclass(kind, tuple) else None
        _FIELD_NAMES[kind] = tuple(f.name for f in fields(kind)) if is_dataclass(kind) else named
    return _FIELD_NAMES[kind]


def rebuild(record: Any, convert: Callable[[Any], Any]) -> Any:
    """A tuple or a dataclass like `record`, with each part converted."""
    kind = type(record)
    if isinstance(record, tuple):
        return tuple.__new__(kind, [convert(part) for part in record])
    names = field_names(kind)
    if names is None:
        raise Unsupported(record)
    twin = object.__new__(kind)
    for name in names:
        object.__setattr__(twin, name, convert(getattr(record, name)))
    return twin


def key(value: Any, card_key: Callable[[Card], Hashable] | None = None) -> Hashable:
    """A hashable stand-in for a value, equal across matches. Cards stand for themselves."""
    kind = type(value)
    if kind in UNCHANGING:
        return value  # type: ignore[no-any-return]
    if isinstance(value, Card):
        return card_key(value) if card_key else value
    if isinstance(value, Player):
        return (Player, value.seat)
    if kind is Zone or kind is Supply:
        return (type, kind.__name__, value._index)
    if isinstance(value, tuple | list):
        return (kind.__name__, *[key(part, card_key) for part in value])
    if isinstance(value, dict):
        return (dict, *[(key(k, card_key), key(v, card_key)) for k, v in value.items()])
    if isinstance(value, Board):
        parts = value._contents
        return (Board, *[p if type(p) in UNCHANGING else key(p, card_key) for p in parts])
    if isinstance(value, Enum):
        return value
    names = field_names(kind)
    if names is None:
        raise Unsupported(value)
    return (kind.__name__, *[key(getattr(value, name), card_key) for name in names])


def face_key(value: Any) -> Hashable:
    """A key under which identical copies of a card are one."""
    return value if type(value) in UNCHANGING else key(value, face_of)


def exact_card(card: Card) -> Any:
    return {"card": card.name, "copy": number_of(card)}


def _numbered(named: dict[str, Any], namesakes: int) -> dict[str, Any]:
    return named | {"number": namesakes + 1} if namesakes else named


def to_json(value: Any, card_json: Callable[[Card], Any] = exact_card) -> Any:
    """A value as plain JSON data."""
    kind = type(value)
    if kind in SCALARS:
        return value
    if isinstance(value, Card):
        return card_json(value)
    if kind is Hidden:
        return {"back": value.back}
    if isinstance(value, Player):
        return {"player": value.seat}
    if kind is Zone:
        named = {"zone": value.name, "owner": None if value.owner is None else value.owner.seat}
        before = value._match.zones[: value._index]
        return _numbered(
            named, sum(z.name == value.name and z.owner is value.owner for z in before)
        )
    if kind is Supply:
        before = value._match.supplies[: value._index]
        return _numbered({"supply": value.name}, sum(each.name == value.name for each in before))
    if isinstance(value, Enum):
        return value.name
    if (names := field_names(kind)) is not None:
        parts = {name: to_json(getattr(value, name), card_json) for name in names}
        return {"record": kind.__name__, "fields": parts}
    if isinstance(value, tuple | list | range):
        return [to_json(part, card_json) for part in value]
    if isinstance(value, dict):
        return {"pairs": [to_json(pair, card_json) for pair in value.items()]}
    if isinstance(value, Board):
        return {"board": to_json(value.pieces(), card_json)}
    raise Unsupported(value)
