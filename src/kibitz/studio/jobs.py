"""What the host's pages have done in another process: the lab's work and the press's."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from kibitz.engine.base.data import Json
from kibitz.engine.rules.setups import Configuration
from kibitz.folder.catalogue import reference_to
from kibitz.folder.fingerprints import outline, play_fingerprint
from kibitz.folder.loading import GameFolder, load_game
from kibitz.folder.mentions import mentions_in, tree_of
from kibitz.folder.played_games import Conditions
from kibitz.lab.balance.balances import run_balance
from kibitz.lab.playtest.playtests import run_playtest
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import Crashed, Trial, plan_trial
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.human_baseline import quick_games
from kibitz.lab.workers.pool import MOST_JOBS, available_cores, start_workers
from kibitz.press.boxes import pack, setup_to_print
from kibitz.press.prototypes import PrintOptions, make_prototype, usual_sections
from kibitz.press.sizes import card_size_named, paper_named
from kibitz.report.base.commands import rerun_command
from kibitz.report.base.files import write_whole
from kibitz.report.pages.balance_page import write_balance
from kibitz.report.pages.comparison_page import render_comparison
from kibitz.report.pages.pages import write_report
from kibitz.report.results.balances import BalanceReport
from kibitz.report.results.changes import changes_since
from kibitz.report.results.summaries import balance_summary, comparison_summary, playtest_summary
from kibitz.report.words.crashes import report_crash
from kibitz.studio.comparing import run_comparison
from kibitz.studio.orders import Job
from kibitz.table.base.subprocesses import Progress
from kibitz.table.storage.finished_games import people_of


def play_bots(folder: Path, conditions: Conditions, progress: Progress) -> tuple[Trial, Tally]:
    return quick_games(plan_trial(load_game(str(folder)), **vars(conditions.config)))


def run_job(job: Job, progress: Progress) -> Json:
    """Write a report, and return its summary."""
    jobs = min(max(available_cores() - 1, 1), MOST_JOBS)  # One core is left for the tables.
    work = {"playtest": _playtest, "balance": _balance, "compare": _compare}[job.order.kind]
    summary, folder = work(job, jobs, progress), load_game(str(job.folder))
    summary |= {"fingerprint": folder.fingerprint, "play": _play_fingerprint(folder)}
    changes = None if job.order.kind == "balance" else changes_since(job.earlier, summary)
    return summary | {"changes": changes}


def _play_fingerprint(folder: GameFolder) -> str:
    mentions = mentions_in(folder)
    code = [outline(tree_of(folder, module)) for module in folder.rule_modules]
    return play_fingerprint(code, folder.cards, (mentions.attributes | mentions.texts).__contains__)


def _balance(job: Job, jobs: int, progress: Progress) -> dict[str, Any]:
    order, folder = job.order, load_game(str(job.folder))
    trial = plan_trial(folder, players=order.players, edition=order.edition)
    with start_workers(jobs) as workers:
        try:
            result = run_balance(workers, trial, Plan(order.seconds), progress=progress)
        except Crashed as crashed:
            raise report_crash(crashed.trial, crashed.example, job.data / "crashes") from None
    progress("writing the report", 1)
    write_balance(report := BalanceReport(result, reference_to(job.source)), job.out, job.lab_link)
    return balance_summary(report)


def _playtest(job: Job, jobs: int, progress: Progress) -> dict[str, Any]:
    order, folder = job.order, load_game(str(job.folder))
    trial = plan_trial(folder, players=order.players, edition=order.edition)
    with start_workers(jobs) as workers:
        result = run_playtest(workers, trial, Plan(order.seconds), progress=progress)
    progress("writing the report", 1)
    people = people_of(replace(folder, path=job.source), job.data)
    rerun = rerun_command(result, reference_to(job.source))
    _, records = write_report(result, people, job.out, rerun, job.lab_link)
    return playtest_summary(result, records)


def _compare(job: Job, jobs: int, progress: Progress) -> dict[str, Any]:
    order, crashes = job.order, job.data / "crashes"
    fixed = dict[str, Any](
        players=order.players, edition=order.edition, options={}, max_turns=None, bots=None, seed=0
    )
    played = run_comparison(
        [str(job.folder)], order.vary, fixed, (jobs, None), None, order.seconds, crashes, progress
    )
    progress("writing the report", 1)
    rerun = played.command([reference_to(job.source)])
    write_whole(
        job.out, render_comparison(played.title, played.variants, played.trust, rerun, job.lab_link)
    )
    return comparison_summary(played.variants, played.trust)


def lobby_pdf(path: Path, config: Configuration, paper: str, _: Progress) -> bytes:
    folder = load_game(str(path))
    size = card_size_named(folder.look.card_size)
    order = PrintOptions(paper_named(paper), size, sections=usual_sections(folder))
    pdf = make_prototype(
        pack(folder, setup_to_print(folder, None, config.edition, config.options)), order
    ).pdf
    assert pdf, "Only a print of changes can be empty."
    return pdf
