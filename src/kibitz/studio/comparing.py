"""Playing a comparison, for `compare` and for the lab page."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kibitz.bots.base.specs import BotKind
from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.processes import Workers
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import Crashed, Trial
from kibitz.lab.study.bot_selection import Trainer, audition, quickly_learned, strongest_quick_bot
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.studies import Sample
from kibitz.lab.study.trust import Level, Trust, doubts_about, too_few, weak, widest_gap
from kibitz.lab.variants import adapting, comparisons
from kibitz.lab.variants.sweeps import plan_sweep, variants_of
from kibitz.lab.workers.pool import start_workers
from kibitz.report.words.crashes import report_crash

ADAPTED = "The bots adapted to each variant twice, and the two trainings agree."
UNCHANGING = "The figures are those of these bots, which play every variant in the same way."


class Comparison(NamedTuple):
    """`fixed` is what every variant shared, with the bots that played."""

    title: str
    variants: list[comparisons.Variant]
    vary: list[str]
    fixed: dict[str, Any]
    trust: Trust

    def command(self, names: Sequence[str]) -> str:
        """The command line that plays the same games, of the folders with these names."""
        from kibitz.report.base.commands import sweep_command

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
            # Only the learned bot can learn what a changed card is now worth.
            choose = quickly_learned if adapting.changed_cards(trials) else strongest_quick_bot
            fixed["bots"] = [str(bot := choose(workers, trials, time))]
            trials = [trial.with_bots(bot) for trial in trials]
        stage, trainer = Scheduler(workers, plan, progress), Trainer(workers)
        trials = trainer.prepare(trials)
        doubts = _doubts(workers, trials, time)
        designs = adapting.designs_for(stage, trials)
        branches = adapting.adapted_branches(stage, trainer, trials, designs)
        progress("a first look", plan.share_done)
        games = games or comparisons.games_within(workers, branches[0], plan, 0.4 if designs else 1)
        try:
            parts = comparisons.run_paired(workers, branches, games, progress)
        except Crashed as crashed:
            raise report_crash(crashed.trial, crashed.example, save_crash_in) from None
        variants = comparisons.compare_variants(named, branches[0], parts)
        for at, cards in enumerate(adapting.measure_changed(stage, branches, designs, games)):
            variants[at] = variants[at]._replace(cards=cards)
    for variant, *tallies in zip(variants, *(part.tallies for part in parts), strict=True):
        halves = [Sample("", variant.trial, confirm=tally) for tally in tallies]
        if len(halves) == 2 and (gap := widest_gap(*halves)):
            doubts.append(f"with {variant.label}, two trainings disagree on {gap}")
    why = ADAPTED if len(parts) > 1 else UNCHANGING
    trust = too_few(games) or (weak(doubts[:3]) if doubts else Trust(Level.GOOD, why))
    title = " and ".join(dict.fromkeys(folder.name for folder in folders))
    return Comparison(title, variants, [*vary], fixed, trust)


def _doubts(workers: Workers, trials: Sequence[Trial], seconds: float) -> list[str]:
    first = trials[0].bots[0]
    if first.kind is not BotKind.LEARNED or len(set(trials[0].bots)) > 1:
        return []
    return [*doubts_about(audition(workers, trials, first, seconds))]
