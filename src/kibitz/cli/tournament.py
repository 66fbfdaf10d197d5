from pathlib import Path
from typing import Annotated

from typer import Option

from kibitz.cli import common
from kibitz.cli.bot_flags import BotFlags, with_bot_flags
from kibitz.engine.base.errors import BadInput


@with_bot_flags
def tournament(
    game: common.GameName,
    time: common.Seconds = 60,
    plan: Annotated[
        str | None, Option(metavar="COUNTS", help="Repeat a tournament, in place of --time.")
    ] = None,
    *,
    flags: BotFlags,
    as_json: common.AsJson = False,
) -> None:
    """Rank bots head to head. --bots names those that take part."""
    from kibitz.folder.loading import load_game
    from kibitz.lab.simulation.plans import Plan
    from kibitz.lab.simulation.trials import plan_trial
    from kibitz.lab.study.scheduler import Scheduler
    from kibitz.lab.study.studies import CONFIRM, EXPLORE
    from kibitz.lab.study.tournaments import entrants_of, run_tournament
    from kibitz.lab.workers.pool import start_workers
    from kibitz.report.base.commands import plan_command
    from kibitz.report.results.bots import show_tournament, tournament_data
    from kibitz.report.words.crashes import report_crash

    counts, given = Plan(time, plan), flags.trial_arguments()
    names = given.pop("bots")
    trial = plan_trial(folder := load_game(game), **given)
    bots = entrants_of(names, trial)
    with (
        common.progress_bar() as progress,
        start_workers(flags.jobs, flags.cluster, [folder.path]) as workers,
    ):
        result = run_tournament(Scheduler(workers, counts, progress), trial, bots, bool(names))
    for sample in result.samples:
        for stage, tally in ((EXPLORE, sample.explore), (CONFIRM, sample.confirm)):
            if crash := tally.first_crash:
                raise report_crash(sample.trial.at_stage(stage), crash, Path())
    if not result.ratings:
        raise BadInput("Too few games were played to rate any bot. Allow more --time.")
    if as_json:
        common.print_json(tournament_data(result, counts))
    else:
        chosen = ["--bots", ",".join(names)] if names else []
        show_tournament(result, plan_command("tournament", game, trial, counts, chosen))
