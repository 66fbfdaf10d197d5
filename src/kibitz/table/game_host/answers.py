"""From what a page or a bot sends to the event that is stored."""

from collections.abc import Sequence
from pathlib import Path
from random import random
from typing import Any

from kibitz.engine.base.errors import BadInput, Looping
from kibitz.engine.base.watchdog import watching
from kibitz.engine.components.values import face_key, to_json
from kibitz.engine.decisions.shapes import Free, Picks
from kibitz.engine.state.faults import fault_from, place_of
from kibitz.table.game_host.live_game import Event, LiveGame

STALE = "That move is no longer on offer."
ALIKE = (
    "That move would be saved just as another on offer is, so it cannot be played. The designer "
    "should give the two different names: they may be an enum member and a word."
)


def picks_for(play: LiveGame, seat: int, keys: Sequence[str], number: Any) -> Picks:
    """`number` is the pick itself, for a question that has no options."""
    question, offered = play.question_for(seat), play.keys.of(seat)
    if question is None or len(set(keys)) < len(keys) or not set(keys) <= set(offered):
        raise BadInput(STALE)
    picks = tuple(offered.index(key) for key in keys)
    if question.shape.kind in ("number", "compose", "attempt"):
        picks = (number,) if keys and number is not None else ()
    if not question.shape.allows(picks):
        raise BadInput("That is not a complete answer to the question.")
    return picks


def picks_made(play: LiveGame, seat: int, key: str | None, made: Any, by_bot: bool) -> Picks:
    """A free answer, as a page sent it or as a bot would make it."""
    question = play.question_for(seat)
    if not (question and isinstance(question.shape, Free) and key in play.keys.of(seat)):
        raise BadInput(STALE)
    try:
        with watching(play.match):
            shape = question.shape
            return shape.at_random(random) if by_bot else shape.received(made)
    except BadInput:
        raise
    except (Exception, Looping) as error:
        fault = fault_from(error, place_of(play.match.setup.rules))
        where = f"{Path(fault.place.file).name}, line {fault.place.line}"
        raise BadInput(f"The rules cannot judge that. {where}: {fault.message}") from None


def answer_event(play: LiveGame, seat: int, picks: Picks, time: int | None) -> Event:
    """It is refused unless, read back, it is the same answer."""
    if (question := play.question_for(seat)) is None:
        raise BadInput(STALE)
    shape = question.shape
    parts = [to_json(part) for part in shape.parts(picks)]
    found = shape.find(parts, to_json)
    if found is None:  # Only NaN differs from itself.
        raise BadInput("That move holds `nan`, which cannot be saved. The rules need mending.")
    if face_key(shape.parts(found)) != face_key(shape.parts(picks)):
        raise BadInput(ALIKE)
    return Event("answer", seat, parts, time)
