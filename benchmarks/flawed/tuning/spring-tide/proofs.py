from rules import BAILED, MOST_ENERGY, MOST_RUIN, RESTED

from kibitz import persona

# What it is worth to lower a street's water, less its wall, from each depth to the one below.
URGENCY = (0.5, 0.7, 0.9, 1.0, 1.1, 1.2, 1.3)


def planner(game, me):
    """A function for what a task is worth, in units of water."""
    streets = {name: (each.water, each.wall, each.stranded) for name, each in game.streets.items()}
    stranded = sum(street[2] for street in streets.values())
    turns_left = game.high_water - game.turns + 1
    ruin, energy = game.ruin, me.energy
    villager = 2.4 + 1.5 * max(0, stranded / turns_left - 1) + 3 / turns_left
    # Water matters less once few waves are left to come.
    fear = (0.9 + 0.5 * ruin / MOST_RUIN) * min(1, 3 * turns_left / (MOST_RUIN - ruin + 7))
    price = 0.85 if turns_left > 2 else 0

    def relief(name, drain, wall, rescue):
        water, built, waiting = streets[name]
        depth = water - built
        lowered = range(depth, depth - min(water, drain) - wall, -1)
        safety = sum(URGENCY[max(0, level)] for level in lowered)
        return fear * safety + villager * min(waiting, rescue) + 0.01 * rescue * waiting

    def worth(task):
        means, name = task.means, task.street
        if not isinstance(means, str):
            effect = means.drain, means.wall, means.rescue
            value = sum(relief(each, *effect) for each in ([name] if name else streets))
            return value + price * (means.cheer - means.cost) + min(ruin, means.repair)
        if means == "rest":
            wanted = energy < 3 and any(gear.cost > energy for gear in me.kit)
            return min(RESTED, MOST_ENERGY - energy) * price * (1.3 if wanted else 0.7)
        return relief(name, BAILED, 0, 0) if means == "bail" else relief(name, 0, 0, 1)

    return worth


@persona
def sensible(game, me, choice):
    """Drains the deepest streets, and rescues more keenly as time runs short."""
    return choice.best(planner(game, me))


@persona
def sandbagger(game, me, choice):
    """Lays Sandbags as soon as it has them, where they do the most good."""
    bags = [task for task in choice.options if str(task.means) == "Sandbags"]
    return choice.best(planner(game, me), bags or choice.options)
