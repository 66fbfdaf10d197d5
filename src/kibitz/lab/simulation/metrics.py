"""The named figures of a tally."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import inf

from kibitz.engine.rules.setups import stats_of
from kibitz.lab.measures.formatting import metric_label
from kibitz.lab.measures.game_stats import MILLISECONDS
from kibitz.lab.measures.growth import SCORE, has_progress
from kibitz.lab.measures.milestones import (
    REACHED,
    TURNS_TO,
    milestone_metrics,
    milestone_of,
    thinned,
)
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate, by_seed, mean, rate
from kibitz.lab.stats.tallies import Moments, Tally, moments_of

SHARE = (0, 1)
DIFFERENCE = (-1, 1)
MILESTONES_SHOWN = 8


def seat_shares(tally: Tally, trial: Trial) -> list[Estimate]:
    shares = (mean(tally.win_shares(seat), SHARE) for seat in range(trial.players))
    return [by_seed(share, trial.group, 1) for share in shares]


def team_shares(tally: Tally, trial: Trial) -> dict[str, Estimate]:
    shares = {team: mean(tally.team_shares(team), SHARE) for team in tally.teams}
    return {team: by_seed(share, trial.group, 1) for team, share in shares.items()}


def bot_shares(tally: Tally, trial: Trial) -> dict[str, Estimate]:
    """For one seat of each bot. Seats of one bot that play apart must share what it wins."""
    apart = trial.setup.competitive and not trial.setup.has_teams
    return {
        name: mean(won, (0, 1 / trial.names.count(name)) if apart else SHARE)
        for name, won in tally.bot_shares.items()
    }


def best_and_worst_seat(tally: Tally, players: int) -> tuple[int, int]:
    order = sorted(range(players), key=lambda seat: -tally.win_shares(seat).total)
    return order[0], order[-1]


def seat_gap(tally: Tally, players: int) -> Estimate:
    """The highest win share less the lowest. Its interval holds for every pair of seats at once."""
    from scipy.special import ndtri

    best, worst = best_and_worst_seat(tally, players)
    gap = mean(tally.win_shares(best, less=worst), DIFFERENCE)
    if gap.interval is None:
        return gap
    pairs = len(list(combinations(range(players), 2)))
    widen = float(ndtri(1 - 0.025 / pairs) / ndtri(0.975))
    low, high = (gap.value + (end - gap.value) * widen for end in gap.interval)
    return Estimate(gap.value, (max(low, 0.0), min(high, 1.0)), gap.observations)


def final_score(tally: Tally) -> Estimate:
    """A seat's average score. Seats may score alike, so a game counts as one observation."""
    scores = Moments()
    for seat in tally.scores.values():
        scores.update(seat)
    return by_seed(mean(scores), len(tally.scores))


def metric_names(trial: Trial) -> list[str]:
    """All but those of milestones, which are not known until they are reached."""
    setup = trial.setup
    outcomes = ["seat_gap"] if setup.competitive else (["win_rate"] if not setup.endless else [])
    if has_progress(setup):
        outcomes.append(SCORE)
    bots = [f"wins:{name}" for name in dict.fromkeys(trial.bots) if len(set(trial.bots)) > 1]
    return ["turns", "stall_rate", "tie_rate", *outcomes, "minutes", *bots, *setup.stats]


def title_of(metric: str, trial: Trial) -> str:
    """In a designer's words: a stat goes by the title that it was given."""
    stat = stats_of(trial.setup.rules).get(metric)
    return (stat.about or metric.replace("_", " ").capitalize()) if stat else metric_label(metric)


def is_share(metric: str) -> bool:
    return metric in ("stall_rate", "tie_rate", "seat_gap", "win_rate") or metric.startswith(
        ("wins:", REACHED)
    )


def metrics_of(tally: Tally, trial: Trial, milestones: Sequence[str] = ()) -> dict[str, Estimate]:
    """The `milestones` get a figure even if no game reached them."""
    setup = trial.setup
    metrics = {
        "turns": mean(moments_of(tally.turns)),
        "stall_rate": rate(tally.unended, tally.games),
        "tie_rate": rate(tally.ties, tally.games),
    }
    if setup.competitive:
        metrics["seat_gap"] = seat_gap(tally, setup.players)
    elif not setup.endless:
        metrics["win_rate"] = rate(tally.won, tally.games)
    if has_progress(setup) and tally.scores:
        metrics[SCORE] = final_score(tally)
    if tally.measures[MILLISECONDS].count:
        metrics["minutes"] = mean(tally.measures[MILLISECONDS].scaled(Fraction(1, 60_000)))
    metrics |= {name: mean(moments) for name, moments in tally.stats.items() if moments.count}
    metrics |= milestone_metrics(tally, milestones)
    widened = {
        name: by_seed(estimate, trial.group, 1 if is_share(name) else inf)
        for name, estimate in metrics.items()
    }
    return widened | {f"wins:{name}": won for name, won in bot_shares(tally, trial).items()}


def worth_showing(columns: Sequence[Mapping[str, Estimate]]) -> list[str]:
    """The rows of a table of metrics. That every game reaches a milestone goes without saying."""
    names = list(dict.fromkeys(name for metrics in columns for name in metrics))
    rows = [name for name in names if not milestone_of(name)]
    milestones = list(dict.fromkeys(filter(None, map(milestone_of, names))))
    for milestone in thinned(milestones, MILESTONES_SHOWN):
        reached, turns = REACHED + milestone, TURNS_TO + milestone
        if any(m[reached].value < 1 for m in columns if reached in m):
            rows.append(reached)
        if turns in names:
            rows.append(turns)
    return rows
