"""Four in a Row: `expert` against OpenSpiel's C++ MCTS, at equal processor time a move.

Usage: python benchmarks/expert_against_mcts.py [TRAINING_SECONDS] [GAMES]

The rival gets as many simulations as fit in the time that `expert` took in some first games.
"""

import sys
import time
from statistics import fmean

import pyspiel
from learned import trained

from kibitz.bots.search.expert import ExpertBot
from kibitz.engine.replay.sessions import Session
from kibitz.lab.measures.formatting import percent, span
from kibitz.lab.stats.estimates import mean
from kibitz.lab.stats.tallies import Moments

GAME, FIRST_SIMULATIONS, FIRST_GAMES = pyspiel.load_game("connect_four"), 2000, 4


def duel(setup, bot, simulations: int, seed: int, spent: tuple[list, list]) -> float:
    """Our share of the win. `spent` gets the seconds of each of our moves, and of theirs."""
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    rival = pyspiel.MCTSBot(GAME, evaluator, 2, simulations, 1000, True, seed, False)
    (session := Session(setup, seed)).advance()
    state = GAME.new_initial_state()
    while not state.is_terminal():
        question, seat, began = session.pending[0], state.current_player(), time.process_time()
        columns = [cell.column for cell in question.shape.options]
        if is_ours := seat == seed % 2:
            column = columns[bot.choose(session.match, question, session.bot_random)[0]]
        else:
            column = rival.step(state)
        spent[not is_ours].append(time.process_time() - began)
        session.give(seat, (columns.index(column),))
        state.apply_action(column)
    return (state.returns()[seed % 2] + 1) / 2


if __name__ == "__main__":
    seconds, games = map(int, [*sys.argv[1:], *(60, 200)[len(sys.argv) - 1 :]])
    trial, policy = trained("four-in-a-row", seconds)
    bot, spent, shares = ExpertBot(policy), ([], []), Moments()
    for seed in range(FIRST_GAMES):
        duel(trial.setup, bot, FIRST_SIMULATIONS, games + seed, spent)
    simulations, spent = round(FIRST_SIMULATIONS * fmean(spent[0]) / fmean(spent[1])), ([], [])
    for seed in range(games):
        shares.add(duel(trial.setup, bot, simulations, seed, spent))
    share, (ours, theirs) = mean(shares, (0, 1)), (1000 * fmean(each) for each in spent)
    print(f"expert takes {percent(share.value)} ({span(share)}) of {games} games, a draw as half.")
    print(f"A move: {ours:.0f} ms, against {theirs:.0f} ms for {simulations:,} simulations.")
