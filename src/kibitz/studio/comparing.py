"""Playing a comparison, for `compare` and for the lab page."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.study.bot_selection import Trainer, strongest_quick_bot
from kibitz.lab.variants import comparisons
from kibitz.lab.variants.sweeps import plan_sweep, variants_of
from kibitz.lab.workers.pool import start_workers
from kibitz.report.crashes import report_crash


class Comparison(NamedTuple):
    """`fixed` is what every variant shared, with the bots that played."""

    title: str
    variants: list[comparisons.Variant]
    vary: list[str]
    fixed: dict[str, Any]

    def command(self, names: Sequence[str]) -> str:
        """The command line that plays the same games, of the folders with these names."""
        from kibitz.report.commands import sweep_command

        games = self.variants[0].tally.games
        return sweep_command(["compare", *names], self.vary, self.fixed, games)


def run_comparison(
    names: Sequence[str],
    vary: Sequence[str],
    fixed: dict[str, Any],
    jobs_and_cluster: tuple[int | None, str | None],
    games: int | None,
    time: float,
    save_crash_in: Path,
    progress: Callable[[str, float], None],
) -> Comparison:
    plan = Plan(time)
    sweeps = [(name, plan_sweep(load_game(name), vary, **fixed)) for name in names]
    folders = [sweep.folder for _, sweep in sweeps]
    named, trials = variants_of(sweeps, comparisons.MOST_VARIANTS)
    if games is not None and not 1 <= games * len(trials) <= comparisons.MOST_GAMES_IN_ALL:
        raise BadInput(
            f"{games:,} games of {len(trials)} variants make {games * len(trials):,} games. "
            f"A comparison can finish from 1 to {comparisons.MOST_GAMES_IN_ALL:,}."
        )
    with start_workers(*jobs_and_cluster, [folder.path for folder in folders]) as workers:
        progress("getting the bots ready", 0)
        if fixed["bots"] is None:
            fixed["bots"] = [str(bot := strongest_quick_bot(workers, trials, time))]
            trials = [trial.with_bots(bot) for trial in trials]
        trials = Trainer(workers).prepare(trials)
        paired = comparisons.run_paired(workers, trials, games, plan, progress)
    for trial, tally in zip(trials, paired.tallies, strict=True):
        if crash := tally.first_crash:
            raise report_crash(trial, crash, save_crash_in)
    title = " and ".join(dict.fromkeys(folder.name for folder in folders))
    return Comparison(title, comparisons.compare_variants(named, trials, paired), [*vary], fixed)
