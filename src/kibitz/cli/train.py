from pathlib import Path
from typing import Annotated

from typer import Option

from kibitz.cli import common
from kibitz.cli.bot_flags import BotFlags, with_bot_flags
from kibitz.engine.base.errors import BadInput

GAMES_FIRST = 4  # At random, since training passes over games that crash.


@with_bot_flags
def train(
    game: common.GameName,
    time: common.Seconds = 60,
    plan: Annotated[
        str | None, Option(metavar="COUNTS", help="Repeat a training, in place of --time.")
    ] = None,
    *,
    flags: BotFlags,
    as_json: common.AsJson = False,
) -> None:
    """Have the learned bot practise against itself. Run it again to train further."""
    from kibitz.folder.loading import load_game
    from kibitz.lab.simulation.batches import BatchOptions
    from kibitz.lab.simulation.plans import Plan
    from kibitz.lab.simulation.runs import run_trial
    from kibitz.lab.simulation.trials import plan_trial
    from kibitz.lab.study.scheduler import Scheduler
    from kibitz.lab.study.schooling import train_on
    from kibitz.lab.workers.pool import start_workers
    from kibitz.report.base.commands import plan_command
    from kibitz.report.results.bots import show_training, training_data
    from kibitz.report.words.crashes import report_crash

    if flags.bots is not None:
        raise BadInput("The learned bot trains only against itself. Leave out --bots.")
    counts = Plan(time, plan)
    trial = plan_trial(folder := load_game(game), **flags.trial_arguments())
    with (
        common.progress_bar() as progress,
        start_workers(flags.jobs, flags.cluster, [folder.path]) as workers,
    ):
        first = run_trial(workers, trial, GAMES_FIRST, BatchOptions(most_decisions=5000))
        if crash := first.first_crash:
            raise report_crash(trial, crash, Path())
        policy = train_on(Scheduler(workers, counts, progress), trial)
    if as_json:
        common.print_json(training_data(trial, policy, counts))
    else:
        show_training(trial, policy, plan_command("train", game, trial, counts))
