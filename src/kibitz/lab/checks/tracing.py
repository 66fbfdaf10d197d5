"""Finding the line to blame, by running the rules again one line at a time."""

import sys
from collections.abc import Callable
from itertools import zip_longest
from types import FrameType
from typing import Any

from kibitz.engine.base.errors import Pause
from kibitz.engine.state.faults import Place, is_designers

Changes = list[tuple[Place, object]]

MOST_LINES = 200_000


def changes(run: Callable[[], object], observe: Callable[[], object]) -> Changes:
    """Each line of a designer's files after which `observe` gave something new."""
    found: Changes = []
    running: dict[FrameType, Place] = {}
    latest: Place | None = None
    seen, lines = observe(), 0

    def look(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal seen, latest, lines
        if not is_designers(frame.f_code.co_filename):
            return None
        if (lines := lines + 1) > MOST_LINES:
            raise Pause
        if (now := observe()) != seen:
            seen = now
            if blamed := running.get(frame, latest):
                found.append((blamed, now))
        if event == "return":
            running.pop(frame, None)
        elif event == "line":
            latest = running[frame] = Place(frame.f_code.co_filename, frame.f_lineno)
        return look

    before = sys.gettrace()
    sys.settrace(look)
    try:
        run()
    except Pause:
        pass
    finally:
        sys.settrace(before)
    return found


def first_change(run: Callable[[], object], observe: Callable[[], object]) -> Place | None:
    return next((place for place, _ in changes(run, observe)), None)


def first_difference(one: Changes, other: Changes) -> Place | None:
    for mine, theirs in zip_longest(one, other):
        if mine is None or theirs is None or mine[1] != theirs[1]:
            place: Place = (mine or theirs)[0]
            return place
    return None
