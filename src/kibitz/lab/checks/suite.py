"""Running every check at every player count and edition."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from kibitz.bots.base.specs import persona_specs
from kibitz.engine.base.errors import BadInput, Looping
from kibitz.engine.base.processes import Workers, result_of
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.rules.setups import editions_of, player_range
from kibitz.engine.state.faults import Fault, fault_from, place_of
from kibitz.folder.loading import GameFolder
from kibitz.lab.checks import (
    changed_globals,
    conservation,
    crashes,
    float_sums,
    looks,
    replaying,
    restoring,
    secrecy,
    set_order,
)
from kibitz.lab.checks.cases import Case
from kibitz.lab.simulation.trials import Trial, plan_trial

LONGEST_GAME = 120
GAMES_IN_ALL = 12
LONGEST_FULL_GAME = 1000
CRASH_GAMES_IN_ALL = 60
SOURCE, SCENARIOS = "source", "scenarios"


class Check(NamedTuple):
    """`blocks`: if it fails, the later checks would only repeat it."""

    promise: str
    run: Callable[[Case], Fault | None]
    blocks: bool = False


CHECKS = {
    "runs": Check("Games run without a crash or an endless loop", crashes.check, blocks=True),
    "globals": Check(
        "No global variable changes during a game", changed_globals.check, blocks=True
    ),
    "set-order": Check("No result depends on the order of a set", set_order.check, blocks=True),
    "sums": Check("No result depends on how fractions are added", float_sums.check),
    "cards": Check("No card is lost or doubled", conservation.check),
    "replay": Check("A saved game replays exactly", replaying.check, blocks=True),
    "snapshots": Check("Saving and restoring a game changes nothing", restoring.check, blocks=True),
    "secrets": Check("No player or bot sees a secret", secrecy.check),
    "look": Check("look.py fits the rules", looks.check),
}
PROMISES = {SOURCE: "The files load, with none of the usual slips"}
PROMISES |= {name: check.promise for name, check in CHECKS.items()}
PROMISES[SCENARIOS] = "The folder's scenario tests pass"


class Problem(NamedTuple):
    check: str
    fault: Fault
    where: str = ""


class Checkup(NamedTuple):
    """`ran` names the checks that were made; a failure can keep later ones from running."""

    problems: list[Problem]
    ran: list[str]
    setups: int
    warnings: tuple[str, ...] = ()


def setups_to_check(
    folder: GameFolder,
    players: int | None,
    edition: str | None,
    options: Mapping[str, object],
    seed: int,
) -> list[Trial]:
    low, high = player_range(folder.rules)
    turns = min(folder.rules.max_turns, LONGEST_GAME)
    return [
        plan_trial(folder, players=count, edition=name, options=options, max_turns=turns, seed=seed)
        for name in (editions_of(folder.rules) if edition is None else [edition])
        for count in (range(low, high + 1) if players is None else [players])
    ]


def run_checks(
    workers: Workers, trials: list[Trial], progress: Callable[[str, float], None] = lambda *_: None
) -> Checkup:
    problems: list[Problem] = []
    ran = [SOURCE]
    for name, check in CHECKS.items():
        progress(check.promise, len(ran) / len(PROMISES))
        futures = [
            workers.executor.submit(_run_check, name, trial.at_stage(str(n)), len(trials))
            for n, trial in enumerate(trials)
        ]
        found = [problem for future in futures if (problem := result_of(future))]
        problems += {problem.fault.place: problem for problem in reversed(found)}.values()
        ran.append(name)
        if found and check.blocks:
            break
    return Checkup(problems, ran, len(trials))


def _run_check(name: str, trial: Trial, setups: int) -> Problem | None:
    games = usual = max(GAMES_IN_ALL // setups, 1)
    if name == "runs":  # The cheapest check, so it plays more games, and longer ones.
        games = max(CRASH_GAMES_IN_ALL // setups, 1)
        trial = trial.configured(max_turns=min(trial.setup.rules.max_turns, LONGEST_FULL_GAME))
    folder, setup = trial.load()
    personas = tuple(persona_specs(folder.personas))
    for game in range(games):
        # Personas are slow and play much alike each time, so the extra games go without them.
        case = Case(folder, setup, trial.seed_of(game), personas if game < usual else ())
        try:
            with watchdog():
                fault = CHECKS[name].run(case)
        except BadInput:
            raise
        except (Exception, Looping) as error:
            fault = fault_from(error, place_of(setup.rules))
        if fault:
            where = f"{setup.players} players, edition {setup.edition}, seed {case.seed}"
            return Problem(name, fault, where)
    return None
