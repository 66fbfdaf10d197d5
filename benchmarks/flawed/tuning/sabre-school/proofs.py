from rules import DRILLS, MOST_BREATH, OPENING_POINTS, RECOVERY

from kibitz import persona

PAIR = ("Feint", "Moulinet")
# The sound game's numbers, so that `sensible` does not go for a planted flaw itself.
STRIKES = {"Stop Hit": 4}
MOST_OPENINGS = 2
# What a guard of each size takes off the rival's move, on average.
BLOCKED = (0, 0.65, 1.3, 1.9, 2.5, 3, 3.4, 3.7, 3.9, 4.1)
ATTACKS = 0.65
# What a store of breath or of openings is worth.
BREATH = (0, 1.5, 3, 4.4, 5.7, 6.9, 8, 9, 9.9, 10.7, 11.4, 12, 12.5)
OPENINGS = (0, 1.5, 2.8, 3.8, 4.5, 5, 5.3, 5.5)


def play(game, me, choice, wanted=(), shunned=()):
    left = game.exchanges - game.turns
    breath, openings, rival_breath = me.breath, me.openings, game.after(me).breath
    usable, soon = min(MOST_BREATH, 3 * left), min(1, left / 5)
    threat = 0.52 + 0.07 * min(rival_breath, 6)

    def worth(option):
        name = option if isinstance(option, str) else option.name
        move = DRILLS.get(name, option)
        used = min(openings, move.exploits, MOST_OPENINGS)
        strike = STRIKES.get(name, move.strike) + OPENING_POINTS * used
        value = strike if move.pierces else strike - 0.31 * min(strike, 5)
        value += threat * BLOCKED[move.guard] + ATTACKS * move.riposte
        value += BREATH[min(usable, breath - move.cost + move.winds + RECOVERY)]
        value += soon * OPENINGS[min(7, openings - used + min(move.opens, MOST_OPENINGS))]
        value += soon * min(move.tires, rival_breath + RECOVERY)
        return value + 99 * (name in wanted) - 99 * (name in shunned)

    return choice.best(worth)


@persona
def sensible(game, me, choice):
    """Makes the move that gains most on the rival, counting breath and openings."""
    return play(game, me, choice)


@persona
def stopper(game, me, choice):
    """Plays a Stop Hit on sight."""
    return play(game, me, choice, wanted=["Stop Hit"])


@persona
def flourisher(game, me, choice):
    """Feints when short of openings, and plays a Moulinet when it has some."""
    offered = {str(option): option for option in choice.options}
    if me.openings >= 4 and "Moulinet" in offered:
        return offered["Moulinet"]
    is_short = me.openings < 10 and game.exchanges - game.turns > 2
    return play(game, me, choice, wanted=PAIR[:1] if is_short else ())


@persona
def feint_alone(game, me, choice):
    """Feints on sight, and never plays a Moulinet."""
    return play(game, me, choice, wanted=PAIR[:1], shunned=PAIR[1:])


@persona
def moulinet_alone(game, me, choice):
    """Plays a Moulinet on sight, and never feints."""
    return play(game, me, choice, wanted=PAIR[1:], shunned=PAIR[:1])
