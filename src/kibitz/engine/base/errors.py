"""What can go wrong, and the signals that unwind a step."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral


class BadInput(Exception):
    """A name, value or file from the user cannot be used. The message says how to mend it."""


class Failure(Exception):
    """A command could not finish, because the rules are broken or a worker died."""


class RulesError(Exception):
    """The rules asked the engine for something that it cannot do.

    The fault lies where it was raised, or else at `place`, or where `attribute` is first set.
    """

    def __init__(
        self, message: str, place: tuple[str, int] | None = None, *, attribute: str = ""
    ) -> None:
        super().__init__(message)
        self.place, self.attribute = place, attribute


class Signal(BaseException):
    """Unwinds a step. Not an `Exception`, so that `except Exception` in rules lets it pass."""


class Over(Signal):
    """The game has its outcome."""


class Pause(Signal):
    """Whoever runs the game wants it to stop here."""


class Looping(Signal):
    """The rules have run too long without asking anything."""


def whole(name: str, value: object) -> int:
    """NumPy's integers count, since a loop in a notebook often gives those."""
    if not isinstance(value, Integral):
        raise BadInput(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def unknown(kind: str, name: str, known: Iterable[str]) -> BadInput:
    """The error for a mistyped name, with the nearest right one."""
    names = list(known)
    if not names:
        return BadInput(f"There is no {kind} {name!r}: this game has none.")
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return BadInput(f"There is no {kind} {name!r}.{hint} Choose from: {', '.join(names)}.")
