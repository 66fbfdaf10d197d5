"""Which settings come closest to a designer's goals, judging by those that were tried."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kibitz.engine.components.declarations import Setting
from kibitz.engine.rules.setups import configure, usual_value
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.smoothing import smooth
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.variants.goals import Goal
from kibitz.lab.variants.sweeps import EDITION, PLAYERS, Settings, Sweep

PREFERENCE_FOR_NO_CHANGE = 0.3


class Candidate(NamedTuple):
    settings: Settings
    trial: Trial
    tally: Tally
    metrics: dict[str, Estimate]


class SettingsRanking:
    def __init__(self, sweep: Sweep, goals: list[Goal]) -> None:
        self.sweep, self.goals = sweep, goals
        setup = configure(sweep.folder.rules, edition=sweep.fixed.get(EDITION))
        self.defaults: Settings = {PLAYERS: setup.players, EDITION: setup.edition}
        self.defaults |= {n: usual_value(setup, n) for n in sweep.axes if n not in self.defaults}

    def near(self, tried: list[Candidate]) -> Iterator[Settings]:
        """The settings one step from the best so far."""
        best = self.rank(tried, [entry.settings for entry in tried], caution=0)[0]
        for name, values in self.sweep.axes.items():
            at = values.index(best[name])
            for value in values[max(at - 1, 0) : at + 2]:
                if all(entry.settings != best | {name: value} for entry in tried):
                    yield best | {name: value}

    def _place(self, settings: Settings) -> list[float]:
        """Words have no order, so each lies equally far from every other."""
        place: list[float] = []
        for name, values in self.sweep.axes.items():
            if isinstance(values[0], str):
                place += [(2.0 if value == settings[name] else 0) for value in values]
            else:
                ordered: Sequence[Setting] = values if isinstance(values, range) else sorted(values)
                place.append(ordered.index(settings[name]) / max(len(values) - 1, 1))
        return place

    def rank(
        self, tried: list[Candidate], candidates: list[Settings], caution: float
    ) -> list[Settings]:
        """Best first, by smoothed figures. With `caution`, an uncertain figure counts against."""
        losses = list(map(self._change, candidates))
        for goal in self.goals:
            measured = [entry for entry in tried if goal.metric in entry.metrics]
            if measured:
                places = [self._place(entry.settings) for entry in measured]
                figures = [entry.metrics[goal.metric] for entry in measured]
                for at, (value, doubt) in enumerate(
                    smooth(places, figures, list(map(self._place, candidates)))
                ):
                    misses = [goal.miss(value + side * caution * doubt) for side in (-1, 1)]
                    losses[at] += sum(miss * miss for miss in misses) / 2
        return [
            candidates[at]
            for at in sorted(range(len(candidates)), key=lambda at: round(losses[at], 6))
        ]

    def rough_loss(self, tried: Candidate) -> float:
        misses = [
            goal.miss(tried.metrics[goal.metric].value) if goal.metric in tried.metrics else 1e6
            for goal in self.goals
        ]
        return sum(miss * miss for miss in misses) + self._change(tried.settings)

    def _change(self, settings: Settings) -> float:
        """A small penalty, so that among settings that do as well the smallest change wins."""
        change = 0.0
        for name, value in settings.items():
            before = self.defaults[name]
            if isinstance(value, str) or isinstance(before, str):
                change += value != before
            else:
                change += abs(value - before) / max(abs(value), abs(before), 1)
        return PREFERENCE_FOR_NO_CHANGE * change / len(settings)
