"""A replayed game, told turn by turn."""

from itertools import groupby
from typing import NamedTuple

from kibitz.engine.base.wording import count
from kibitz.engine.components.cards import EVERYONE
from kibitz.engine.replay.records import PERSON, Record
from kibitz.engine.replay.resume import ReplayedRecord
from kibitz.engine.rules.match import Match
from kibitz.engine.state.log import Line, story
from kibitz.engine.state.outcomes import CRASHED, DEAD_END, HORIZON, STALLED
from kibitz.lab.measures.formatting import figure, listing


class Turn(NamedTuple):
    """Turn 0 is the setup. `scores` are given only if they changed."""

    number: int
    lines: list[str]
    scores: str | None

    @property
    def heading(self) -> str:
        return f"Turn {self.number}" if self.number else "Setup"


def turns_of(replay: ReplayedRecord, seat_mask: int = EVERYONE) -> list[Turn]:
    turns, before = [], [0] * len(replay.match.players)
    timed = replay.match.clock.now > 0
    for number, lines in groupby(story(replay.match.log or []), key=lambda line: line.turn):
        scores = replay.scores_by_turn.get(number, before)
        changed = scores_text(scores) if scores != before else None
        turns.append(
            Turn(number, [_stamp(line, timed) + line.text(seat_mask) for line in lines], changed)
        )
        before = scores
    return turns


def _stamp(line: Line, timed: bool) -> str:
    minutes, tenths = divmod(line.time // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f} " if timed else ""


def scores_text(scores: list[int]) -> str:
    return ", ".join(figure(s) if isinstance(s, int | float) else repr(s) for s in scores)


def conclusion(match: Match) -> str:
    turns, scores = count(match.turns, "turn"), f"Scores: {scores_text(match.scores)}."
    if match.outcome is None:
        return f"The replay stops in turn {match.turns}. {scores}"
    ending, winners, fault = match.outcome
    if ending in (CRASHED, DEAD_END) and fault:
        when = f"turn {match.turns}" if match.turns else "setup"
        return f"The game breaks off in {when}. {fault.message}"
    if ending == STALLED:
        return f"Stopped after {turns}, with no end. {scores}"
    if ending == HORIZON:
        return f"This game has no end. The bots stopped after {turns}. {scores}"
    names = listing([f"Player {seat + 1}" for seat in winners]) or "Nobody"
    verb = "win" if len(winners) > 1 else "wins"
    return f"The game ends ({ending}) after {turns}. {names} {verb}. {scores}"


def story_text(name: str, record: Record, replay: ReplayedRecord, seat_mask: int) -> str:
    players = ", ".join(
        f"Player {seat + 1}: {'a person' if bot == PERSON else f'{bot} bot'}"
        for seat, bot in enumerate(record.bots)
    )
    lines = [f"{name}, seed {record.seed}. {players}", ""]
    for turn in turns_of(replay, seat_mask):
        lines += [turn.heading, *(f"  {line}" for line in turn.lines)]
        lines += [f"  Scores: {turn.scores}"] if turn.scores else []
    return "\n".join([*lines, "", conclusion(replay.match)])


def last_moves(replay: ReplayedRecord, how_many: int = 8) -> list[str]:
    lines = [f"{turn.heading}: {line}" for turn in turns_of(replay) for line in turn.lines]
    return lines[-how_many:]
