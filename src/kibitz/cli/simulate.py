from pathlib import Path
from typing import Annotated

from typer import Option

from kibitz.cli import common
from kibitz.cli.bot_flags import BotFlags, with_bot_flags
from kibitz.engine.base.errors import BadInput


@with_bot_flags
def simulate(
    game: common.GameName,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 1000,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write one row for each game, as .jsonl or .csv.")
    ] = None,
    rotate: Annotated[
        bool, Option("--rotate", help="Replay each game with the bots in other seats.")
    ] = False,
    *,
    flags: BotFlags,
    as_json: common.AsJson = False,
) -> None:
    """Play many games, and sum them up."""
    from kibitz.folder.loading import load_game
    from kibitz.lab.simulation.batches import Batch, BatchOptions
    from kibitz.lab.simulation.runs import MOST_GAMES, run_trial
    from kibitz.lab.simulation.trials import plan_trial, with_policies
    from kibitz.lab.workers.pool import start_workers
    from kibitz.report.base.rows import writing_rows
    from kibitz.report.results.data import tally_data, trial_data
    from kibitz.report.results.terminal import show_summary
    from kibitz.report.words.crashes import report_crash

    if not 1 <= games <= MOST_GAMES:
        raise BadInput(f"--games must be from 1 to {MOST_GAMES:,}, not {games}.")
    trial = plan_trial(folder := load_game(game), rotate=rotate, **flags.trial_arguments())
    done = 0

    def take(batch: Batch) -> None:
        nonlocal done
        for row in batch.rows:
            write(row)
        done += batch.tally.games
        progress(f"{done:,} of {games:,} games", done / games)

    with writing_rows(out) as (write, saved), common.progress_bar() as progress:
        with start_workers(flags.jobs, flags.cluster, [folder.path]) as workers:
            progress("getting ready", 0)
            trial = with_policies(trial, workers, lambda what: progress(what, 0))
            tally = run_trial(workers, trial, games, BatchOptions(rows=bool(out)), take)
        if crash := tally.first_crash:
            raise report_crash(trial, crash, out.parent if out else Path())
    if as_json:
        common.print_json(trial_data(trial) | tally_data(trial, tally))
    else:
        show_summary(folder, trial, tally, saved.path if saved else None)
