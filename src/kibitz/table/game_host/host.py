"""The game host. It takes a game's reference and its events, and gives back plain data.

Long work is a generator, which yields wherever other tables may have a turn.
"""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kibitz.art.drawing import Picture
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import Failure, Looping
from kibitz.engine.components.declarations import Setting
from kibitz.engine.decisions.away import OneOrAway
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.replay.records import Record, parse_record
from kibitz.engine.rules.setups import Configuration, configure, spelling, still_known
from kibitz.folder.loading import load_game
from kibitz.folder.rulebooks import rulebook_of
from kibitz.folder.saved_games import replay_under
from kibitz.table.base.messages import (
    LINES_KEPT,
    BoxLid,
    Brief,
    Checkpoint,
    Ending,
    Event,
    History,
    LogLine,
    LogPoint,
    MoveRequest,
    Status,
    View,
    Viewpoint,
)
from kibitz.table.game_host.answers import event_for
from kibitz.table.game_host.boxes import OpenBox
from kibitz.table.game_host.checkpoints import checkpoint_of, open_game, resumed
from kibitz.table.game_host.endings import ending_of, ending_of_record
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.game_host.log_text import end_of, lines_of
from kibitz.table.game_host.positions import save_position
from kibitz.table.game_host.replay_cursor import ReplayCursor
from kibitz.table.game_host.views import shown_of, views_of
from kibitz.table.scenes.widgets import widget_view

CURSORS_KEPT, RULEBOOKS_KEPT = 4, 10


class GameHost:
    def __init__(self) -> None:
        self._boxes: dict[str, OpenBox] = {}
        self._games: dict[Brief, LiveGame] = {}
        self._cursors: dict[Brief, ReplayCursor] = {}

    def _box(self, folder: str) -> OpenBox:
        if folder not in self._boxes:
            self._boxes[folder] = OpenBox(load_game(folder))
        return self._boxes[folder]

    def new_pictures(self) -> dict[str, dict[str, Picture]]:
        """By folder, those that have been named since this was last called."""
        found = {
            folder: box.pictures.new.copy()
            for folder, box in self._boxes.items()
            if box.pictures.new
        }
        for folder in found:
            self._boxes[folder].pictures.new.clear()
        return found

    # A game's folder

    def lid(self, folder: str) -> BoxLid:
        return self._box(folder).lid()

    def load(self, folder: str) -> None:
        self._box(folder)

    def spellings(self, folder: str, settings: Sequence[str]) -> list[str]:
        return [spelling(self._box(folder).folder.rules, each) for each in settings]

    def configure(
        self, folder: str, players: int | None, edition: str | None, options: Mapping[str, object]
    ) -> Configuration:
        return configure(self._box(folder).folder.rules, players, edition, options).config

    def still_known(self, folder: str, settings: Mapping[str, Setting]) -> dict[str, Setting]:
        return still_known(self._box(folder).folder.rules, settings)

    def rulebook(self, folder: str, config: Configuration) -> str:
        box = self._box(folder)
        if config not in box.rulebooks:
            text = rulebook_of(box.folder, config.under(box.folder.rules))
            kept = [*box.rulebooks.items(), (config, box.pictures.icons.as_words(text))]
            box.rulebooks = dict(kept[-RULEBOOKS_KEPT:])
        return box.rulebooks[config]

    # A game in play

    def open(self, brief: Brief, history: History) -> Generator[None, None, tuple[Status, int]]:
        """Also how many of the events fitted."""
        try:
            play, count = yield from open_game(self._box(brief.folder).folder, brief, history)
        except (Exception, Looping):
            if history.checkpoint is None:
                raise
            raise StaleCheckpoint from None
        self._games[brief] = play
        return play.status(), count

    def close(self, brief: Brief) -> None:
        self._games.pop(brief, None)
        self._cursors.pop(brief, None)

    def event_for(self, brief: Brief, move: MoveRequest) -> Event:
        return event_for(self._games[brief], move)

    def absence(self, brief: Brief, seat: int, seconds: int) -> Event:
        question = self._games[brief].question_for(seat)
        assert question and isinstance(question.shape, OneOrAway)
        return Event("away", seat, question.shape.parts(question.shape.absence(seconds)))

    def apply(self, brief: Brief, event: Event) -> Status:
        (play := self._games[brief]).apply(event)
        return play.status()

    def views(
        self, brief: Brief, first_lines: Mapping[Viewpoint, int], with_stills: bool
    ) -> Generator[None, None, dict[Viewpoint, View]]:
        play = self._games[brief]
        return views_of(
            play, self._box(brief.folder).under(play.match.setup), first_lines, with_stills
        )

    def checkpoint(self, brief: Brief, number: int) -> tuple[Checkpoint, Status] | None:
        """The game goes on from it, so its log is as long as it would be in any other worker."""
        folder = self._box(brief.folder).folder
        if (checkpoint := checkpoint_of(self._games[brief], number, folder)) is None:
            return None
        play = self._games[brief] = resumed(folder, brief, checkpoint)
        return checkpoint, play.status()

    def save_position(self, brief: Brief, options: Mapping[str, Setting], source: str) -> str:
        return save_position(self._games[brief], options, Path(brief.folder), Path(source))

    def ending(
        self, brief: Brief, events: Sequence[Event], bots: Sequence[str], reference: str
    ) -> Generator[None, None, Ending]:
        return ending_of(
            self._games[brief], self._box(brief.folder).folder, events, bots, reference
        )

    # A record

    def replay(self, folder: str, record: Record, source: str) -> tuple[Configuration, Ending]:
        saved = replay_under(self._box(folder).folder, record, source)
        return saved.replay.match.setup.config, ending_of_record(saved)

    def frame(
        self, brief: Brief, record: str | None, step: int, seat: int | None, everything: bool
    ) -> Generator[None, None, tuple[Json, list[LogLine], LogPoint] | None]:
        """The position after so many answers, and its log. None asks for the record."""
        box = self._box(brief.folder)
        if (cursor := self._cursors.pop(brief, None)) is None:
            if record is None:
                return None
            saved = parse_record(record.encode(), "This table's record")
            config = replace(brief.config, max_turns=saved.config.max_turns)
            cursor = ReplayCursor(config.under(box.folder.rules), saved)
        self._cursors = dict([*self._cursors.items(), (brief, cursor)][-CURSORS_KEPT:])
        match, answers = (yield from cursor.wind_to(step)), cursor.record.answers
        seen, box = observation_of(match, seat, everything), box.under(match.setup)
        shown = shown_of(seen, box) | {"next": answers[step][0] if step < len(answers) else None}
        if box.has_widget and everything:
            shown["view"] = widget_view(observation_of(match, seat), box.pictures)
        return shown, lines_of(match, -LINES_KEPT, seen.seat_mask), end_of(match.log or [])


class StaleCheckpoint(Failure):
    """The game must be opened from its first event."""
