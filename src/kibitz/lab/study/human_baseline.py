"""People's games as figures, and bots' games measured in the same way."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from kibitz.engine.base.processes import THIS_PROCESS
from kibitz.folder.played_games import Conditions, PeoplesGames
from kibitz.lab.measures.game_stats import MILLISECONDS
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import Trial, with_policies
from kibitz.lab.stats.estimates import Estimate, mean, rate
from kibitz.lab.stats.tallies import Moments, Tally, Win, moments_of
from kibitz.lab.study.bot_selection import strongest_quick_bot

BOT_GAMES, BOT_DECISIONS, TRAINING_SECONDS = 1000, 100_000, 2


class Results(NamedTuple):
    """`endings` counts every game, and the rest only those that were played out."""

    endings: Counter[str]
    turns: Moments
    minutes: Moments
    wins: Counter[Win]

    @property
    def games(self) -> int:
        return self.endings.total()

    @property
    def lengths(self) -> dict[str, Estimate]:
        found = {"turns": self.turns, "minutes": self.minutes}
        return {name: mean(moments) for name, moments in found.items() if moments.count}

    def ending_rate(self, ending: str) -> Estimate:
        return rate(self.endings[ending], self.games)

    def win_rate(self, seat: int) -> Estimate | None:
        """Those who tie split the win."""
        won = sum(win.share(seat) * times for win, times in self.wins.items())
        return rate(float(won), self.turns.count) if self.turns.count else None


def results_of_people(people: PeoplesGames) -> Results:
    played = people.played_out
    return Results(
        Counter(game.ending for game in people.games),
        moments_of(Counter(game.turns for game in played)),
        moments_of(Counter(Fraction(game.seconds, 60) for game in played)),
        Counter(Win(game.winners, game.sides) for game in played),
    )


def results_of_bots(tally: Tally) -> Results:
    minutes = tally.measures[MILLISECONDS].scaled(Fraction(1, 60_000))
    return Results(tally.endings, moments_of(tally.turns), minutes, tally.winners)


def plays_alike(trial: Trial, conditions: Conditions) -> bool:
    theirs = replace(conditions.config, max_turns=trial.config.max_turns)
    return (trial.fingerprint, trial.config) == (conditions.fingerprint, theirs)


def quick_games(trial: Trial) -> tuple[Trial, Tally]:
    """A few seconds' worth, by the strongest bot that is quick enough."""
    bot = strongest_quick_bot(THIS_PROCESS, [trial], TRAINING_SECONDS)
    trial = with_policies(trial.with_bots(bot))
    wanted = BatchOptions(past_crashes=True, most_decisions=BOT_DECISIONS)
    return trial, play_batch(trial, range(BOT_GAMES), wanted).tally
