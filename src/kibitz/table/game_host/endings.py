"""A finished game, or a record, written up."""

from collections.abc import Generator, Sequence
from dataclasses import replace

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import Pause
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.questions import RACE, Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.replay.resume import RecordDirector, Replay
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.referee import Answer
from kibitz.engine.state.log import story
from kibitz.folder.loading import GameFolder
from kibitz.folder.saved_games import SavedGame, record_of
from kibitz.table.base import limits
from kibitz.table.base.messages import Ending, Event, LogLine, fault_data
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.game_host.log_text import lines_of
from kibitz.table.game_host.scoring import Scoring, numbers

TURNS_AT_A_TIME = 5
CUT = "Earlier lines are left out. Save the record, and `kibitz replay` tells the whole game."


def ending_of(
    play: LiveGame, folder: GameFolder, events: Sequence[Event], bots: Sequence[str], reference: str
) -> Generator[None, None, Ending]:
    """An absence is not a turn."""
    match = told = play.match
    figures: Json = {}
    has_scores = any(numbers(match.scores)) and not play.fault
    if has_scores or not play.is_whole:
        again = yield from _retold(play, events, scoring := Scoring())
        told = match if play.is_whole else again
        if has_scores and again.scores == match.scores:
            figures["scoring"] = scoring.rows()
    record = replace(
        record_of(folder, match, tuple(bots), play.seed),
        game=reference,
        config=replace(match.setup.config, max_turns=match.turn_cap),
        answers=told.answers or [],
    )
    figures |= {"turns": match.turns - play.turns_away, "steps": len(record.answers)}
    return Ending(result_of(match) | figures, story_of(told), record.to_text())


def ending_of_record(saved: SavedGame) -> Ending:
    record, match = saved.record, saved.replay.match
    figures = {"steps": min(match.decisions, len(record.answers)), "warnings": saved.warnings}
    return Ending(result_of(match) | figures, story_of(match), record.to_text())


def result_of(match: Match) -> Json:
    """How a game ended, as a page shows it. A record may stop before any ending."""
    ending, winners, fault = match.outcome or (None, (), None)
    return {
        "ending": ending,
        "winners": list(winners),
        "sides": len({match.teams[seat] for seat in winners}) if len(winners) > 1 else 1,
        "scores": numbers(match.scores),
        "turns": match.turns,
        "cooperative": match.game.cooperative,
        "fault": fault and fault_data(fault),
    }


def story_of(match: Match) -> list[LogLine]:
    """With nothing hidden."""
    log = (match.log or [])[-limits.STORY_LINES :]
    wanted = set(map(id, story(log)))
    lines = zip(log, lines_of(match, -limits.STORY_LINES), strict=True)
    told = [words for line, words in lines if id(line) in wanted]
    return [LogLine((0, 0), True, CUT), *told] if len(log) < len(match.log or ()) else told


def _retold(
    play: LiveGame, events: Sequence[Event], scoring: Scoring | None = None
) -> Generator[None, None, Match]:
    """The game run straight through, for its scoring and for answers from before a checkpoint.

    That is many times quicker than applying each event.
    """
    again = Replay(play.match.setup, _FollowEvents(play.seed, events))
    again.match.keep(answers=True).limit(play.match.turn_cap, play.match.decision_cap)
    if scoring:
        scoring.watch(again.match)
    while again.resume(again.match.turns + TURNS_AT_A_TIME):
        again.match.cut_log(None, -limits.STORY_LINES - 1)
        yield
    return again.match


class _FollowEvents(RecordDirector):
    """Events differ from a record's answers in three ways, which this evens out."""

    answers: list[Answer]

    def __init__(self, seed: int, events: Sequence[Event]) -> None:
        super().__init__(seed, [])
        for kind, seat, parts, time in events:
            if kind == "undo":
                self.answers.pop()
            elif kind != "stop":
                self.answers.append((seat, [*parts]) if time is None else (seat, [*parts], time))

    def answer_all(self, questions: Sequence[Question]) -> list[Picks]:
        """Sealed answers came in any order, and count only once all have come."""
        seats = [question.player.seat for question in questions]
        place = slice(self.used, self.used + len(seats))
        given = {answer[0]: answer for answer in self.answers[place]}
        if set(given) != set(seats):
            raise Pause
        self.answers[place] = [given[seat] for seat in seats]
        return super().answer_all(questions)

    def reply(self, offer: Offer) -> Reply | None:
        """A time-out was stored without its time."""
        clock = offer.clock
        if self._next()[0] is None and offer.timing == RACE and clock.deadline is not None:
            self.answers[self.used] = (None, [], max(clock.now, clock.deadline))
        return super().reply(offer)
