"""A finished game, written up so that it opens even if its rules no longer run."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from kibitz.engine.base.errors import Pause
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.questions import RACE, Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.replay.records import PERSON
from kibitz.engine.replay.resume import RecordDirector
from kibitz.engine.rules.match import Answer, Match
from kibitz.engine.state.log import story
from kibitz.folder.loading import GameFolder
from kibitz.folder.saved_games import record_of
from kibitz.table.base import limits
from kibitz.table.game_host.live_game import Event, LiveGame
from kibitz.table.game_host.log_text import fault_data, text_of
from kibitz.table.rooms.histories import events_in, stored_events
from kibitz.table.rooms.sitters import credited, former_names
from kibitz.table.storage.database import Database
from kibitz.table.storage.rows import Seat, TableRow

TURNS_AT_A_TIME = 5
LONGEST_THINK_SECONDS = 300  # A longer gap is a break, and is left out of the playing time.
CUT = "Earlier lines are left out. Save the record, and `kibitz replay` tells the whole game."


async def write_up(
    database: Database, row: TableRow, folder: GameFolder, play: LiveGame
) -> dict[str, Any]:
    """The table's `result`, `story` and `record`. An absence is neither a move nor a turn."""
    stored = await stored_events(database, row.id)
    told = play.match if play.is_whole else await _retold(play, events_in(stored))
    credits = await asyncio.to_thread(_credits, row.seats, stored)
    bots = [
        seat.bot if seat.bot and not (seat.holder and at in credits["people"]) else PERSON
        for at, seat in enumerate(row.seats)
    ]
    record = replace(
        record_of(folder, play.match, tuple(bots), row.seed),
        game=row.reference,
        max_turns=play.match.turn_cap,
        answers=told.answers or [],
    )

    def figures() -> dict[str, Any]:
        moves = [each for each in stored if each.kind != "away"]
        gaps = [after.at - before.at for before, after in pairwise(moves)]
        return {
            "turns": play.match.turns - play.turns_away,
            "seconds": round(sum(gap for gap in gaps if 0 < gap < LONGEST_THINK_SECONDS)),
            "steps": len(record.answers),
        }

    return {
        "result": (result_of(play.match) or {}) | credits | await asyncio.to_thread(figures),
        "story": story_of(told, row.seats),
        "record": await asyncio.to_thread(record.to_text),
    }


def _credits(seats: Sequence[Seat], stored: Sequence[Any]) -> dict[str, Any]:
    """The seats in which `people` moved, people's seats that a bot `helped`, and who stopped it."""
    answers = []
    for event in stored:
        if event.kind == "answer":
            answers.append(event)
        elif event.kind == "undo":
            answers.pop()
    credits: dict[str, Any] = {
        "people": sorted({answer.seat for answer in answers if not answer.by_bot}),
        "helped": sorted({a.seat for a in answers if a.by_bot and seats[a.seat].holder}),
    }
    if stored and stored[-1].kind == "stop" and stored[-1].parts:
        how, *names = stored[-1].parts
        credits["stop"] = {"how": how, "by": names}
    return credits


def result_of(match: Match) -> dict[str, Any] | None:
    """How a game ended, as a page shows it."""
    if match.outcome is None:
        return None
    ending, winners, fault = match.outcome
    return {
        "ending": ending,
        "winners": list(winners),
        "scores": [s if type(s) in (int, float) and s - s == 0 else 0 for s in match.scores],
        "turns": match.turns,
        "cooperative": bool(match.game.cooperative),
        "fault": fault and fault_data(fault),
    }


def story_of(match: Match, seats: Sequence[Seat] = ()) -> list[tuple[int, str]]:
    """The turn and the words of each line, with nothing hidden."""
    log = match.log or []
    places = {id(line): at for at, line in enumerate(log)}
    told = [
        (line.turn, credited(text_of(match, line), former_names(seats, log, places[id(line)])))
        for line in story(log[-limits.STORY_LINES :])
    ]
    return [(0, CUT), *told] if len(log) > limits.STORY_LINES else told


async def _retold(play: LiveGame, events: Sequence[Event]) -> Match:
    """A game that went on from a checkpoint lacks its early answers, so it is run straight through.

    That is many times quicker than applying each event.
    """
    match = Match(play.match.setup, _FollowEvents(play.seed, events)).keep(log=True, answers=True)
    match.turn_cap, match.decision_cap = play.match.turn_cap, play.match.decision_cap
    with suppress(Pause):
        while not match.play(match.turns + TURNS_AT_A_TIME):
            del (match.log or [])[: -limits.STORY_LINES - 1]
            await asyncio.sleep(0)
    return match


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
