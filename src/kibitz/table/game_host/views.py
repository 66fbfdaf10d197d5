"""A game as each viewpoint is shown it. Nothing else about a game in play leaves the host."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import Looping
from kibitz.engine.base.watchdog import watching
from kibitz.engine.decisions.questions import Question
from kibitz.engine.observation.observation import Observation, observation_of
from kibitz.table.base.messages import View, Viewpoint
from kibitz.table.game_host.boxes import OpenBox
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.game_host.log_text import lines_of
from kibitz.table.scenes.scene import scene_of
from kibitz.table.scenes.widgets import widget_view


def views_of(
    play: LiveGame, box: OpenBox, first_lines: Mapping[Viewpoint, int], with_stills: bool
) -> Generator[None, None, dict[Viewpoint, View]]:
    """It yields after each scene, so that the time limit is not shared among many seats."""
    match, views = play.match, {}
    with suppress(Looping), watching(match):  # The scene then says where the look loops.
        box.pictures.hang_all(match.knowledge)
    stills = [
        (match.as_it_was(still.snapshot, still.log_length), still.milliseconds)
        for still in (play.stills if with_stills else ())
    ]
    for viewpoint, first in first_lines.items():
        seat, (question, keys) = viewpoint.seat, play.shown_to(viewpoint.seat)
        seen, in_words = observation_of(match, seat), dict[str, Any](prompt=None, options=[])
        if question and not viewpoint.is_players:
            with suppress(Exception, Looping), watching(match):
                asked = seen.question(question)
                in_words = {"prompt": asked.prompt, "options": asked.labels}
            question, keys = None, []
        shown: Json = shown_of(seen, box, question, keys) | {"stills": []}
        yield
        for at, ms in stills:
            shown["stills"].append(shown_of(observation_of(at, seat), box) | {"ms": ms})
            yield
        views[viewpoint] = View(shown, in_words, first, lines_of(match, first, seen.seat_mask))
    return views


def shown_of(
    seen: Observation, box: OpenBox, question: Question | None = None, keys: Sequence[str] = ()
) -> Json:
    shown = {"scene": scene_of(seen, box.pictures, question, keys)}
    if box.has_widget:
        shown["view"] = widget_view(seen, box.pictures, question, keys)
    return shown
