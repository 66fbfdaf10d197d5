"""Telling a designer where their rules crashed."""

from pathlib import Path

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.replay.records import Record
from kibitz.engine.replay.resume import ReplayedRecord, replay
from kibitz.engine.state.faults import Fault
from kibitz.lab.simulation.trials import Trial, record_game
from kibitz.lab.stats.tallies import Example
from kibitz.report.base.commands import replay_command
from kibitz.report.base.files import save
from kibitz.report.words.narration import last_moves


def crash_text(fault: Fault, record: Record, replay: ReplayedRecord) -> str:
    moves = "".join(f"\n    {move}" for move in last_moves(replay)) or " none"
    return f"{fault}\nSeed: {record.seed}\nLast moves:{moves}"


def report_crash(trial: Trial, crash: Example, save_in: Path) -> Failure:
    """Save the game's record, and return the error that tells of it."""
    assert crash.fault is not None
    folder, setup = trial.load()
    record = record_game(trial, crash.game)
    path = save_in / f"crash-{folder.id}-{record.seed}.json"
    try:
        path = save(path, record.to_text())
        saved = f"The record is saved. To read the whole game: {replay_command(path)}"
    except BadInput as error:
        saved = f"The record was not saved. {error}"
    story = crash_text(crash.fault, record, replay(setup, record))
    return Failure(f"Game {crash.game + 1} crashed.\n{story}\n{saved}")
