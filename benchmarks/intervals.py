"""How often the lab's 95% intervals cover the classics' known answers.

Usage: python benchmarks/intervals.py
"""

from kibitz.folder.loading import load_game
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.metrics import metrics_of, seat_shares
from kibitz.lab.simulation.trials import plan_trial
from kibitz.lab.stats.estimates import rate

RUNS, GAMES = 200, 100
KNOWN = {
    ("tic-tac-toe", "random"): {
        "first": 817 / 1260,
        "tie_rate": 160 / 1260,
        "seat_gap": 374 / 1260,
    },
    ("four-in-a-row", "random"): {"first outright": 0.557, "turns": 21.3},
    ("pig", "hold-20"): {"first": 0.535},
    ("goofspiel", "random"): {"first": 0.5, "tie_rate": 0.015},
    ("crazy-eights", "random"): {"passes": 0.54},
}

if __name__ == "__main__":
    in_all = []
    for (game, bot), truths in KNOWN.items():
        covered = {name: [] for name in truths}
        for seed in range(RUNS):
            trial = plan_trial(load_game(game), bots=[bot], seed=seed)
            tally = play_batch(trial, range(GAMES), BatchOptions()).tally
            estimates = metrics_of(tally, trial) | {
                "first": seat_shares(tally, trial)[0],
                "first outright": rate(tally.winners[(0,), 1], GAMES),
                "passes": rate(tally.endings["passes"], GAMES),
            }
            for name, truth in truths.items():
                low, high = estimates[name].interval
                covered[name].append(low <= truth <= high)
        for name, results in covered.items():
            print(f"{game:15}{name:16}{sum(results) / RUNS:.1%}", flush=True)
            in_all += results
    print(f"{sum(in_all) / len(in_all):.1%} of {len(in_all):,} intervals cover the truth")
