"""This checkout beside a released commit: the same rows, its speed, and its learned bot.

Usage: python benchmarks/against_release.py rows|speed|learned-speed|learned [GAME ...]

Each side runs as a `kibitz` command would, from its own source. Speeds are decisions a second of
processor time, and each ratio is of the two sides' best among several alternating runs.
With `learned`, the release trains as it does by default, and this checkout for TRAINING_SECONDS.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, variance

from kibitz.engine.rules.setups import configure
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game

ROOT = Path(__file__).parent.parent
RELEASE = "2d94b68"
CASES = sorted(str(folder) for folder in (ROOT / "tests/cases/games").iterdir())
ROWS, ROUNDS, SECONDS = 12, 5, 0.6
TRAINING_SECONDS = float(os.environ.get("TRAINING_SECONDS", 60))
MOST_GAMES, DUEL_SECONDS = 600, float(os.environ.get("DUEL_SECONDS", 10))
TIMED = ["tic-tac-toe", "pig", "four-in-a-row", "crazy-eights", "chef-check", *CASES[-2:]]

# It reads requests, and uses only the documented interface, which both sides have.
SERVER = """
import json, sys, time
from kibitz.notebook import load

for line in sys.stdin:
    game, bot, games = json.loads(line)
    began = time.process_time()
    rows = load(game).simulate(games, bots=bot, seed=1, rotate=isinstance(bot, list))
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

    def play(self, game: str, bot: str | list[str], games: int):
        print(json.dumps([game, bot, games]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def speed(self, game: str, bot: str, games: int) -> float:
        rows, seconds = self.play(game, bot, games)
        return sum(row["decisions"] for row in rows) / seconds


def compare_rows(old: Side, new: Side, games: list[str]) -> bool:
    runs = [
        (game, bot)
        for game in games or (*bundled_ids(), *CASES)
        for bot in ("random", *load_game(game).personas)
    ]
    differing = [run for run in runs if old.play(*run, ROWS)[0] != new.play(*run, ROWS)[0]]
    print(f"{len(runs) - len(differing)} of {len(runs)} runs of {ROWS} games have the same rows.")
    for game, bot in differing:
        print(f"  {Path(game).name} by {bot} differs")
    return not differing


def speed_ratio(old: Side, new: Side, game: str, bot: str) -> float:
    games = 1
    new.play(game, bot, games), old.play(game, bot, games)
    while (seconds := old.play(game, bot, games)[1]) < SECONDS / 2:
        games = max(2 * games, int(games * SECONDS / max(seconds, 0.05)))
    runs = [[side.speed(game, bot, games) for side in (old, new)] for _ in range(ROUNDS)]
    before, after = map(max, zip(*runs, strict=True))
    print(f"{Path(game).name:15}{bot:10}{before:>11,.0f}{after:>11,.0f}{after / before:>7.0%}")
    return after / before


def compare_speed(old: Side, new: Side, games: list[str]) -> bool:
    runs = [(game, bot) for bot in ("random", "search:20") for game in games or TIMED]
    return min(speed_ratio(old, new, *run) for run in runs) >= 0.95


def compare_learned_speed(old: Side, new: Side, games: list[str]) -> bool:
    return (
        min(speed_ratio(old, new, g, "learned") for g in games or ["crazy-eights", CASES[-1]]) >= 3
    )


def results(side: Side, game: str, seats: list[str], games: int) -> list[tuple[float, float]]:
    """The first bot's share of each win, and the table's mean score."""
    setup, bot = configure(load_game(game).rules), seats[0]
    rows = side.play(game, seats if seats[1:] else bot, games)[0]

    def share(row: dict) -> float:
        if not seats[1:]:
            return float(bool(row["winners"]))
        has_won = row["bots"].index(bot) in row["winners"]
        return has_won / (1 if setup.has_teams else max(len(row["winners"]), 1))

    return [(share(row), fmean(row["scores"])) for row in rows]


def compare_learned(old: Side, new: Side, games: list[str]) -> bool:
    """A game passes unless the release is ahead by more than twice the error of the difference.

    With no rivals the figure is the win rate or, if neither side ever wins, the score.
    """
    behind = []
    for game in games or bundled_ids():
        folder = load_game(game)
        setup, others = configure(folder.rules), ["random", *folder.personas]
        command = ["-m", "kibitz", "train", game, "--time", str(TRAINING_SECONDS), "--json"]
        subprocess.run([sys.executable, *command], check=True, capture_output=True)
        for rival in others if setup.competitive else [None]:
            seats = ["learned", *([rival] * (setup.players - 1) if rival else [])]
            first = 2 * setup.players
            results(new, game, seats, 1)
            seconds = new.play(game, seats if rival else "learned", first)[1]
            count = int(DUEL_SECONDS / max(seconds, 1e-3)) * first
            count = min(max(count, 2 * first), MOST_GAMES // first * first)
            with ThreadPoolExecutor() as pool:
                both = [
                    *pool.map(partial(results, game=game, seats=seats, games=count), (old, new))
                ]
            at = int(not rival and not any(won for side in both for won, _ in side))
            before, after = ([each[at] for each in side] for side in both)
            error = sqrt((variance(before) + variance(after)) / count)
            figures = f"{fmean(before):.3g} then, {fmean(after):.3g} now, ± {2 * error:.2g}"
            print(f"{game}, {rival or ('wins', 'score')[at]}: {figures}, in {count} games")
            for other in () if rival else others:
                own = [each[at] for each in results(new, game, [other], count)]
                print(f"  {other}: {fmean(own):.3g}, ± {2 * sqrt(variance(own) / count):.2g}")
            if fmean(before) - fmean(after) > 2 * error:
                behind.append(f"{game} ({rival})")
            sys.stdout.flush()
    print("Behind the release:", ", ".join(behind) or "none")
    return not behind


if __name__ == "__main__":
    compare = {
        "rows": compare_rows,
        "speed": compare_speed,
        "learned-speed": compare_learned_speed,
        "learned": compare_learned,
    }[sys.argv[1]]
    with tempfile.TemporaryDirectory() as place:
        os.environ["KIBITZ_CACHE"] = str(Path(place, "cache"))
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", place], input=archive, check=True)
        sys.exit(not compare(Side(Path(place, "src")), Side(ROOT / "src"), sys.argv[2:]))
