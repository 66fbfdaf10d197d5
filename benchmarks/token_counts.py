"""In how many games the tokens that `print` guesses are enough, on seeds that it did not play.

Usage: python benchmarks/token_counts.py GAME... Each game's own `parts` are set aside.
"""

import sys
from dataclasses import replace

from kibitz.bots.base.specs import LEARNED, parse_bot
from kibitz.bots.registry import make_bot
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.trials import plan_trial, with_policies
from kibitz.press.boxes import setup_to_print
from kibitz.press.census import Census, CountedGame, census_of

FIRST_SEED, DECISIONS = 1000, 20_000
GAMES = {"search:20": 20}
USUAL_GAMES = 200


def measure(game: str) -> None:
    folder = load_game(game)
    folder = replace(folder, look=replace(folder.look, parts=None))
    setup = setup_to_print(folder, None, None, {})
    parts = census_of(folder, setup).tokens([])
    print(f"{folder.id}: {', '.join(f'{part.count} {part.name}' for part in parts)}")
    trial = with_policies(plan_trial(folder, players=setup.players, bots=[LEARNED.name]))
    for name in (*folder.personas, LEARNED.name, *GAMES):
        bot, games, short = (
            make_bot(parse_bot(name, folder.personas), folder.personas, dict(trial.policies)),
            GAMES.get(name, USUAL_GAMES),
            0,
        )
        for seed in range(FIRST_SEED, FIRST_SEED + games):
            played = CountedGame(setup, bot, seed, folder.look, Census())
            played.play(DECISIONS, 0)
            short += any(played.peak[part.picture] > part.count for part in parts)
        print(f"  {name}: enough in {games - short} of {games} games", flush=True)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure(argument)
