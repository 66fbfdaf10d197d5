"""Shows with personas that each flaw is real, and that each game is sound without its flaws.

Usage: python benchmarks/flawed/prove.py flaws|sound GAMES NAME...

`flaws` gives a flaw's own figure with the flaw and without it. `sound` seats `sensible` with
itself, and then against itself going for each subject, or leaving it. The lab never sees these
personas.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

from manifests import SoundGame, games_in

from kibitz.engine.base.processes import THIS_PROCESS
from kibitz.engine.decisions.personas import Choice, Persona
from kibitz.folder.loading import GameFolder, load_game
from kibitz.lab.simulation.batches import BatchOptions
from kibitz.lab.simulation.metrics import metrics_of
from kibitz.lab.simulation.runs import run_trial
from kibitz.lab.simulation.trials import plan_trial
from kibitz.lab.stats.estimates import Estimate

SENSIBLE = "sensible"


def measure(folder: GameFolder, bots: list[str], games: int, **guests: Persona) -> dict[str, str]:
    """In a competitive game, the first of two bots takes one seat and the second takes the rest."""
    players = plan_trial(folder).players
    seats = [bots[0], *[bots[-1]] * (players - 1)]
    trial = plan_trial(folder, bots=seats, rotate=len(bots) > 1, guests=guests)
    tally = run_trial(THIS_PROCESS, trial, games // players * players, BatchOptions())
    if crash := tally.first_crash:
        raise SystemExit(f"{folder.id} crashes: {crash.fault}")
    return {name: shown(each) for name, each in metrics_of(tally, trial).items()}


def shown(figure: Estimate) -> str:
    low, high = figure.interval or (figure.value, figure.value)
    return f"{figure.value:.2f} ({low:.2f} to {high:.2f})"


def biased(sensible: Persona, subject: str, goes_for_it: bool) -> Persona:
    def decide(game: Any, me: Any, choice: Choice) -> object:
        fitting = [each for each in choice.options if (subject in str(each)) == goes_for_it]
        if fitting and not choice.limits:
            choice.options = fitting
        answer = sensible(game, me, choice)
        return answer if choice.limits or answer in choice.options else choice.any_of(fitting)

    return Persona("biased", decide)


def flaws(game: SoundGame, scratch: Path, games: int) -> None:
    sound = load_game(game.copy_to(scratch, None, with_proofs=True))
    for flaw in game.flaws:
        flawed = load_game(game.copy_to(scratch / flaw.name, flaw, with_proofs=True))
        figures = [measure(each, flaw.bots, games)[flaw.metric] for each in (flawed, sound)]
        print(game.path.name, flaw.name, flaw.metric, figures[0], "sound:", figures[1], flush=True)


def sound(game: SoundGame, scratch: Path, games: int) -> None:
    folder = load_game(game.copy_to(scratch, None, with_proofs=True))
    print(game.path.name, measure(folder, [SENSIBLE], 4 * games))
    is_competitive = plan_trial(folder).setup.competitive
    bots, metric = (
        (["biased", SENSIBLE], "wins:biased") if is_competitive else (["biased"], "win_rate")
    )
    for subject in game.subjects:
        guests = (biased(folder.personas[SENSIBLE], subject, way) for way in (True, False))
        always, never = (measure(folder, bots, games, biased=each)[metric] for each in guests)
        print(f"  {subject}: always {always}, never {never}", flush=True)


if __name__ == "__main__":
    for each in games_in(*sys.argv[3:]):
        with tempfile.TemporaryDirectory() as scratch:
            {"flaws": flaws, "sound": sound}[sys.argv[1]](each, Path(scratch), int(sys.argv[2]))
