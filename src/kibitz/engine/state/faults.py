"""Where in a designer's own files something happened."""

import inspect
import linecache
import re
import sys
import traceback
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from kibitz.engine.base.errors import Looping, RulesError
from kibitz.engine.base.package import ROOT
from kibitz.engine.state.error_hints import explain

_PACKAGE = str(ROOT)
_GAMES = str(ROOT / "games")
_LIBRARIES = (str(Path(inspect.__file__).parent), "<")
_MOST_FRAMES = 8

LOOP_MESSAGE = (
    "The rules loop here without asking anything. "
    "Give the loop a way to end, or ask a player inside it."
)


class Place(NamedTuple):
    file: str
    line: int

    @property
    def source(self) -> str:
        return linecache.getline(self.file, self.line).strip()

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


class Fault(NamedTuple):
    """What went wrong, and the designer's lines that led there, outermost first."""

    message: str
    places: tuple[Place, ...]

    @property
    def place(self) -> Place:
        return self.places[-1]

    @property
    def looping(self) -> bool:
        return self.message == LOOP_MESSAGE

    def __str__(self) -> str:
        lines = [f"{place}\n    {place.source}".rstrip() for place in self.places]
        return "\n".join([*lines, self.message])


def is_designers(file: str) -> bool:
    if file.startswith(_GAMES):
        return True
    return not file.startswith((_PACKAGE, *_LIBRARIES)) and "site-packages" not in file


def caller() -> Place | None:
    """The line of the rules that is running now."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and not is_designers(frame.f_code.co_filename):
        frame = frame.f_back
    return frame and Place(frame.f_code.co_filename, frame.f_lineno)


def fault_from(error: BaseException, fallback: Place) -> Fault:
    """`error` without the engine's frames. With no frame left, it is laid at `fallback`."""
    frames = [
        (frame, Place(frame.f_code.co_filename, line or 1))
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_designers(frame.f_code.co_filename)
    ]
    places = list(dict.fromkeys(place for _, place in reversed(frames)))
    if isinstance(error, RulesError) and error.attribute:
        places = [assignment_of(error.attribute, fallback)]
    elif isinstance(error, RulesError) and error.place:
        places.insert(0, Place(*error.place))
    if isinstance(error, Looping):
        message = LOOP_MESSAGE
    elif isinstance(error, RulesError):
        message = str(error)
    else:
        message = explain(error, frames[-1][0] if frames else None)
    return Fault(message, tuple(reversed(places[:_MOST_FRAMES])) or (fallback,))


def place_of(rules: type) -> Place:
    """Where a game's `turn` is written."""
    code = rules.turn.__code__  # type: ignore[attr-defined]
    return Place(code.co_filename, code.co_firstlineno)


def assignment_of(attribute: str, fallback: Place) -> Place:
    """The first line that sets or defines a name."""
    name = re.escape(attribute)
    pattern = re.compile(rf"(^\s*|\.){name}\s*(:[^=]+)?=[^=]|^\s*(class|def) {name}\b")
    for number, text in enumerate(linecache.getlines(fallback.file), start=1):
        if pattern.search(text):
            return Place(fallback.file, number)
    return fallback
