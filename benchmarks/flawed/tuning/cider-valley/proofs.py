from itertools import accumulate

from rules import GOODS, PLACES, WORKERS, Place

from kibitz import persona

# The sound game's numbers, so that `sensible` does not go for a planted flaw itself.
USUAL = PLACES | {"meadery": Place(honey=-3, points=7)}
POINTS = {"Church Candles": 8}
VISITS_A_WEEK = 0.45


def store_values(turns):
    """What each amount of one good is worth, with so many turns in which to spend it."""
    use = min(1, turns / 3)
    steps = [1.2] * 3 + [1.1] + [1] * 2 + [0.8] * 3 + [0.5] * 90
    return [0, *accumulate(0.5 + use * (step - 0.5) for step in steps)]


STORES = [store_values(turns) for turns in range(5)]


def play(game, me, choice, wanted=(), shunned=()):
    turns = WORKERS * (game.weeks - game.week) + me.workers - 1
    store, held = STORES[min(4, turns)], (me.apples, me.honey, me.oak)
    extras = {card.improves: (card.gives, card.extra) for card in me.farm}

    def worth(job):
        if isinstance(job, str):
            name = job
            *change, value = USUAL.get(job, Place())
            gives, extra = extras.get(job, ("score", 0))
            if gives == "score":
                value += extra
            else:
                change[GOODS.index(gives)] += extra
        else:
            name, change = job.name, (-job.apples, -job.honey, -job.oak)
            value = POINTS.get(name, job.points)
            value += (
                job.extra * VISITS_A_WEEK * turns / WORKERS * (1 if job.gives == "score" else 0.8)
            )
        value += store[held[0] + change[0]] + store[held[1] + change[1]]
        return value + store[held[2] + change[2]] + 99 * (name in wanted) - 99 * (name in shunned)

    return choice.best(worth)


@persona
def sensible(game, me, choice):
    """Takes the job that adds most in points and in goods that it can still spend."""
    return play(game, me, choice)


@persona
def chandler(game, me, choice):
    """Finishes Church Candles on sight, and fetches honey for them."""
    is_posted = any(card.name == "Church Candles" for card in game.notice_board)
    fetch = ["hives"] if is_posted and me.honey < 3 else []
    return play(game, me, choice, wanted=["Church Candles", *fetch])


@persona
def mead_maker(game, me, choice):
    """Goes to the meadery whenever it can, and keeps honey in for it."""
    fetch = ["hives"] if me.honey < 3 and game.week < game.weeks else []
    return play(game, me, choice, wanted=["meadery", *fetch])


@persona
def fairgoer(game, me, choice):
    """Goes to the fair with its last worker of the week."""
    return play(game, me, choice, wanted=["fair"] if me.workers == 1 else ())
