from typing import TYPE_CHECKING

from typer import Exit

from kibitz.cli import common

if TYPE_CHECKING:
    from kibitz.folder.loading import GameFolder
    from kibitz.lab.checks.suite import Checkup


def check(
    game: common.GameName,
    players: common.Players = None,
    edition: common.Edition = None,
    settings: common.Settings = None,
    seed: common.Seed = 0,
    jobs: common.Jobs = None,
    as_json: common.AsJson = False,
) -> None:
    """Look for slips and leaks in a game's rules, and run its scenario tests.

    Every player count and edition is checked, unless one is named.
    """
    from kibitz.folder.loading import load_game
    from kibitz.folder.modules import BrokenRules
    from kibitz.folder.rulebook_checks import rulebook_warnings
    from kibitz.lab.checks.suite import SOURCE, Checkup, Problem, run_checks, setups_to_check
    from kibitz.lab.workers.pool import start_workers
    from kibitz.report.results.data import checkup_data
    from kibitz.report.results.terminal import show_checkup

    try:
        (folder := load_game(game)).require_rules()
    except BrokenRules as broken:
        checkup = Checkup([Problem(SOURCE, fault) for fault in broken.faults], [SOURCE], 0)
    else:
        trials = setups_to_check(folder, players, edition, common.parse_settings(settings), seed)
        with common.progress_bar() as progress, start_workers(jobs) as workers:
            checkup = run_checks(workers, trials, progress)
        warnings = rulebook_warnings(folder, [trial.setup for trial in trials])
        checkup = _with_scenarios(checkup, folder)._replace(warnings=tuple(warnings))
    if as_json:
        common.print_json(checkup_data(game, checkup))
    else:
        show_checkup(game, checkup)
    if checkup.problems:
        raise Exit(common.FAILED)


def _with_scenarios(checkup: "Checkup", folder: "GameFolder") -> "Checkup":
    from kibitz.folder.scenarios import run_scenarios
    from kibitz.lab.checks.suite import SCENARIOS, Problem

    tests = run_scenarios(folder)
    if not tests.passed and not tests.failed:
        return checkup
    problems = [Problem(SCENARIOS, fault, name) for name, fault in tests.failed]
    return checkup._replace(problems=checkup.problems + problems, ran=[*checkup.ran, SCENARIOS])
