"""Saving and restoring a game, as search and the table do all the time, changes nothing."""

from kibitz.engine.components.values import to_json
from kibitz.engine.replay.records import digest
from kibitz.engine.replay.sessions import Session
from kibitz.engine.rules.match import Match
from kibitz.engine.state.faults import Fault
from kibitz.engine.state.snapshots import restore, take_snapshot
from kibitz.lab.checks.cases import Case
from kibitz.lab.checks.tracing import changes, first_difference

_ADVICE = (
    "Saving and restoring the game changes how it goes. Keep all that changes on the game or its "
    "players, and compare values with ==, not `is`."
)


def check(case: Case) -> Fault | None:
    straight = case.match().keep(answers=True)
    straight.run()
    hopping = Hopping(case)
    hopping.run()
    if digest(hopping.match) != digest(straight):
        return _blame(case)
    if digest(_in_a_session(case, straight)) != digest(straight):
        return case.fault(_ADVICE, None)
    return None


class Hopping:
    """Moves the game to another match after every step."""

    def __init__(self, case: Case) -> None:
        self.match = case.match()
        self.spare = Match(case.setup, self.match.director)

    def run(self) -> None:
        while self.match.outcome is None:
            restore(self.spare, take_snapshot(self.match))
            self.match, self.spare = self.spare, self.match
            self.match.step()


def _in_a_session(case: Case, played: Match) -> Match:
    """Gives the same answers one at a time, restoring the step's snapshot before each."""
    session = Session(case.setup, case.seed)
    session.advance()
    for answer in played.answers or ():
        seat, parts = answer[:2]
        asked = [question for question in session.pending if question.player.seat == seat]
        picks = asked[0].shape.find(parts, to_json) if asked else None
        if seat is None and session.offer:
            session.let_pass()
        elif seat is not None and picks is not None:
            session.give(seat, picks, answer[2] if len(answer) == 3 else None)
        else:
            break
    return session.match


def _blame(case: Case) -> Fault:
    straight, hopping = case.match(), Hopping(case)
    expected = changes(straight.run, lambda: digest(straight))
    found = changes(hopping.run, lambda: digest(hopping.match))
    return case.fault(_ADVICE, first_difference(expected, found))
