import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from kibitz.cli import common
from kibitz.engine.base.errors import BadInput


def replay(
    record: Annotated[
        Path, Argument(metavar="RECORD", help="A saved game, such as one from a report.")
    ],
    game: Annotated[
        str | None, Option("--game", metavar="GAME", help="Replay under this game's rules.")
    ] = None,
    seat: Annotated[
        int | None, Option(metavar="N", help="Show only what Player N could see.")
    ] = None,
    as_json: common.AsJson = False,
) -> None:
    """Tell a saved game move by move."""
    from kibitz.engine.components.cards import EVERYONE
    from kibitz.engine.components.knowledge import mask_of
    from kibitz.folder.saved_games import open_record
    from kibitz.report.results.data import replay_data
    from kibitz.report.words.narration import story_text

    saved = open_record(record, game)
    if seat is not None and not 1 <= seat <= saved.record.config.players:
        raise BadInput(f"--seat must be from 1 to {saved.record.config.players}, not {seat}.")
    eyes = EVERYONE if seat is None else mask_of(seat - 1)
    if as_json:
        common.print_json(replay_data(saved, eyes))
    else:
        print(story_text(saved.folder.name, saved.record, saved.replay, eyes))
    for warning in saved.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    outcome = saved.replay.match.outcome
    if outcome and outcome.ending == "crashed":
        print(outcome.fault, file=sys.stderr)
        raise Exit(common.FAILED)
