"""The learned bot at every game: training time, wins against random, and pace against search:100.

Usage: python benchmarks/learned.py [GAME ...]
"""

import sys
import time
from dataclasses import replace

from kibitz.bots.learning.training import DEFAULT_WORK
from kibitz.cli.train import train
from kibitz.engine.base.errors import Pause
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.rules.match import Match
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.lab.measures.formatting import figure, percent, span
from kibitz.lab.measures.game_stats import OBJECTIVE
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import Trial, plan_trial
from kibitz.lab.stats.estimates import mean
from kibitz.lab.study.schooling import TRAINING_SEED

GAMES, GAMES_ALONE, MOST_DECISIONS, PACE_SECONDS = 600, 200, 120_000, 1.5


def seconds_per_answer(trial: Trial) -> float:
    """Timed at the first seat's own questions, so that the rules' time is left out."""
    bot, spent, answers = trial.cast[trial.bots[0]], 0.0, 0
    choose = bot.choose

    def timed(match: Match, question: Question, random: object) -> Picks:
        nonlocal spent, answers
        began = time.process_time()
        picks = choose(match, question, random)
        spent, answers = spent + time.process_time() - began, answers + 1
        if spent > PACE_SECONDS:
            raise Pause
        return picks

    bot.choose = timed
    try:
        for game in range(40):
            trial.seat(game).match.run()
    except Pause:
        pass
    return spent / answers


def measure(game: str) -> str:
    trial = plan_trial(load_game(game))
    began = time.process_time()
    policy = train(trial.setup, TRAINING_SEED, DEFAULT_WORK)
    seconds = time.process_time() - began
    trial = replace(trial, policies={"learned": policy})
    rivals = ["random"] * (trial.players - 1) * trial.setup.competitive
    slow, quick = (
        seconds_per_answer(trial.with_bots(bot, *rivals)) for bot in ("search:100", "learned")
    )
    results = duel(trial, rivals) if rivals else alone(trial)
    return f"| `{game}` | {seconds:.0f} s | {results} | {slow / quick:,.0f} |"


def duel(trial: Trial, rivals: list[str]) -> str:
    seated = trial.with_bots("learned", *rivals, rotate=True)
    tally = play_batch(seated, range(GAMES), BatchOptions(most_decisions=MOST_DECISIONS)).tally
    wins = mean(tally.bot_shares["learned"], (0, 1))
    others = percent(tally.bot_shares["random"].mean)
    return f"{percent(wins.value)} ({span(wins)}) | {others} | {tally.games}"


def alone(trial: Trial) -> str:
    """With no rival to beat, it is the game's objective that counts."""
    wanted = BatchOptions(closely=True, most_decisions=MOST_DECISIONS)
    tallies = [
        play_batch(trial.with_bots(bot), range(GAMES_ALONE), wanted).tally
        for bot in ("learned", "random")
    ]
    ours, theirs = (mean(tally.measures[OBJECTIVE]) for tally in tallies)
    return (
        f"objective {figure(ours.value)} ({span(ours, False)}) | {figure(theirs.value)}"
        f" | {tallies[0].games}"
    )


if __name__ == "__main__":
    print("| Game | Training | Result | Each random seat | Games | Times quicker than search:100 |")
    for name in sys.argv[1:] or bundled_ids():
        print(measure(name), flush=True)
