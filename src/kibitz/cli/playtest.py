import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kibitz.cli import common
from kibitz.cli.bot_flags import BotFlags, with_bot_flags
from kibitz.engine.base.errors import BadInput, unknown

FAILING = {"broken": ("broken",), "warning": ("broken", "warning")}


@with_bot_flags
def playtest(
    game: common.GameName,
    time: Annotated[
        float | None,
        Option(
            metavar="SECONDS",
            help="About how long to take. [default: 30, or up to 120 if results are unclear]",
        ),
    ] = None,
    out: Annotated[Path, Option(metavar="FILE", help="The HTML report.")] = Path("report.html"),
    plan: Annotated[
        str | None, Option(metavar="COUNTS", help="Repeat a report's games, in place of --time.")
    ] = None,
    tactics: Annotated[
        list[str] | None,
        Option(
            "--try", metavar="WORDS", help='Test this choice, card or pair ("A + B"). Repeatable.'
        ),
    ] = None,
    fail_on: Annotated[
        str | None,
        Option(metavar="broken|warning", help="Exit with 1 if a finding is at least this bad."),
    ] = None,
    *,
    flags: BotFlags,
    data: common.DataFolder = None,
    as_json: common.AsJson = False,
) -> None:
    """Have bots play a game, and report what is broken."""
    from kibitz.folder.loading import load_game
    from kibitz.lab.playtest.playtests import run_playtest, run_until_settled
    from kibitz.lab.simulation.plans import USUAL_SECONDS, Plan
    from kibitz.lab.simulation.trials import plan_trial
    from kibitz.lab.workers.pool import start_workers
    from kibitz.report.base.commands import rerun_command

    if fail_on is not None and fail_on not in FAILING:
        raise unknown("--fail-on level", fail_on, FAILING)
    counts = Plan(USUAL_SECONDS if time is None else time, plan)
    trial = plan_trial(folder := load_game(game), **flags.trial_arguments())
    if tactics and flags.bots:
        raise BadInput("--try needs the playtest's own bots. Leave out --bots.")
    common.require_page(out)
    if not as_json:
        common.name_the_edition(trial.setup)
    with common.progress_bar() as progress:
        with start_workers(flags.jobs, flags.cluster, [folder.path]) as workers:
            run = run_until_settled if time is None and plan is None else run_playtest
            result = run(
                workers, trial, counts, flags.bots is not None, tactics or (), progress, _alert
            )
        progress("writing the report", 1)
        from kibitz.report.pages.pages import write_report
        from kibitz.report.results.data import playtest_data
        from kibitz.report.results.terminal import show_playtest
        from kibitz.table.storage.finished_games import people_of

        people = people_of(result.folder, data)
        rerun = rerun_command(result, game)
        out, records = write_report(result, people, out, rerun)
    if as_json:
        common.print_json(playtest_data(result, people, out, records))
    else:
        show_playtest(result, people, out, records, rerun)
    failing = FAILING[fail_on] if fail_on else ()
    if result.crashed or any(finding.severity in failing for finding, _ in result.findings):
        raise Exit(common.FAILED)


def _alert(news: str) -> None:
    print(news, file=sys.stderr, flush=True)
