"""How many planted flaws a playtest finds, and how often it warns about a sound game.

Usage: python benchmarks/planted_flaws.py flaws|sound [SECONDS] [JOBS]

`flaws` playtests each flawed game once, and `sound` each sound twin.
"""

import sys
import tempfile
from pathlib import Path

from kibitz.engine.base.processes import Workers
from kibitz.folder.loading import load_game
from kibitz.lab.playtest.findings import Finding
from kibitz.lab.playtest.playtests import run_playtest
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import plan_trial
from kibitz.lab.workers.pool import start_workers

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from helpers import write_game
from planted import PLANTED


def findings(workers: Workers, rules: str, seconds: float, seed: int) -> list[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        trial = plan_trial(load_game(write_game(folder, rules)), seed=seed)
        return [finding for finding, _ in run_playtest(workers, trial, Plan(seconds)).findings]


def flaws(workers: Workers, seconds: float) -> None:
    found = 0
    for seed, game in enumerate(PLANTED):
        kinds = [finding.kind for finding in findings(workers, game.rules(True), seconds, seed)]
        found += game.kind in kinds
        print("found " if game.kind in kinds else "MISSED", game.kind, game.name, kinds, flush=True)
    print(f"{found} of {len(PLANTED)} flaws were found with the right kind")


def sound(workers: Workers, seconds: float) -> None:
    warned = same_kind = 0
    for seed, game in enumerate(PLANTED):
        report = findings(workers, game.rules(False), seconds, seed)
        warned += any(finding.severity != "note" for finding in report)
        same_kind += any(finding.kind == game.kind for finding in report)
        print(seed, game.name, [(f.severity, f.title) for f in report], flush=True)
    print(f"{warned} of {len(PLANTED)} reports warn; {same_kind} name the kind that the twin lacks")


if __name__ == "__main__":
    measure = {"flaws": flaws, "sound": sound}[sys.argv[1]]
    with start_workers(int(sys.argv[3]) if sys.argv[3:] else None) as pool:
        measure(pool, float(sys.argv[2]) if sys.argv[2:] else 30)
