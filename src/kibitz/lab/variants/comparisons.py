"""Variants side by side, on the same seeds, with intervals on their differences."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from math import ceil
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.processes import Workers
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.state.outcomes import CRASHED, DEAD_END, STALLED
from kibitz.lab.balance.figures.measuring import Measured
from kibitz.lab.measures.game_stats import playing_time, win_of
from kibitz.lab.measures.growth import SCORE
from kibitz.lab.measures.milestones import REACHED, TURNS_TO, milestones_in
from kibitz.lab.simulation.batches import BatchOptions, GameResult, Runner
from kibitz.lab.simulation.metrics import DIFFERENCE, best_and_worst_seat, is_share, metrics_of
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.runs import spread
from kibitz.lab.simulation.trials import Crashed, Trial
from kibitz.lab.stats.estimates import Estimate, holm, mean
from kibitz.lab.stats.tallies import Moments, Tally, Win
from kibitz.lab.study.studies import Progress
from kibitz.lab.study.trust import training_variance, widened
from kibitz.lab.variants.sweeps import Settings

MOST_VARIANTS = 64
MOST_GAMES_IN_ALL = 50_000_000
FEWEST_GAMES, GAMES_PER_SECOND = 10, 400
PILOT_SHARE = 0.06


@dataclass
class Paired:
    """Each variant's tally, and how each of its games differed from the first variant's."""

    tallies: list[Tally]
    gaps: defaultdict[tuple[int, str], Moments] = field(
        default_factory=partial(defaultdict, Moments)
    )
    wins: Counter[tuple[int, Win, Win]] = field(default_factory=Counter)
    seconds: float = 0.0
    cut_short: bool = False

    def merge(self, later: "Paired") -> None:
        for mine, theirs in zip(self.tallies, later.tallies, strict=True):
            mine.merge(theirs)
        for name, moments in later.gaps.items():
            self.gaps[name].update(moments)
        self.wins.update(later.wins)
        self.seconds += later.seconds


class Difference(NamedTuple):
    """`clear` means that it passed Holm's correction over the whole comparison."""

    estimate: Estimate
    clear: bool


class Variant(NamedTuple):
    label: str
    settings: Settings
    trial: Trial
    tally: Tally
    metrics: dict[str, Estimate]
    differences: dict[str, Difference]
    cards: Sequence[Measured] = ()


def play_paired(trials: list[Trial], games: range, deadline: float | None = None) -> Paired:
    runners = [Runner(trial, BatchOptions()) for trial in trials]
    paired, began, group = (
        Paired([runner.batch.tally for runner in runners]),
        time.perf_counter(),
        trials[0].group,
    )
    with watchdog():
        for start in range(0, len(games), group):
            groups = []
            for runner in runners:
                groups.append(runner.play_group(games[start : start + group]))
                if runner.batch.cut_short:
                    paired.cut_short = True
                    return paired
            first, *others = (
                _figures(trial, played) for trial, played in zip(trials, groups, strict=True)
            )
            for variant, figures in enumerate(others, start=1):
                for name in figures.keys() | first.keys():
                    if name.startswith(REACHED) or (name in figures and name in first):
                        paired.gaps[variant, name].add(figures.get(name, 0) - first.get(name, 0))
                for one, other in zip(groups[0], groups[variant], strict=True):
                    paired.wins[
                        variant, win_of(one.match, one.outcome), win_of(other.match, other.outcome)
                    ] += 1
            if deadline is not None and time.time() > deadline:
                paired.cut_short = True
                break
    paired.seconds = time.perf_counter() - began
    return paired


def _figures(trial: Trial, group: list[GameResult]) -> dict[str, Fraction]:
    """Each metric's average over the games of one seed, which are one observation."""
    values: defaultdict[str, list[Fraction]] = defaultdict(list)
    for index, match, outcome, *_ in group:
        win = win_of(match, outcome)
        game: dict[str, Fraction | float | None] = {
            "turns": match.turns,
            "stall_rate": outcome.ending in (STALLED, DEAD_END),
            "tie_rate": win.teams > 1,
            "win_rate": bool(win.seats),
            "minutes": Fraction(playing_time(match), 60_000),
            **{TURNS_TO + name: turn for name, turn in match.milestones.items()},
        }
        if outcome.ending != CRASHED:
            game |= {SCORE: Fraction(sum(match.scores)) / trial.players, **match.stats}
        for name, value in game.items():
            values[name] += [] if value is None else [Fraction(value)]
        for seat, bot in enumerate(trial.bots_of(index) if trial.group > 1 else ()):
            values[f"wins:{bot}"].append(win.share(seat))
    reached = Counter(name for played in group for name in played.match.milestones)
    figures = {REACHED + name: Fraction(games, len(group)) for name, games in reached.items()}
    return figures | {name: sum(got, Fraction()) / len(got) for name, got in values.items() if got}


