"""Searching a sweep for the settings that come closest to what a designer wants."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.base.processes import Workers, result_of
from kibitz.lab.measures.milestones import milestone_of, milestones_in
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.metrics import metrics_of
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.runs import run_trial
from kibitz.lab.simulation.trials import Crashed, Trial
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.bot_selection import Trainer
from kibitz.lab.study.studies import Progress
from kibitz.lab.variants.adapting import adapted_to
from kibitz.lab.variants.goals import Goal
from kibitz.lab.variants.ranking import Candidate, SettingsRanking
from kibitz.lab.variants.sweeps import Settings, Sweep

MOST_SETTINGS, MOST_GAMES = 1_000_000, 5_000_000
TRIES, AT_ONCE = 48, 4
# The games for each setting, as shares of the winner's: in the first look, then in each round.
TRY_SHARE = 1 / 32
ROUNDS = ((8, 1 / 12), (4, 1 / 6), (2, 1 / 3))
FEWEST_GAMES, GAMES_PER_SECOND = 40, 400
SLOWEST_TRY = 3
# The share of the time left that goes on games. Learned bots need the rest for adapting.
PLAYING, PLAYING_IF_LEARNED = 0.9, 0.55


@dataclass
class Tuning:
    """`best` was measured on fresh seeds. `tried` are the search's rough figures, best first."""

    goals: list[Goal]
    best: Candidate
    tried: list[Candidate]
    refused: list[str] = field(default_factory=list)

    @property
    def reached(self) -> bool:
        return all(goal.is_met(self.best.metrics.get(goal.metric)) for goal in self.goals)

    @property
    def out_of_reach(self) -> bool:
        if all(goal.is_met(self.tried[0].metrics.get(goal.metric)) for goal in self.goals):
            return False  # The search and the fresh games disagree.
        return any(goal.is_ruled_out(self.best.metrics.get(goal.metric)) for goal in self.goals)


