from pathlib import Path
from typing import Annotated

from typer import Option

from kibitz.cli import common
from kibitz.cli.bot_flags import BotFlags, with_bot_flags
from kibitz.engine.base.errors import BadInput


@with_bot_flags
def balance(
    game: common.GameName,
    time: common.Seconds = 120,
    out: Annotated[Path, Option(metavar="FILE", help="An .html report, or a .csv table.")] = Path(
        "balance.html"
    ),
    plan: Annotated[
        str | None, Option(metavar="COUNTS", help="Repeat a report's games, in place of --time.")
    ] = None,
    tries: Annotated[
        list[str] | None,
        Option(
            "--try", metavar="NAMES", help='Test this card, choice or pair ("A + B"). Repeatable.'
        ),
    ] = None,
    *,
    flags: BotFlags,
    as_json: common.AsJson = False,
) -> None:
    """Judge every card, action, place and role, and suggest fair prices."""
    from kibitz.folder.loading import load_game
    from kibitz.lab.simulation.plans import Plan

    counts = Plan(time, plan)

    from kibitz.lab.balance.balances import run_balance
    from kibitz.lab.simulation.trials import Crashed, plan_trial
    from kibitz.lab.workers.pool import start_workers
    from kibitz.report.base.files import require_writable
    from kibitz.report.words.crashes import report_crash

    if flags.bots is not None:
        raise BadInput("Cards are judged by the learned bot, which can adapt. Leave out --bots.")
    if out.suffix.lower() not in (".html", ".htm", ".csv"):
        raise BadInput(f"--out must end in .html or .csv, and {out} does not.")
    require_writable(out)
    trial = plan_trial(folder := load_game(game), **flags.trial_arguments())
    if out.exists() and any(out.samefile(sheet) for sheet in folder.sheets):
        raise BadInput(f"{out} holds this game's cards. Give --out another name.")
    if not as_json:
        common.name_the_edition(trial.setup)
    with common.progress_bar() as progress:
        with start_workers(flags.jobs, flags.cluster, [folder.path]) as workers:
            try:
                result = run_balance(workers, trial, counts, tries or (), progress)
            except Crashed as crashed:
                raise report_crash(crashed.trial, crashed.example, out.parent) from None
        progress("writing the report", 1)
        from kibitz.report.pages.balance_page import write_balance
        from kibitz.report.results.balances import BalanceReport

        out = write_balance(report := BalanceReport(result, game), out)
    if as_json:
        common.print_json(report.to_json() | {"report": str(out.resolve())})
    else:
        report.show(out)
