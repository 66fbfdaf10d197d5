"""Who plays in a playtest, and for how long: random, personas, learned and search."""

import time
from contextlib import suppress
from dataclasses import replace

from kibitz.bots.base.specs import (
    LEARNED,
    RANDOM,
    USUAL_SCHOOLING,
    persona_specs,
    search_spec,
)
from kibitz.engine.base.errors import BadInput, Pause
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.state.observers import EachStep
from kibitz.lab.simulation.plans import USUAL_SECONDS
from kibitz.lab.simulation.trials import Trial, seat_bots
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.schooling import train_twice
from kibitz.lab.study.studies import Sample, Study

PLAYOUTS, QUICK_SEARCH = "playouts", "quick-search"
PLAYOUT_BUDGETS = (8, 20, 50, 100, 200)
LOWER_RUNG = 4
SEARCH_GAMES_WANTED, SEARCH_GAMES_NEEDED = 60, 30
STALL_INTEREST = 10
ROUT, BOUT_WEIGHT = 0.5, 1.2

RANDOM_WEIGHT, LEARNED_WEIGHT, IF_TROUBLED = 0.25, 4, 0.25
SLOWEST_GAME = 0.02  # Of the time. With slower games than that there is only time for random play.

# Shares of a playtest's time.
FIRST_LOOK, TRAIN, LEARNED_LOOK, SEARCH_LOOK, SEARCH_IN_ALL = 0.04, 0.35, 0.025, 0.025, 0.08
BOUTS_LOOK = 0.015


