"""What is done with any value of a game: it is keyed, copied, redacted and written as JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from operator import attrgetter
from typing import Any, Protocol

from kibitz.engine.components.walker import (
    SCALARS,
    UNCHANGING,
    Dispatch,
    Unsupported,
    field_names,
    fields_of,
    keep,
    rebuild,
)

OfCard = Callable[[Any], Any] | None  # What to put in a card's place.


def key(value: Any, card_key: OfCard = None) -> Hashable:
    """A hashable stand-in for a value, equal across matches. Cards stand for themselves."""
    found: Hashable = value if type(value) in UNCHANGING else _KEY[type(value)](value, card_key)
    return found


def keys(values: Collection[Any], card_key: OfCard) -> list[Hashable]:
    return [v if type(v) in UNCHANGING else _KEY[type(v)](v, card_key) for v in values]


def face_key(value: Any) -> Hashable:
    """A key under which identical copies of a card are one."""
    found: Hashable = value if type(value) in UNCHANGING else _KEY[type(value)](value, _FACE)
    return found


def _record_key(record: Any, card_key: OfCard) -> Hashable:
    parts = record if isinstance(record, tuple) else fields_of(record).values()
    return (type(record).__name__, *keys(parts, card_key))


_FACE = attrgetter("_face")
_KEY = Dispatch(
    "_keyed",
    record=_record_key,
    sequence=lambda value, card_key: (type(value).__name__, *keys(value, card_key)),
    mapping=lambda value, card_key: (dict, *keys(value, card_key), *keys(value.values(), card_key)),
)


def to_json(value: Any, card_json: OfCard = None) -> Any:
    """A value as plain JSON data. Records and their digests depend on every byte of it."""
    return value if type(value) in SCALARS else _JSON[type(value)](value, card_json)


def record_json(kind: type, parts: Mapping[str, Any], card_json: OfCard) -> Any:
    written = {name: to_json(part, card_json) for name, part in parts.items()}
    return {"record": kind.__name__, "fields": written}


_JSON = Dispatch(
    "_as_json",
    record=lambda value, card_json: record_json(type(value), fields_of(value), card_json),
    sequence=lambda value, card_json: [to_json(part, card_json) for part in value],
    mapping=lambda value, card_json: {"pairs": to_json([*value.items()], card_json)},
    enum=lambda value, _: value.name,
)


class Viewer(Protocol):
    """One seat, or with no `seat` a spectator."""

    seat: int | None
    seat_mask: int

    @property
    def players(self) -> Sequence[Any]: ...
    def card(self, card: Any) -> Any: ...
    def window_on(self, zone: Any) -> Any: ...


def redact(value: Any, viewer: Viewer) -> Any:
    """A copy that holds only what the viewer knows."""
    return value if type(value) in UNCHANGING else _SEEN[type(value)](value, viewer)


def _redact_parts(value: Any, viewer: Viewer) -> Any:
    if isinstance(value, tuple) and all(redact(part, viewer) is part for part in value):
        return value
    return rebuild(value, lambda part: redact(part, viewer))


_SEEN = Dispatch(
    "_seen", record=_redact_parts, sequence=_redact_parts, mapping=_redact_parts, other=keep
)


class Home(Protocol):
    """The state that a copy is to live in."""

    @property
    def players(self) -> Sequence[Any]: ...
    @property
    def zones(self) -> Sequence[Any]: ...
    @property
    def supplies(self) -> Sequence[Any]: ...


class Copier:
    """Copies values into a state. What two attributes share stays shared.

    Values of the `kept` types are not copied, and each card in `relabel` becomes another.
    """

    __slots__ = ("copies", "home", "kept", "relabel")

    def __init__(self, home: Home, relabel: Mapping[Any, Any], kept: frozenset[object]) -> None:
        self.home, self.relabel, self.kept = home, relabel, kept
        self.copies: dict[int, Any] = {}

    def attributes(self, source: dict[str, Any]) -> dict[str, Any]:
        copied, kept = dict(source), self.kept
        for name, value in source.items():
            if type(value) not in kept:
                try:
                    copied[name] = _COPY[type(value)](value, self)
                except Unsupported as error:
                    raise Unsupported(error.value, name) from None
        return copied

    def copy(self, value: Any) -> Any:
        return value if type(value) in self.kept else _COPY[type(value)](value, self)

    # Each copy is noted before it is filled, so that values may refer to each other.

    def fill(self, value: Any, twin: Any, parts: list[Any]) -> Any:
        """`parts` is the list in `twin`, which still holds the parts of `value`."""
        self.copies[id(value)] = twin
        if not (kept := self.kept).issuperset(map(type, parts)):
            parts[:] = [p if type(p) in kept else _COPY[type(p)](p, self) for p in parts]
        return twin

    def furnish(self, value: Any, twin: Any, attributes: Mapping[str, Any]) -> Any:
        self.copies[id(value)] = twin
        for name, part in attributes.items():
            object.__setattr__(twin, name, self.copy(part))
        return twin


def _copy_sequence(value: Any, copier: Copier) -> Any:
    if (twin := copier.copies.get(id(value))) is not None:
        return twin
    if type(value) is list:
        return copier.fill(value, twin := value.copy(), twin)
    if not isinstance(value, tuple):
        raise Unsupported(value)
    return copier.copies.setdefault(id(value), rebuild(value, copier.copy))


def _copy_mapping(value: Any, copier: Copier) -> Any:
    if type(value) not in (dict, Counter, defaultdict):
        raise Unsupported(value)
    if (twin := copier.copies.get(id(value))) is None:
        copy, kept = copier.copy, copier.kept
        twin = copier.copies[id(value)] = value.copy()
        twin.clear()
        for name, part in value.items():
            twin[copy(name)] = part if type(part) in kept else copy(part)
    return twin


def _copy_record(value: Any, copier: Copier) -> Any:
    if isinstance(value, tuple) or id(value) in copier.copies:
        return _copy_sequence(value, copier)
    names = getattr(value, "__dict__", field_names(type(value)) or ())
    parts = {name: getattr(value, name) for name in names}
    return copier.furnish(value, object.__new__(type(value)), parts)


_COPY = Dispatch("_copied", record=_copy_record, sequence=_copy_sequence, mapping=_copy_mapping)
