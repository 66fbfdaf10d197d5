"""How each score was made up: what was said in each step of the rules that changed it."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.engine.base.data import Json
from kibitz.engine.components.players import Player
from kibitz.engine.rules.match import Match
from kibitz.engine.state.log import Line, story
from kibitz.engine.state.observers import Observer
from kibitz.table.game_host.log_text import text_of

MOST_ROWS, MOST_LINES = 40, 3


class Change(NamedTuple):
    turn: int | None
    points: float
    lines: Sequence[Line]


class Scoring(Observer):
    """It watches a replay of a finished game, so nothing in it is still a secret."""

    def watch(self, match: Match) -> None:
        self._match, self._scores = match, numbers(match.scores)
        self._changes = [[Change(0, score, ())] if score else [] for score in self._scores]
        self._last: Line | None = None
        match.observe(self)

    def before_step(self) -> None:
        log, scores = self._match.log or [], numbers(self._match.scores)
        for seat, (now, before) in enumerate(zip(scores, self._scores, strict=True)):
            if now != before:
                changes = self._changes[seat]
                changes.append(Change(self._match.turns, now - before, self._about(seat, log)))
                if len(changes) > MOST_ROWS:
                    changes[:2] = [Change(None, changes[0].points + changes[1].points, ())]
        self._scores, self._last = scores, log[-1] if log else None

    def _about(self, seat: int, log: list[Line]) -> list[Line]:
        """The step's lines that name this player, or failing that its last."""
        start = len(log)
        while start and log[start - 1] is not self._last:  # A long log loses its beginning.
            start -= 1
        told = story(log[start:])
        own = [
            line
            for line in told
            if line.is_said and any(isinstance(v, Player) and v.seat == seat for v in line.values)
        ]
        return (own if len(own) <= MOST_LINES else [own[0], *own[1 - MOST_LINES :]]) or told[-1:]

    def rows(self) -> list[list[Json]]:
        """For each seat. A row with no turn sums up all that came before the others."""
        self.before_step()
        return [
            [
                {
                    "turn": turn,
                    "points": round(points, 6),
                    "lines": [text_of(self._match, line) for line in lines],
                }
                for turn, points, lines in changes
            ]
            for changes in self._changes
        ]


def numbers(scores: Sequence[object]) -> list[float]:
    return [score if isinstance(score, int | float) else 0 for score in scores]
