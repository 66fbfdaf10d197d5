"""This checkout beside a released commit: the same rows, and how its speed compares.

Usage: python benchmarks/against_release.py rows|speed [COMMIT]

Each side runs as a `kibitz` command would, from its own source. Speeds are decisions a second of
processor time, and each ratio is of the two sides' best among several alternating runs.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game

ROOT = Path(__file__).parent.parent
RELEASE = "2d94b68"
CASES = sorted(str(folder) for folder in (ROOT / "tests/cases/games").iterdir())
ROWS, ROUNDS, SECONDS = 12, 5, 0.6
TIMED = ["tic-tac-toe", "pig", "four-in-a-row", "crazy-eights", "chef-check", *CASES[-2:]]

# It reads requests, and uses only the documented interface, which both sides have.
SERVER = """
import json, sys, time
from kibitz.notebook import load

for line in sys.stdin:
    game, bot, games = json.loads(line)
    began = time.process_time()
    rows = load(game).simulate(games, bots=bot, seed=1)
    print(json.dumps([rows, time.process_time() - began]), flush=True)
"""


class Side:
    def __init__(self, source: Path) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", SERVER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": str(source)},
        )

    def play(self, game: str, bot: str, games: int):
        print(json.dumps([game, bot, games]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def speed(self, game: str, bot: str, games: int) -> float:
        rows, seconds = self.play(game, bot, games)
        return sum(row["decisions"] for row in rows) / seconds


def compare_rows(old: Side, new: Side) -> bool:
    runs = [
        (game, bot)
        for game in (*bundled_ids(), *CASES)
        for bot in ("random", *load_game(game).personas)
    ]
    differing = [run for run in runs if old.play(*run, ROWS)[0] != new.play(*run, ROWS)[0]]
    print(f"{len(runs) - len(differing)} of {len(runs)} runs of {ROWS} games have the same rows.")
    for game, bot in differing:
        print(f"  {Path(game).name} by {bot} differs")
    return not differing


def compare_speed(old: Side, new: Side) -> bool:
    ratios = []
    for bot in ("random", "search:20"):
        for game in TIMED:
            games = 1
            while (seconds := old.play(game, bot, games)[1]) < SECONDS / 2:
                games = max(2 * games, int(games * SECONDS / max(seconds, 0.05)))
            runs = [[side.speed(game, bot, games) for side in (old, new)] for _ in range(ROUNDS)]
            before, after = map(max, zip(*runs, strict=True))
            ratios.append(after / before)
            print(f"{Path(game).name:15}{bot:10}{before:>11,.0f}{after:>11,.0f}{ratios[-1]:>7.0%}")
    return min(ratios) >= 0.95


if __name__ == "__main__":
    compare = {"rows": compare_rows, "speed": compare_speed}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as place:
        commit = sys.argv[2] if sys.argv[2:] else RELEASE
        archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", place], input=archive, check=True)
        sys.exit(not compare(Side(Path(place, "src")), Side(ROOT / "src")))
