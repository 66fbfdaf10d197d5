from rules import COMFORT_PRIZE, DEMAND_FARE, SPEED_PRIZE

from kibitz import persona

PAIR = ("Kitchen Car", "Dining Car")
# The sound game's numbers, so that `sensible` does not go for a planted flaw itself.
FARES = {"Mail Van": 2}
TIP = 1
# How often a pick is of each kind.
SHARES = {"sleeper": 0.16, "van": 0.23, "galley": 0.08}


def play(game, me, choice, wanted=(), shunned=()):
    ahead = list(game.route)[game.legs_run :]
    legs, demands = len(ahead), [leg.demand for leg in ahead]
    train = [(card.kind, card.serves) for card in me.train]
    kinds, served = [kind for kind, _ in train], [serves for _, serves in train]
    picks = 5 * game.legs - len(train) - 1
    speed, comfort = me.speed, me.comfort
    rivals = [(each.speed, each.comfort) for each in game.others(me)]
    doubt = 1 + picks / 4
    # A prize counts for half as much again, because a rival loses it.
    plush = sum(0.5 * doubt**2 / (doubt**2 + (comfort - c) ** 2) for _, c in rivals) / doubt
    plush *= 1.3 * COMFORT_PRIZE * legs
    lead = speed - max(s for s, _ in rivals)
    haste = 0.55 * SPEED_PRIZE * doubt / (doubt**2 + lead**2)
    spare = speed - sum(leg.climb for leg in ahead) / legs - 0.3 * picks

    def worth(card):
        name, kind, serves, pull = card.name, card.kind, card.serves, card.steam - card.weight
        late = min(1, max(0, 0.5 - (spare + pull / 2) / (2 * doubt)))
        value = card.prestige + legs * (FARES.get(name, card.fare) + pull * (late + haste))
        value += DEMAND_FARE * demands.count(kind) + card.comfort * plush
        if serves:
            value += TIP * (kinds.count(serves) + SHARES[serves] * picks)
        if kind in SHARES:
            value += TIP * (served.count(kind) + 0.07 * picks)
        return value + 99 * (name in wanted) - 99 * (name in shunned)

    return choice.best(worth)


@persona
def sensible(game, me, choice):
    """Couples the carriage that will earn most over the rest of the route."""
    return play(game, me, choice)


@persona
def postmaster(game, me, choice):
    """Takes a Mail Van on sight."""
    return play(game, me, choice, wanted=["Mail Van"])


@persona
def caterer(game, me, choice):
    """Takes Kitchen Cars and Dining Cars on sight."""
    return play(game, me, choice, wanted=PAIR)


@persona
def kitchen_alone(game, me, choice):
    """Takes a Kitchen Car on sight, and shuns the Dining Car."""
    return play(game, me, choice, wanted=PAIR[:1], shunned=PAIR[1:])


@persona
def dining_alone(game, me, choice):
    """Takes a Dining Car on sight, and shuns the Kitchen Car."""
    return play(game, me, choice, wanted=PAIR[1:], shunned=PAIR[:1])
