"""What a position is worth to each seat."""

from collections.abc import Hashable, Sequence
from math import fsum

from kibitz.engine.rules.match import Match

LARGEST = 1e100  # A score that runs away may outgrow a float.


def against_the_rest(match: Match, values: Sequence[float]) -> list[float]:
    """For each seat, its team's average less the mean of all the teams, if there are several."""
    if match.setup.competitive and not match.setup.has_teams:
        mean = fsum(values) / len(values)
        return [value - mean for value in values]
    teams = match.teams
    members: dict[Hashable, list[float]] = {}
    for team, value in zip(teams, values, strict=True):
        members.setdefault(team, []).append(value)
    by_team = {team: fsum(own) / len(own) for team, own in members.items()}
    mean = fsum(by_team.values()) / len(by_team) if len(by_team) > 1 else 0.0
    return [by_team[team] - mean for team in teams]


def worth(match: Match) -> list[float]:
    """The objectives against the rest, with a prize in proportion for a win."""
    values = [
        float(value) if -LARGEST <= value <= LARGEST else LARGEST if value > 0 else -LARGEST
        for value in match.objectives
    ]
    if match.finished and match.outcome:
        prize = max(2.0, *map(abs, values)) / 2
        loss, winners = 0.0 if match.setup.competitive else -prize, match.outcome.winners
        for seat in range(len(values)):
            values[seat] += prize if seat in winners else loss
    return against_the_rest(match, values)


def shares(match: Match) -> list[float]:
    """Each seat's share of the win. Teams that tie split it, and a game that stalled has none."""
    winners = match.outcome.winners if match.outcome and match.finished else ()
    teams = match.teams
    sharing = len({teams[seat] for seat in winners})
    return [1 / sharing if seat in winners else 0.0 for seat in range(len(teams))]
