"""The lab, as the table's pages for the host use it. The table cannot import it itself."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from kibitz.engine.components.declarations import Setting
from kibitz.folder.catalogue import reference_to
from kibitz.folder.loading import load_game
from kibitz.folder.played_games import Conditions, PeoplesGames
from kibitz.table.base.settings import Job
from kibitz.table.base.subprocesses import Progress


class TableLab:
    def play_bots(self, folder: Path, conditions: Conditions, progress: Progress) -> Any:
        from kibitz.lab.simulation.trials import plan_trial
        from kibitz.lab.study.human_baseline import quick_games

        trial = plan_trial(
            load_game(str(folder)),
            players=conditions.players,
            edition=conditions.edition,
            options=dict(conditions.options),
            max_turns=conditions.max_turns,
        )
        return quick_games(trial)

    def figures(
        self, people: PeoplesGames, bots: Any, usual: Mapping[str, Setting]
    ) -> dict[str, Any]:
        from kibitz.report.people import beside

        return beside(people, bots, usual).to_json()

    def run(self, job: Job, progress: Progress) -> dict[str, Any]:
        from kibitz.lab.workers.pool import MOST_JOBS, available_cores
        from kibitz.report.changes import changes_since

        jobs = min(max(available_cores() - 1, 1), MOST_JOBS)  # One core is left for the tables.
        summary = (_playtest if job.order.kind == "playtest" else _compare)(job, jobs, progress)
        summary["fingerprint"] = load_game(str(job.folder)).fingerprint
        return summary | {"changes": changes_since(job.earlier, summary)}


def _playtest(job: Job, jobs: int, progress: Progress) -> dict[str, Any]:
    from kibitz.lab.playtest.playtests import run_playtest
    from kibitz.lab.simulation.plans import Plan
    from kibitz.lab.simulation.trials import plan_trial
    from kibitz.lab.workers.pool import start_workers
    from kibitz.report.commands import rerun_command
    from kibitz.report.pages import write_report
    from kibitz.report.summaries import playtest_summary
    from kibitz.table.storage.finished_games import people_of

    order, folder = job.order, load_game(str(job.folder))
    trial = plan_trial(folder, players=order.players, edition=order.edition)
    with start_workers(jobs) as workers:
        result = run_playtest(workers, trial, Plan(order.seconds), progress=progress)
    progress("writing the report", 1)
    people = people_of(replace(folder, path=job.source), job.data)
    rerun = rerun_command(result, reference_to(job.source))
    return playtest_summary(result, write_report(result, people, job.out, rerun, job.lab_link))


def _compare(job: Job, jobs: int, progress: Progress) -> dict[str, Any]:
    from kibitz.cli.bot_flags import BotFlags
    from kibitz.report.comparison_page import render_comparison
    from kibitz.report.files import write_whole
    from kibitz.report.summaries import comparison_summary
    from kibitz.studio.comparing import run_comparison

    order, crashes = job.order, job.data / "crashes"
    flags = BotFlags(order.players, order.edition, jobs=jobs)
    played = run_comparison(
        [str(job.folder)], order.vary, flags, None, order.seconds, crashes, progress
    )
    progress("writing the report", 1)
    rerun = played.command([reference_to(job.source)])
    write_whole(job.out, render_comparison(played.title, played.variants, rerun, job.lab_link))
    return comparison_summary(played.variants)
