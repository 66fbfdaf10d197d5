"""The cards, zones, players, spaces and words that a value is made of."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kibitz.art.placing import PLACE_NAMES, BoardLayout
from kibitz.engine.components.walker import field_names

_MOVE_NAMES = (*PLACE_NAMES, "to", "start", "origin", "destination", "target")


class OptionPart(NamedTuple):
    """`name` is the field that holds it. An option that has no parts has no name."""

    name: str
    value: Any


def parts_of(value: Any, plans: Sequence[BoardLayout], name: str = "") -> Iterator[OptionPart]:
    names = field_names(type(value))
    if any(plan.holds(value) for plan in plans):
        yield OptionPart(name, value)
    elif names is not None:
        for field in names:
            yield from parts_of(getattr(value, field), plans, field)
    elif isinstance(value, tuple | list):
        for part in value:
            yield from parts_of(part, plans, name or "item")
    else:
        yield OptionPart(name, value)


def space_named(part: OptionPart, plans: Sequence[BoardLayout]) -> str | None:
    """The id on screen of the space that this part is, if it is one."""
    if isinstance(part.value, int) and part.name and part.name not in _MOVE_NAMES:
        return None
    return next((plan.target(part.value) for plan in plans if plan.holds(part.value)), None)
