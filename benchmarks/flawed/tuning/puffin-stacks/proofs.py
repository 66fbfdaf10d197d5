from math import tanh

from rules import BROOD_FISH, DIVE_FISH, RING, SETTLERS, SETTLERS_FISH, STACKS, TURNS_A_SUMMER

from kibitz import persona

# The sound game's numbers, so that `sensible` does not go for a planted flaw itself.
COSTS = {"Gannets": 4}
BROOD_POINTS = 1
VALUES = list(STACKS.values())


def odds(turns, value):
    """The worth of each lead over one rival, who loses what we win. Deficits index from the end."""
    doubt = 0.3 + 0.09 * value**1.8 * turns**0.5
    leads = [*range(99), *range(-99, 0)]
    return [0.55 * tanh((lead - 0.5) / doubt) + 0.27 * tanh((lead + 0.5) / doubt) for lead in leads]


ODDS = [[odds(turns, value) for value in VALUES] for turns in range(3 * TURNS_A_SUMMER)]


def play(game, me, choice, wanted=(), brood_points=BROOD_POINTS):
    tables, mine = ODDS[game.turns_left - 1], list(me.birds)
    theirs = [list(each.birds) for each in game.others(me)]
    stacks = list(zip(VALUES, tables, mine, *theirs, strict=True))

    def gains(birds, spill=0, scares=0):
        direct = [
            value
            * (
                table[own + birds - (max(0, a - scares) if scares else a)]
                + table[own + birds - (max(0, b - scares) if scares else b)]
                - table[own - a]
                - table[own - b]
            )
            for value, table, own, a, b in stacks
        ]
        if not spill:
            return direct
        beside = gains(spill)
        return [gain + beside[at - 1] + beside[at - 3] for at, gain in enumerate(direct)]

    def landings(card):
        return gains(card.birds, card.spill, card.scares)

    if choice.prompt.endswith("on a stack"):
        flock = choice.values.get("flock")
        worths = landings(flock) if flock else gains(SETTLERS)
        return choice.best(lambda stack: worths[RING.index(stack)])

    summers, fish = game.summers - game.summer, me.fish
    turns = TURNS_A_SUMMER * summers + (game.turns_left - 1) // 3

    def larder(amount):
        usable = min(amount, 3 * turns)
        return 0.5 * amount + 0.68 * usable + 0.35 * min(usable, 4)

    def worth(action):
        if action == "dive":
            return larder(fish + DIVE_FISH)
        if action == "settle":
            return larder(fish + SETTLERS_FISH) + max(gains(SETTLERS))
        if action == "brood":
            return larder(fish + BROOD_FISH) + brood_points * sum(count > 0 for count in mine)
        value = max(landings(action)) + action.eggs + 1.1 * action.catch * summers
        return (
            value
            + larder(fish - COSTS.get(action.name, action.cost))
            + 99 * (action.name in wanted)
        )

    return choice.best(worth)


@persona
def sensible(game, me, choice):
    """Does what gains most on its rivals, counting fish and the likely leads on each stack."""
    return play(game, me, choice)


@persona
def gannets(game, me, choice):
    """Lures Gannets on sight."""
    return play(game, me, choice, wanted=["Gannets"])


@persona
def brooder(game, me, choice):
    """Broods as if it scored double."""
    return play(game, me, choice, brood_points=2)