class Ladder:
    """`scale` shrinks all its shares of the time but that of training."""

    def __init__(self, stage: Scheduler, study: Study, scale: float = 1.0) -> None:
        self.stage, self.study, self.plan, self.scale = stage, study, stage.plan, scale

    @property
    def is_too_slow(self) -> bool:
        slowest = self.plan.share(SLOWEST_GAME)
        return self.plan.given is None and self.study.tables[0].game_seconds > slowest

    def explore_chosen(self) -> None:
        trial = self.study.trial
        self._explore(self._seat("+".join(dict.fromkeys(trial.names)), trial, 2), 0.2, patience=0.6)

    def look_first(self) -> None:
        """Random play is for crashes and dead ends."""
        trial = self.study.trial
        for bot in (RANDOM, *persona_specs(trial.load()[0].personas)):
            self._seat(bot.name, trial.with_bots(bot), 2 * self.scale)
        self._explore(self.study.samples, FIRST_LOOK, patience=0.15)

    def explore_thinkers(self, training: float = TRAIN) -> None:
        study, trial, stage = self.study, self.study.trial, self.stage
        if stage.looped:
            return
        if self.is_too_slow:
            study.skipped.append("games are so slow that only random ones fitted in the time.")
            return
        # While games often fail, how well they are played can wait.
        part = IF_TROUBLED if study.troubled else 1
        seconds = self.plan.share(training * part)
        work = int(USUAL_SCHOOLING.work * max(self.plan.seconds / USUAL_SECONDS, 1))
        study.policies = train_twice(stage, trial, seconds, work)
        seated = [
            replace(trial.with_bots(LEARNED), policies={LEARNED.name: p}) for p in study.policies
        ]
        if seated:
            samples = self._seat(LEARNED.name, seated[0], LEARNED_WEIGHT * part)
            self._explore(samples, LEARNED_LOOK, patience=0.05)
            if not (study.troubled or study.tables[0].explore.unended):
                study.tables[0].weight = RANDOM_WEIGHT
        if seated[1:]:
            study.retrained = Sample(
                "retrained", seated[1].at_stage("retrained"), LEARNED_WEIGHT * part**2 / 2
            )
            self._explore([study.retrained], LEARNED_LOOK / 8, patience=0.02)
        self._explore(self._seat_search(), SEARCH_LOOK, patience=SEARCH_LOOK)
        self._explore(self._seat_bouts(), BOUTS_LOOK, patience=BOUTS_LOOK)

    def _seat_bouts(self) -> list[Sample]:
        """Bots that all rout `random` can be told apart only by playing one another."""
        study = self.study
        duels = [duel for duel in study.duels if duel.explore.games]
        if len(duels) < 2:
            return []
        rival = study.learned.trial if study.learned else duels[0].trial
        others = rival.bots[:1] * (rival.players - 1)
        study.bouts = [
            Sample(
                f"{duel.name.partition('-vs-')[0]}-vs-{others[0]}",
                rival.with_bots(duel.trial.bots[0], *others, rotate=True),
                BOUT_WEIGHT,
            )
            for duel in duels
            if duel.bot != others[0].name and not duel.name.startswith(QUICK_SEARCH)
        ]
        return study.bouts

    def confirm_all(self, reserve: float) -> None:
        """Spend all the time that is left but `reserve`, most on the strongest table that fits."""
        study, plan = self.study, self.plan
        # Games that never end are slow, and it takes many to tell their causes apart.
        worst = max(study.tables, key=_share_unended)
        worst.weight *= 1 + STALL_INTEREST * _share_unended(worst)
        fitting = [sample for sample in study.tables if sample.explore.games >= 10]
        if fitting:
            max(fitting, key=lambda sample: study.strength(sample.bot)).weight *= 1.5
        waiting = sorted(
            [*study.samples, *filter(None, [study.retrained])],
            key=lambda sample: sample.game_seconds,
        )
        while waiting:
            left = max(plan.left - reserve, 0.0)
            sample = waiting[0]
            seconds = left * sample.weight / sum(other.weight for other in waiting)
            rout = sample in study.duels and study.lead_over_random(sample.bot) > ROUT
            grace = min(2 * seconds + 0.5, plan.left - reserve / 2 + plan.share(0.03))
            self.stage.confirm(waiting.pop(0), seconds, grace, rout)
        if not any(sample.latest.games for sample in study.tables):
            plan.refuse_unused()
            raise BadInput(
                "Too few games: none was played to its end. Allow more --time, or a larger --plan."
            )

    def _seat(self, name: str, trial: Trial, weight: float, table: bool = True) -> list[Sample]:
        tables = [Sample(name, trial, weight)] if table else []
        duels = []
        if name != RANDOM.name and len(set(trial.bots)) == 1 and trial.setup.competitive:
            duel = trial.with_bots(trial.bots[0], *[RANDOM] * (trial.players - 1), rotate=True)
            duels.append(
                Sample(
                    f"{name}-vs-{RANDOM}",
                    duel,
                    (min(weight, 2) / 4 if table else weight) * self.scale,
                )
            )
        self.study.tables += tables
        self.study.duels += duels
        return duels + tables

    def _explore(self, samples: list[Sample], share: float, patience: float) -> None:
        weights = sum(sample.weight for sample in samples)
        for sample in samples:
            if sample is self.study.tables[0]:
                allowed = self.plan.seconds  # Without one game of this, there is no report.
            else:
                allowed = self.plan.share(patience) if self.plan.left > self.plan.share(0.25) else 0
            seconds = self.plan.share(share * self.scale) * sample.weight / weights
            self.stage.explore(sample, seconds, allowed)

    def _seat_search(self) -> list[Sample]:
        trial, playouts, games = self.study.trial, self.plan.fixed(PLAYOUTS), float("inf")
        if playouts is None:
            seconds = self.plan.share(SEARCH_IN_ALL * self.scale) * self.stage.workers.count
            games_at_one = seconds / self._seconds_per_playout_game()
            fitting = [n for n in PLAYOUT_BUDGETS if games_at_one / n >= SEARCH_GAMES_WANTED]
            playouts = max(fitting, default=PLAYOUT_BUDGETS[0])
            games = games_at_one / playouts
        if not playouts or games < 2 / self.scale**2:
            self.study.skipped.append("search did not fit in the time or the plan.")
            return []
        self.plan.counts[PLAYOUTS] = playouts
        has_table = games >= SEARCH_GAMES_NEEDED or not trial.setup.competitive
        lower = trial.with_bots(search_spec(max(playouts // LOWER_RUNG, 1)))
        return [
            *self._seat(QUICK_SEARCH, lower, 0.7, table=not trial.setup.competitive),
            *self._seat(
                "search",
                trial.with_bots(search_spec(playouts)),
                3 if has_table else 2,
                has_table,
            ),
        ]

    def _seconds_per_playout_game(self) -> float:
        """What a whole game would take if every seat searched with one playout."""
        folder, setup = self.study.trial.load()
        playouts, limit = PLAYOUT_BUDGETS[0], min(0.3, self.plan.share(0.03))
        bots = (search_spec(playouts),) * setup.players
        match = seat_bots(folder, setup, bots, self.study.trial.seed)
        began = time.perf_counter()

        def stop_in_time() -> None:
            if time.perf_counter() - began > limit:
                raise Pause

        match.observe(EachStep(stop_in_time))
        with watchdog(), suppress(Pause):
            match.play()
        lengths = [
            s.explore.decisions / s.explore.games for s in self.study.tables if s.explore.games
        ]
        decisions = max(min(lengths, default=1), 1)
        return (time.perf_counter() - began) / max(match.decisions, 1) / playouts * decisions


def _share_unended(sample: Sample) -> float:
    return sample.explore.unended / (sample.explore.games + 2)
