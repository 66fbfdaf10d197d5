from rules import (
    COLOUR_POINTS,
    FETES,
    JOBBING_PENCE,
    JOBBING_WEEKS,
    WEEDING_POINTS,
    WELL_PLACED,
)

from kibitz import persona

PAIR = ("Borage", "Bee Skep")
# The sound game's numbers, so that `sensible` does not go for a planted flaw itself.
PLANTING_WEEKS = {"Iris": 3}
WEEK = 2.4


def fit(plant, name, bed, honey):
    """What the plant gains by being in this bed."""
    colours = {each.colour for each in bed}
    gain = COLOUR_POINTS[len(colours | {plant.colour})] - COLOUR_POINTS[len(colours)]
    gain += WELL_PLACED * (plant.likes == name)
    if plant.nectar or plant.hive:
        nectar = sum(each.nectar for each in bed)
        if any(each.hive for each in bed):
            return gain + honey * plant.nectar
        return gain + honey * (nectar if plant.hive else 0.2 * nectar)
    return gain


def play(game, me, choice, wanted=(), shunned=(), honey=1):
    beds = {"sunny": list(me.sunny), "shady": list(me.shady), "damp": list(me.damp)}
    if plant := choice.values.get("plant"):
        return choice.best(
            lambda name: fit(plant, name, beds[name], honey) - 0.1 * honey * len(beds[name])
        )
    left, fetes, pence = FETES * game.season - me.week, FETES - me.fetes, me.pence
    penny = 0.5 if left < 4 else 1.15 if pence < 3 else 0.95 if pence < min(9, left) else 0.7

    def worth(pick):
        if pick == "weed":
            return WEEDING_POINTS - WEEK
        if pick == "odd jobs":
            return JOBBING_PENCE * min(penny, 0.85) - WEEK * min(left, JOBBING_WEEKS)
        value = pick.beauty + max(fit(pick, name, bed, honey) for name, bed in beds.items())
        value += pick.crop * (0.85 * fetes - 0.4)
        value -= penny * pick.pence + WEEK * min(left, PLANTING_WEEKS.get(pick.name, pick.weeks))
        return value + 99 * (pick.name in wanted and fetes > 1) - 99 * (pick.name in shunned)

    return choice.best(worth)


@persona
def sensible(game, me, choice):
    """Takes what gives most for its weeks and pence, and puts it where it scores most."""
    return play(game, me, choice)


@persona
def iris_grower(game, me, choice):
    """Takes an Iris on sight, until the last season."""
    return play(game, me, choice, wanted=["Iris"])


@persona
def beekeeper(game, me, choice):
    """Takes one Bee Skep and all the Borage, and puts them in one bed."""
    has_hive = any(plant.hive for bed in (me.sunny, me.shady, me.damp) for plant in bed)
    return play(game, me, choice, wanted=PAIR[:1] if has_hive else PAIR, honey=3)


@persona
def borage_alone(game, me, choice):
    """Takes Borage on sight, and never a Bee Skep."""
    return play(game, me, choice, wanted=PAIR[:1], shunned=PAIR[1:])


@persona
def skep_alone(game, me, choice):
    """Takes a Bee Skep on sight, and never Borage."""
    return play(game, me, choice, wanted=PAIR[1:], shunned=PAIR[:1])