def games_within(workers: Workers, trials: list[Trial], plan: Plan, share: float) -> int:
    """A pilot on other seeds finds how many games of each fit in that share of the time left."""
    group, piloted = trials[0].group, [trial.at_stage("pilot") for trial in trials]
    pilot = play_paired(piloted, range(200 * group), time.time() + plan.share(PILOT_SHARE))
    seed_seconds = max(pilot.seconds, 1e-3) / max(pilot.tallies[0].games, 1)
    fitting = 0.9 * share * plan.left * workers.count / seed_seconds
    games = int(min(fitting, GAMES_PER_SECOND * plan.seconds))
    needed = FEWEST_GAMES * seed_seconds / workers.count
    if games < FEWEST_GAMES and needed > 2 * plan.seconds:
        raise BadInput(
            f"{len(trials)} variants are too many to finish: even {FEWEST_GAMES} games of "
            f"each would take about {needed:,.0f} s. Allow more --time, or vary less."
        )
    return max(max(games, FEWEST_GAMES) // group, 1) * group


def run_paired(
    workers: Workers, branches: list[list[Trial]], games: int, progress: Progress
) -> list[Paired]:
    """The games are shared out among the branches, which each have all the variants."""
    group, parts, done = branches[0][0].group, [], 0
    for at, trials in enumerate(branches):
        own = games - done if at + 1 == len(branches) else games // group // len(branches) * group
        paired = Paired([Tally() for _ in trials])
        for batch in spread(workers, partial(play_paired, trials), own, group):
            paired.merge(batch)
            done += batch.tallies[0].games
            progress(f"{done:,} of {games:,} games each", done / games)
        for trial, tally in zip(trials, paired.tallies, strict=True):
            if crash := tally.first_crash:
                raise Crashed(trial, crash)
        parts += [paired] if own else []
    return parts


def compare_variants(
    named: list[tuple[str, Settings]], trials: list[Trial], parts: list[Paired]
) -> list[Variant]:
    """Where two branches disagree by more than chance, the intervals widen to match."""
    paired = Paired([Tally() for _ in trials])
    for part in parts:
        paired.merge(part)
    milestones = milestones_in(paired.tallies)
    metrics = [
        metrics_of(tally, t, milestones) for t, tally in zip(trials, paired.tallies, strict=True)
    ]
    gaps = {
        (variant, name): _gap(paired, trials, variant, name)
        for variant in range(1, len(trials))
        for name in metrics[variant]
        if name in metrics[0] and (name == "seat_gap" or paired.gaps[variant, name].count)
    }
    two_sided = [min(gap.p_above(0), gap.p_below(0)) for gap in gaps.values()]
    differences: defaultdict[int, dict[str, Difference]] = defaultdict(dict)
    for ((variant, name), gap), clear in zip(gaps.items(), holm(two_sided), strict=True):
        if len(parts) == 2 and all(
            name == "seat_gap" or p.gaps[variant, name].count for p in parts
        ):
            halves = (_gap(part, trials, variant, name) for part in parts)
            gap = widened(gap, training_variance(*halves) / 2)
        low, high = gap.interval or (0, 0)
        differences[variant][name] = Difference(gap, clear and not low <= 0 <= high)
    if len(parts) == 2:
        for at, (trial, own) in enumerate(zip(trials, metrics, strict=True)):
            one, other = (metrics_of(part.tallies[at], trial, milestones) for part in parts)
            for name in own.keys() & one.keys() & other.keys():
                own[name] = widened(own[name], training_variance(one[name], other[name]) / 2)
    return [
        Variant(*named[at], trials[at], paired.tallies[at], metrics[at], differences[at])
        for at in range(len(trials))
    ]


def _gap(paired: Paired, trials: list[Trial], variant: int, name: str) -> Estimate:
    if name.startswith(REACHED):  # Seeds on which neither got there have not been counted yet.
        seeds = ceil(paired.tallies[0].games / trials[0].group)
        gaps = replace(paired.gaps[variant, name], count=seeds)
        return mean(gaps, DIFFERENCE)
    if name != "seat_gap":
        return mean(paired.gaps[variant, name], DIFFERENCE if is_share(name) else None, signed=True)
    ends = [best_and_worst_seat(paired.tallies[at], trials[at].players) for at in (0, variant)]
    gaps = Moments()
    for (which, *wins), times in paired.wins.items():
        if which == variant:
            before, after = (
                win.share(best) - win.share(worst)
                for win, (best, worst) in zip(wins, ends, strict=True)
            )
            gaps.add(after - before, times)
    gap = mean(gaps, (-2, 2))  # A game's figure may be 2, but no gap can widen by more than 1.
    low, high = gap.interval or (0, 0)
    return replace(gap, interval=gap.interval and (max(low, -1.0), min(high, 1.0)))
