"""Measuring a few subjects under changed rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.base.processes import Workers
from kibitz.lab.balance.figures.measuring import Measurement, with_placebos
from kibitz.lab.balance.games.results import Results
from kibitz.lab.balance.games.treated_games import Design, play_treated
from kibitz.lab.balance.games.treatments import forbidding, forcing
from kibitz.lab.balance.judging.passes import lesson_for
from kibitz.lab.balance.judging.screening import FEWEST_GAMES
from kibitz.lab.simulation.runs import spread
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.schooling import adapt

FORBIDDING, FORCING = 0.4, 0.2  # The chances of each.


def _try(
    trained: Design,
    policy: Policy,
    design: Design,
    size: tuple[int, int],
    workers: Workers,
    _: object,
) -> Results:
    """Adapt one policy to the design's rules, and play its games."""
    (work, games), results = size, Results()
    policy = adapt(trained.trial, policy, lesson_for(design, work), workers, None)[0]
    playing = partial(play_treated, replace(design, policies=[policy]), None)
    for batch in spread(workers, playing, games, 1):
        results.merge(batch)
    return results


def measure_cards(
    stage: Scheduler,
    trained: Design,
    tries: Sequence[tuple[Policy, Design]],
    size: tuple[int, int],
    what: str,
) -> list[Results]:
    """`size` is the units of adapting, and the games, of each try."""
    jobs = [partial(_try, trained, policy, design, size) for policy, design in tries]
    return stage.side_by_side(what, jobs, None)


def pooled(design: Design, parts: Sequence[Results]) -> Measurement | None:
    """Each part was played by a policy of its own."""
    whole = Results()
    for at, part in enumerate(parts):
        rows = [row._replace(game=row.game * len(parts) + at) for row in part.rows]
        if design.factors:  # In so few games, a column for each card's draws would only add noise.
            for row in rows:
                row.lots[design.firsts[-1] :] = row.doses[design.firsts[-1] :] = 0
        whole.merge(replace(part, rows=rows))
    if len({row.game for row in whole.rows}) < FEWEST_GAMES:
        return None
    return Measurement(replace(design, policies=[design.policies[0]] * len(parts)), whole)


def focused_on(design: Design, subjects: Sequence[int]) -> Design:
    factors = [
        way(at)._replace(chance=chance / len(subjects))
        for at in subjects
        for way, chance in ((forbidding, FORBIDDING), (forcing, FORCING))
    ]
    return replace(design, factors=with_placebos(factors))
