"""A game's log lines and faults, as a page may be sent them."""

from pathlib import Path
from typing import Any

from kibitz.engine.base.errors import Looping
from kibitz.engine.base.watchdog import watching
from kibitz.engine.components.knowledge import EVERYONE
from kibitz.engine.rules.match import Match
from kibitz.engine.state.faults import Fault
from kibitz.engine.state.log import Line


def fault_data(fault: Fault) -> dict[str, Any]:
    """It names its file, but not the host's folders."""
    place = fault.place
    return {
        "message": fault.message,
        "file": Path(place.file).name,
        "line": place.line,
        "source": place.source,
    }


def text_of(match: Match, line: Line, seat_mask: int = EVERYONE) -> str:
    """A record says itself with the designer's own `__str__`, which may fail or loop."""
    try:
        with watching(match):
            return line.text(seat_mask)
    except (Exception, Looping):
        return line.template
