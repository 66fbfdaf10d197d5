"""Log lines: templates with values, turned into words for one reader at a time."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from itertools import groupby
from string import Formatter
from typing import Any, Literal, NamedTuple

from kibitz.engine.components.cards import EVERYONE, Card, Hidden, Secret
from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.components.protocol import Component
from kibitz.engine.components.walker import UNCHANGING, field_names, rebuild
from kibitz.engine.components.zones import Zone

LineKind = Literal["say", "announce", "answer", "chance"]

DIE = "A die shows {result}"  # Its line holds the die's sides too, for a screen to draw it.


class Line(NamedTuple):
    kind: LineKind
    turn: int
    template: str
    values: tuple[Any, ...]
    time: int = 0

    @property
    def is_said(self) -> bool:
        """Whether the rules said it themselves."""
        return self.kind in ("say", "announce")

    def text(self, seat_mask: int = EVERYONE) -> str:
        """The line as read by `seat_mask`. By default nothing is hidden."""
        values = iter(self.values)
        return "".join(
            literal + (_format(uncover(next(values), seat_mask), style) if field else "")
            for literal, field, style in parse(self.template)
        )


@lru_cache(maxsize=4096)
def parse(template: str) -> list[tuple[str, str | None, str | None]]:
    try:
        return [(literal, field, style) for literal, field, style, _ in Formatter().parse(template)]
    except ValueError:
        return [(template, None, None)]


def write(
    kind: LineKind,
    turn: int,
    template: str,
    values: Mapping[str, Any],
    known: Knowledge,
    time: int = 0,
) -> Line:
    """Fix a line's values, and who may read them, as they are now.

    It never fails: a game must go the same way whether or not its log is kept.
    """
    template = str(template)
    fields = (field for _, field, _ in parse(template) if field)
    return Line(
        kind, turn, template, tuple(_look_up(field, values, known) for field in fields), time
    )


def _look_up(field: str, values: Mapping[str, Any], known: Knowledge) -> Any:
    name, *path = field.split(".")
    if name not in values:
        return f"{{{field}}}"
    value = values[name]
    seats = EVERYONE
    for attribute in path:
        if isinstance(value, Card):
            seats &= known[value]
        value = "?" if attribute.startswith("_") else getattr(value, attribute, "?")
    value = cover(value, known)
    return value if seats == EVERYONE else Secret(value, seats, "?")


def _convert(value: Any, convert: Callable[[Any], Any]) -> Any:
    if isinstance(value, tuple) or field_names(type(value)) is not None:
        return rebuild(value, convert)
    return value


def cover(value: Any, known: Knowledge) -> Any:
    """An unchanging copy of `value` in which each card remembers who knew it."""
    if type(value) in UNCHANGING or isinstance(value, Secret | Enum):
        return value
    if issubclass(type(value), Component):  # A proxy gives another class to `isinstance`.
        logged = type(value)._logged(value, known.__getitem__)
        return logged if logged is value else cover(logged, known)
    if isinstance(value, dict):
        value = [_Pair(*pair) for pair in value.items()]
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, Iterable) and not isinstance(value, tuple):
        return tuple(cover(part, known) for part in value)
    return _convert(value, lambda part: cover(part, known))


def uncover(value: Any, seat_mask: int) -> Any:
    if type(value) in UNCHANGING:
        return value
    if isinstance(value, Secret):
        readable = seat_mask == EVERYONE or value.seats & seat_mask
        return uncover(value.value, seat_mask) if readable else value.cover
    return _convert(value, lambda part: uncover(part, seat_mask))


class _Pair(NamedTuple):
    name: Any
    value: Any

    def __str__(self) -> str:
        return f"{words(self.name)}: {words(self.value)}"


def _format(value: Any, style: str | None) -> str:
    if style and isinstance(value, int | float):
        try:
            return format(value, style)
        except ValueError:
            pass
    return words(value)


def words(value: Any) -> str:
    """A value as a person would say it. A record may say itself, with `__str__`."""
    kind = type(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return "nothing"
    if isinstance(value, Enum):
        return value.name.lower().replace("_", " ")
    if (names := field_names(kind)) is not None:
        if kind.__str__ is not object.__str__:  # type: ignore[comparison-overlap]
            try:
                return str(value)
            except (AttributeError, TypeError):
                pass  # It read a hidden card; the plain form below does not.
        title = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).lower()
        parts = [getattr(value, name) for name in names]
        return f"{title}: {words(parts)}" if parts else title
    if isinstance(value, tuple | list) and kind is not Zone:
        return _join(list(_counting_hidden(value)))
    return str(value)


def _counting_hidden(parts: Iterable[Any]) -> Iterator[str]:
    for is_hidden, run in groupby(parts, lambda part: type(part) is Hidden):
        said = [words(part) for part in run]
        yield from [f"{len(said)} cards"] if is_hidden and len(said) > 1 else said


def _join(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return parts[0] if parts else "nothing"
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


def story(lines: Sequence[Line]) -> list[Line]:
    """The log without the bare answers and rolls that the rules went on to put in words."""
    told: list[Line] = []
    bare: list[Line] = []
    for line in lines:
        if bare and line.turn != bare[0].turn:
            told += bare
            bare = []
        if line.is_said:
            told.append(line)
            bare = []
        else:
            bare.append(line)
    return told + bare
