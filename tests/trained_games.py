"""Games played by a bot that has just been trained for them."""

from kibitz.bots.base.director import BotDirector
from kibitz.bots.learning.play.learned import LearnedBot
from kibitz.engine.rules.setups import configure

from helpers import policy_for


def played(rules, work, games=200, rival=None):
    setup = configure(rules)
    bot = LearnedBot(policy_for(setup, work))
    bots = [bot, *[rival or bot] * (setup.players - 1)]
    matches = [BotDirector(setup, bots, seed).match for seed in range(games)]
    assert all(match.run() for match in matches)
    return matches


def mean_score(matches):
    return sum(match.scores[0] for match in matches) / len(matches)
