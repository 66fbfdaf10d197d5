"""Kibitz and OpenSpiel in turn on the same rules, on one core, by processor time.

Usage: python benchmarks/peers.py [simulate] [search] [strength]

Each rate is the best of several short spells, which alternate, so that a busy moment hurts neither.
"""

import sys
import time
from itertools import count
from random import Random
from statistics import geometric_mean

import numpy as np
import pyspiel
from open_spiel.python import games as _python_games  # noqa: F401 (It registers them.)
from open_spiel.python.algorithms import mcts

from kibitz.bots.search.ismcts import SearchBot
from kibitz.engine.replay.sessions import Session
from kibitz.folder.loading import load_game
from kibitz.lab.measures.formatting import percent, span
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import plan_trial
from kibitz.lab.stats.estimates import mean
from kibitz.lab.stats.tallies import Moments

SPELLS, SPELL_SECONDS = 7, 0.25
BATCH = 1_000
PLAYOUTS, DUELS = 200, 1_000
PEERS = {
    "pig": "pig",
    "four-in-a-row": "connect_four",
    "goofspiel": "goofspiel(num_cards=13,returns_type=win_loss)",
    "crazy-eights": "crazy_eights(players=5)",
}


def best_rates(*works):
    """For each function, the most that it did in a second. It returns how much one call did."""
    rates = [0.0] * len(works)
    for _ in range(SPELLS):
        for at, work in enumerate(works):
            done, began = 0, time.process_time()
            while (spent := time.process_time() - began) < SPELL_SECONDS:
                done += work()
            rates[at] = max(rates[at], done / spent)
    return rates


def ours(game):
    trial, starts = plan_trial(load_game(game)), count(step=BATCH)

    def play():
        start = next(starts)
        return play_batch(trial, range(start, start + BATCH), BatchOptions()).tally.games

    return play


def driven_plainly(name):
    """The loop that one would first write, which asks what kind of node each state is."""
    game, choice, seats = pyspiel.load_game(name), Random(0).choice, (0, 1)

    def play():
        for _ in range(20):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(choice(state.chance_outcomes())[0])
                elif state.is_simultaneous_node():
                    state.apply_actions([choice(state.legal_actions(seat)) for seat in seats])
                else:
                    state.apply_action(choice(state.legal_actions()))
        return 20

    return play


def driven_leanly(name):
    """The leanest loop that we could write. Chance outcomes are equally likely in these games."""
    game, random, seats = pyspiel.load_game(name), Random(0).random, (0, 1)

    def play():
        for _ in range(20):
            state = game.new_initial_state()
            while (player := state.current_player()) != -4:
                if player == -2:
                    offers = map(state.legal_actions, seats)
                    state.apply_actions([each[int(random() * len(each))] for each in offers])
                else:
                    actions = state.legal_actions()
                    state.apply_action(actions[int(random() * len(actions))])
        return 20

    return play


def wholly_in_cpp(name):
    """One call from Python for each game."""
    game, seeds = pyspiel.load_game(name), count()
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play():
        for _ in range(20):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return 20

    return play


def simulate():
    drivers = {"plain loop": driven_plainly, "lean loop": driven_leanly, "in C++": wholly_in_cpp}
    print("Games a second    Kibitz" + "".join(f"{name:>12}  ratio" for name in drivers))
    ratios = []
    for game, name in PEERS.items():
        we, *theirs = best_rates(ours(game), *(drive(name) for drive in drivers.values()))
        ratios.append([we / they for they in theirs])
        print(f"{game:15}{we:9,.0f}" + "".join(f"{they:12,.0f}{we / they:7.2f}" for they in theirs))
    means = map(geometric_mean, zip(*ratios, strict=True))
    print(f"{'geometric mean':24}" + "".join(f"{each:19.2f}" for each in means))
    we, they = best_rates(ours("tic-tac-toe"), driven_leanly("python_tic_tac_toe"))
    print(f"tic-tac-toe: {we:,.0f} against {they:,.0f} for theirs in Python: {we / they:.2f}")


def their_search(game, seed):
    random = np.random.RandomState(seed)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    return mcts.MCTSBot(game, 2, PLAYOUTS, evaluator, random_state=random)


def our_opening(seed):
    session = Session(plan_trial(load_game("four-in-a-row")).setup, seed)
    session.advance()
    return session


def our_move(session):
    return SearchBot(PLAYOUTS).choose(session.match, session.pending[0], session.bot_random)


def search():
    session, game = our_opening(0), pyspiel.load_game("connect_four")
    native = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, 0), 2, PLAYOUTS, 100, True, 0, False
    )
    bots = [their_search(game, 0), native]
    theirs = [lambda bot=bot: bot.step(game.new_initial_state()) * 0 + PLAYOUTS for bot in bots]
    we, python, cpp = best_rates(lambda: len(our_move(session)) * PLAYOUTS, *theirs)
    print(f"Playouts a second: {we:,.0f}; their Python bot {python:,.0f}: {we / python:.2f}")
    print(f"Their C++ bot {cpp:,.0f}: {we / cpp:.2f}")


def strength():
    game, shares = pyspiel.load_game("connect_four"), Moments()
    for seed in range(DUELS):
        session, state, rival = (
            our_opening(seed),
            game.new_initial_state(),
            their_search(game, seed),
        )
        while not state.is_terminal():
            columns = [cell.column for cell in session.pending[0].shape.options]
            is_ours = state.current_player() == seed % 2
            column = columns[our_move(session)[0]] if is_ours else rival.step(state)
            session.give(state.current_player(), (columns.index(column),))
            state.apply_action(column)
        shares.add((state.returns()[seed % 2] + 1) / 2)
    share = mean(shares, (0, 1))
    print(
        f"At equal playouts, search takes {percent(share.value)} ({span(share)}) of {DUELS} games"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (simulate, search, strength)}
    for name in sys.argv[1:] or parts:
        parts[name]()