class Tuner:
    def __init__(
        self, workers: Workers, sweep: Sweep, goals: list[Goal], progress: Progress
    ) -> None:
        self.workers, self.sweep, self.goals, self.progress = workers, sweep, goals, progress
        self.trainer = Trainer(workers)
        self.refused: list[str] = []
        self.tries = min(sweep.size, TRIES)
        self.middle = first_accepted(sweep)
        (self.usual,) = self.trainer.prepare([sweep.trial(self.middle)])
        self.ranking = SettingsRanking(sweep, goals)
        self._decisions = 0.0

    def games_within(self, plan: Plan) -> int:
        """How many games the winner can have, if the search is to fit the time."""
        wanted = BatchOptions(past_crashes=True, deadline=time.time() + plan.share(0.04))
        pilot = play_batch(self.usual.at_stage("pilot"), range(500), wanted)
        looks, playing = (2, PLAYING_IF_LEARNED) if self.usual.policies else (1, PLAYING)
        effort = looks * self.tries * TRY_SHARE + sum(count * share for count, share in ROUNDS) + 1
        games = (
            playing
            * plan.left
            * self.workers.count
            * max(pilot.tally.games, 1)
            / pilot.seconds
            / effort
        )
        return int(min(max(games, FEWEST_GAMES), GAMES_PER_SECOND * plan.seconds))

    def tune(self, games: int) -> Tuning:
        gauge = play_batch(
            self.usual.at_stage("gauge"), range(4), BatchOptions(past_crashes=True)
        ).tally
        self._decisions = SLOWEST_TRY * (gauge.decisions / gauge.games + 1)
        tried = self._explore(few := max(int(games * TRY_SHARE), 2))
        self._refuse_unseen_milestones(tried)
        if self.usual.policies:
            # A setting may look right only because the bots have not learned to play it.
            self.trainer.adopt(self._adapted(self._best_first(tried)[0].trial))
            tried = self._explore(few)
        for number, (count, share) in enumerate(ROUNDS):
            self.progress("a closer look at the best", 0.45 + 0.13 * number)
            hopeful = self.ranking.rank(
                tried, [*(t.settings for t in tried), *self.ranking.near(tried)], caution=0
            )
            closer = self._measure(hopeful[:count], f"round {number}", max(int(games * share), 2))
            tried = _pooled([*tried, *closer], self.goals)
        tried = self._best_first(tried)
        winner = tried[0]
        self.progress("confirming on fresh seeds", 0.85)
        trial = self._adapted(winner.trial).at_stage("confirm")
        tally = run_trial(
            self.workers, trial, max(games // trial.group, 1) * trial.group, BatchOptions()
        )
        return Tuning(
            self.goals,
            _tried(winner.settings, trial, tally, self.goals),
            tried,
            list(dict.fromkeys(self.refused)),
        )

    def _best_first(self, tried: list[Candidate]) -> list[Candidate]:
        order = self.ranking.rank(tried, [entry.settings for entry in tried], caution=1)
        return sorted(tried, key=lambda entry: order.index(entry.settings))

    def _adapted(self, trial: Trial) -> Trial:
        return adapted_to(self.workers, self.trainer, trial)

    def _refuse_unseen_milestones(self, tried: list[Candidate]) -> None:
        seen = milestones_in(entry.tally for entry in tried)
        for name in _milestones_of(self.goals):
            if name not in seen:
                hint = unknown("milestone", name, seen) if seen else "They reached none at all."
                raise BadInput(f"No game reached {name!r} with any setting that was tried. {hint}")

    def _explore(self, games: int) -> list[Candidate]:
        if self.sweep.size <= TRIES:
            return self._measure(list(self.sweep), "try", games)
        import optuna

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        search = optuna.create_study(
            sampler=optuna.samplers.TPESampler(seed=self.usual.seed % 2**32)
        )
        for end in (0, -1):  # The corners show how far the metrics can be moved at all.
            search.enqueue_trial(
                {name: end % len(values) for name, values in self.sweep.axes.items()}
            )
        results: dict[tuple[object, ...], Candidate | None] = {}
        for _ in range(3 * TRIES // AT_ONCE):
            asks = [search.ask() for _ in range(AT_ONCE)]
            proposals = [
                {
                    name: values[ask.suggest_int(name, 0, len(values) - 1)]
                    for name, values in self.sweep.axes.items()
                }
                for ask in asks
            ]
            fresh = {tuple(s.values()): s for s in proposals if tuple(s.values()) not in results}
            results |= dict.fromkeys(fresh)
            for entry in self._measure(list(fresh.values()), "try", games):
                results[tuple(entry.settings.values())] = entry
            for ask, settings in zip(asks, proposals, strict=True):
                known = results[tuple(settings.values())]
                search.tell(ask, self.ranking.rough_loss(known) if known else 1e18)
            self.progress(f"{len(results)} settings tried", 0.45 * min(len(results) / TRIES, 1))
            if len(results) >= TRIES:
                break
        return [entry for entry in results.values() if entry] or self._measure(
            [self.middle], "try", games
        )

    def _measure(self, candidates: list[Settings], stage: str, games: int) -> list[Candidate]:
        futures = []
        for settings in candidates:
            try:
                (trial,) = self.trainer.prepare([self.sweep.trial(settings).at_stage(stage)])
            except BadInput as refusal:
                self.refused.append(str(refusal))
                continue
            count = max(games // trial.group, 1) * trial.group
            wanted = BatchOptions(most_decisions=int(self._decisions * count))
            futures.append(
                (
                    settings,
                    trial,
                    self.workers.executor.submit(play_batch, trial, range(count), wanted),
                )
            )
        return [
            _tried(settings, trial, result_of(future).tally, self.goals)
            for settings, trial, future in futures
        ]


def _milestones_of(goals: Sequence[Goal]) -> list[str]:
    return [name for goal in goals if (name := milestone_of(goal.metric))]


def _pooled(tried: list[Candidate], goals: Sequence[Goal]) -> list[Candidate]:
    first: dict[tuple[object, ...], Candidate] = {}
    for entry in tried:
        if (earlier := first.setdefault(tuple(entry.settings.values()), entry)) is not entry:
            earlier.tally.merge(entry.tally)
    return [_tried(entry.settings, entry.trial, entry.tally, goals) for entry in first.values()]


def _tried(settings: Settings, trial: Trial, tally: Tally, goals: Sequence[Goal]) -> Candidate:
    if crash := tally.first_crash:
        raise Crashed(trial, crash)
    return Candidate(settings, trial, tally, metrics_of(tally, trial, _milestones_of(goals)))


def first_accepted(sweep: Sweep) -> Settings:
    """A variant that the game accepts, to measure its pace by and to train on."""
    middle = {name: values[len(values) // 2] for name, values in sweep.axes.items()}
    refusal = None
    for settings, _ in zip(chain([middle], sweep), range(TRIES), strict=False):
        try:
            sweep.trial(settings)
        except BadInput as error:
            refusal = refusal or error
        else:
            return settings
    raise BadInput(f"No setting that was tried is allowed. {refusal}")
