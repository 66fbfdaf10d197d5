"""The one way through a value: components speak for themselves, and containers are opened."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any, NoReturn

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cells import Cell

SCALARS = frozenset({int, str, bool, float, type(None)})
UNCHANGING = SCALARS | {Cell, range}

Handler = Callable[[Any, Any], Any]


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


def refuse(value: Any, _: Any) -> NoReturn:
    raise Unsupported(value)


def keep(value: Any, _: Any) -> Any:
    return value


class Dispatch(dict[type, Handler]):
    """One job's handler for each exact type, found at first need. Callers test for scalars first.

    A component does the job with its `method`. A record is a dataclass or a named tuple.
    """

    def __init__(
        self,
        method: str,
        *,
        record: Handler,
        sequence: Handler,
        mapping: Handler,
        enum: Handler = keep,
        other: Handler = refuse,
    ) -> None:
        self._method, self._record, self._other = method, record, other
        self._by_base = {
            Enum: enum,
            tuple: sequence,
            list: sequence,
            range: sequence,
            dict: mapping,
        }

    def __missing__(self, kind: type) -> Handler:
        if hasattr(kind, "_is_component"):
            handler: Handler = getattr(kind, self._method)
        elif field_names(kind) is not None and not issubclass(kind, Enum):
            handler = self._record
        else:
            bases = (each for base, each in self._by_base.items() if issubclass(kind, base))
            handler = next(bases, self._other)
        self[kind] = handler
        return handler


_FIELD_NAMES: dict[type, tuple[str, ...] | None] = {}


def field_names(kind: type) -> tuple[str, ...] | None:
    """The fields of a record, or None for another type."""
    if kind not in _FIELD_NAMES:
        named = getattr(kind, "_fields", None) if issubclass(kind, tuple) else None
        _FIELD_NAMES[kind] = tuple(f.name for f in fields(kind)) if is_dataclass(kind) else named
    return _FIELD_NAMES[kind]


def fields_of(record: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in field_names(type(record)) or ()}


def rebuild(value: Any, convert: Callable[[Any], Any]) -> Any:
    """A container or a record like `value`, with each part converted."""
    if isinstance(value, tuple):
        return tuple.__new__(type(value), [convert(part) for part in value])
    if isinstance(value, list):
        return [convert(part) for part in value]
    if isinstance(value, dict):
        (twin := value.copy()).clear()
        for name, part in value.items():
            twin[convert(name)] = convert(part)
        return twin
    record = object.__new__(type(value))
    for name, part in fields_of(value).items():
        object.__setattr__(record, name, convert(part))
    return record


_PARTS = Dispatch(
    "_parts",
    record=lambda value, _: fields_of(value).values(),
    sequence=keep,
    mapping=lambda value, _: [*value, *value.values()],
    enum=lambda *_: (),
    other=lambda *_: (),
)


def everything_in(values: Iterable[Any], visited: set[int] | None = None) -> Iterator[Any]:
    """These values and all that is inside them, once each, apart from scalars."""
    visited = set() if visited is None else visited
    for value in values:
        if type(value) not in UNCHANGING and id(value) not in visited:
            visited.add(id(value))
            yield value
            yield from everything_in(_PARTS[type(value)](value, None), visited)
