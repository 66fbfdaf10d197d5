"""A saved record replays exactly."""

from kibitz.bots.base.specs import RANDOM
from kibitz.engine.replay.records import digest, parse_record
from kibitz.engine.replay.resume import replay
from kibitz.engine.state.faults import Fault
from kibitz.folder.saved_games import record_of
from kibitz.lab.checks.cases import Case
from kibitz.lab.checks.tracing import Changes, changes, first_difference


def check(case: Case) -> Fault | None:
    match = case.match().keep(answers=True, log=True)
    match.run()
    saved = record_of(case.folder, match, (RANDOM.name,) * case.setup.players, case.seed).to_text()
    again = replay(case.setup, parse_record(saved.encode(), "The record"))
    why = again.divergence
    if not why and [line.text() for line in match.log or ()] != [
        line.text() for line in again.match.log or ()
    ]:
        why = "the log differs"
    if not why:
        return None
    return case.fault(
        f"A record does not replay: {why}. The rules depend on something outside the game. "
        "Take chance from self.roll, self.pick and shuffle, and keep state on the game.",
        first_difference(_trace(case), _trace(case)) or again.last_asked,
    )


def _trace(case: Case) -> Changes:
    match = case.match()
    return changes(match.run, lambda: digest(match))
