"""From what a page or a bot sends to the event that is stored."""

from pathlib import Path
from random import random
from typing import Any

from kibitz.engine.base.errors import BadInput, Looping
from kibitz.engine.base.watchdog import watching
from kibitz.engine.components.values import face_key, to_json
from kibitz.engine.decisions.shapes import Free, Picks, Shape
from kibitz.engine.state.faults import fault_from, place_of
from kibitz.table.base.messages import STALE, Event, MoveRequest
from kibitz.table.game_host.live_game import LiveGame

ALIKE = (
    "That move would be saved just as another on offer is, so it cannot be played. The designer "
    "should give the two different names: they may be an enum member and a word."
)


def event_for(play: LiveGame, move: MoveRequest) -> Event:
    """It is refused unless it fits."""
    question, offered = play.question_for(move.seat), play.keys.of(move.seat)
    if question is None or len({*move.keys}) < len(move.keys) or not {*move.keys} <= {*offered}:
        raise BadInput(STALE)
    if move.to_chance or move.made is not None:
        picks = _picks_made(play, question.shape, move)
    elif question.shape.options or question.shape.kind in ("some", "ordering"):
        picks = tuple(offered.index(key) for key in move.keys)
    else:
        picks = (move.number,) if move.keys and move.number is not None else ()
    if not question.shape.allows(picks):
        raise BadInput("That is not a complete answer to the question.")
    if not play.fits(event := answer_event(play, move.seat, picks, move.time)):
        raise BadInput(STALE)
    return event


def _picks_made(play: LiveGame, shape: Shape[Any], move: MoveRequest) -> Picks:
    try:
        with watching(play.match):
            if move.to_chance:
                return shape.at_random(random)
            if not isinstance(shape, Free):
                raise BadInput(STALE)
            return shape.received(move.made)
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
