from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from kibitz.cli import common
from kibitz.cli.bot_flags import BotFlags, with_bot_flags
from kibitz.engine.base.errors import BadInput


@with_bot_flags
def tune(
    game: common.GameName,
    vary: common.Vary = None,
    want: Annotated[
        list[str] | None,
        Option(
            metavar="METRIC=VALUE", help='A goal, such as turns=30 or "tie_rate<0.1". Repeatable.'
        ),
    ] = None,
    games: Annotated[
        int | None,
        Option(metavar="N", help="Games to play with the best setting, in place of --time."),
    ] = None,
    time: common.Seconds = 30,
    *,
    flags: BotFlags,
    as_json: common.AsJson = False,
) -> None:
    """Find option values that give the figures you want."""
    from kibitz.folder.loading import load_game
    from kibitz.lab.simulation.metrics import metric_names
    from kibitz.lab.simulation.plans import Plan
    from kibitz.lab.simulation.trials import Crashed
    from kibitz.lab.study.bot_selection import strongest_quick_bot
    from kibitz.lab.variants import tuning
    from kibitz.lab.variants.goals import parse_goals
    from kibitz.lab.variants.sweeps import plan_sweep
    from kibitz.lab.workers.pool import start_workers
    from kibitz.report.base.commands import sweep_command
    from kibitz.report.results.tunings import show_tuning, tuning_data
    from kibitz.report.words.crashes import report_crash

    plan, folder = Plan(time), load_game(game)
    if not vary or not want:
        raise BadInput("Say what to vary and what you want: --vary target=50..150 --want turns=30.")
    if games is not None and not 1 <= games <= tuning.MOST_GAMES:
        raise BadInput(f"--games must be from 1 to {tuning.MOST_GAMES:,}, not {games}.")
    fixed = flags.trial_arguments()
    sweep = plan_sweep(folder, vary, **fixed)
    sweep.refuse_over(tuning.MOST_SETTINGS, "Narrow a range, or go in steps: 10..50:10.")
    usual = sweep.trial(tuning.first_accepted(sweep))
    goals = parse_goals(want, metric_names(usual))
    with (
        common.progress_bar() as progress,
        start_workers(flags.jobs, flags.cluster, [folder.path]) as workers,
    ):
        progress("getting the bots ready", 0)
        fixed["bots"] = fixed["bots"] or [str(strongest_quick_bot(workers, [usual], time))]
        tuner = tuning.Tuner(workers, replace(sweep, fixed=fixed), goals, progress)
        games = games or tuner.games_within(plan)
        try:
            result = tuner.tune(games)
        except Crashed as crashed:
            raise report_crash(crashed.trial, crashed.example, Path()) from None
    if as_json:
        common.print_json(tuning_data(result))
    else:
        wants = [part for goal in want for part in ("--want", goal)]
        show_tuning(folder.name, result, sweep_command(["tune", game, *wants], vary, fixed, games))
