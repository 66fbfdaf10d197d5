"""How often `keen` bots complete each event of getOUT, and what each is worth.

Usage: python benchmarks/getout_events.py [GAMES [FOLDER]]
"""

import sys
from collections import Counter

from kibitz.bots.base.specs import persona_specs
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.trials import plan_trial, seat_bots
from kibitz.lab.stats.estimates import rate


def count_events(game: str, games: int) -> tuple[Counter, Counter]:
    """Events met on a player's own turn, and those of them that were completed."""
    folder, met, completed = load_game(game), Counter(), Counter()
    trial = plan_trial(folder)
    for number in range(games):
        match = seat_bots(
            folder, trial.setup, persona_specs(["keen"] * 4), trial.seed_of(number)
        ).keep(log=True)
        match.play()
        by_turn = {}
        for line in match.log:
            if line.template.startswith("{player} meets"):
                by_turn.setdefault(line.turn, line.values[1])  # Any later one is an extra event.
            elif line.template.startswith("{player} gets out, and scores"):
                completed[by_turn[line.turn]] += 1
        met.update(by_turn.values())
    return met, completed


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 3000
    met, completed = count_events(sys.argv[2] if sys.argv[2:] else "getout", games)
    print(f"{'event':20}{'points':>7}{'completed':>10}{'95% interval':>16}{'points a try':>14}")
    for event in sorted(met, key=lambda event: completed[event] / met[event]):
        share = rate(completed[event], met[event])
        lost = event.amount * (event.penalty == "lose")
        worth = share.value * event.points - (1 - share.value) * lost
        interval = "{:.0%} to {:.0%}".format(*share.interval)
        print(f"{event.name:20}{event.points:7}{share.value:10.0%}{interval:>16}{worth:14.2f}")
