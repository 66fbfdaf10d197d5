from rules import CHORES

from kibitz import persona

PAIR = ("Charcoal Clamp", "Soapery")
# What goods are worth in points, by the nights that are left.
PRICES = {
    nights: {"sand": sand, "glass": glass, "coins": coins, "ash": 0, "score": 1, None: 0}
    for nights, (sand, glass, coins) in enumerate(
        [(0, 1, 0.33), (0.4, 1.6, 0.6), (0.8, 2, 0.8), (0.9, 2.1, 1), (1, 2.2, 1.2), (1, 2.3, 1.3)]
    )
}


def play(game, me, choice, leaning=lambda name: 0):
    nights, last_action = game.days - game.day + 1, game.actions_left <= 2
    stock = {"sand": me.sand, "glass": me.glass, "coins": me.coins, "ash": me.ash}
    flow = dict.fromkeys([*stock, "score", None], 0)
    for card in me.works:
        flow[card.takes] -= card.amount * card.uses
        flow[card.gives] += card.output * card.uses
        flow["ash"] += card.ash
    prices = dict(PRICES[0 if nights == 1 and last_action else min(nights, 5)])
    for good in ("sand", "glass", "coins"):
        # Goods are dear when the workshops would stand idle, and cheap in a glut.
        spare = stock[good] + flow[good]
        prices[good] *= 1.5 if spare < 0 else 0.6 if spare > (10 if good == "coins" else 5) else 1
    later = PRICES[min(5, nights // 2 + 1)] if nights > 1 else PRICES[0]

    def worth(action):
        if isinstance(action, str):
            takes, amount, gives, output, uses = CHORES[action]
            batches = min(uses, stock[takes] // amount) if takes else uses
            return batches * (output * prices[gives] - amount * prices[takes]) + leaning(action)
        takes, uses = action.takes, action.uses
        if takes:
            supply = max(0, flow[takes] + stock[takes] / nights) / action.amount
            by_hand = 0 if nights == 1 else 0.25 if takes == "ash" else 0.6
            uses = by_hand * uses + (1 - by_hand) * min(uses, supply)
        nightly = uses * (action.output * later[action.gives] - action.amount * later[takes])
        nightly += 0.3 * action.ash + 1.5 * min(action.ash, max(0, -flow["ash"]))
        price = action.cost * prices["coins"]
        return nights * nightly + action.points - price + leaning(action.name)

    return choice.best(worth)


def biased(game, me, choice, wanted=(), shunned=()):
    """Builds what is wanted on sight, until the last two days."""
    keen = game.days - game.day >= 2
    return play(
        game, me, choice, lambda name: 99 * (keen and name in wanted) - 999 * (name in shunned)
    )


@persona
def sensible(game, me, choice):
    """Builds what will pay for itself, and otherwise does the chore that adds most worth."""
    return play(game, me, choice)


@persona
def lenses(game, me, choice):
    """Builds a Lens Bench on sight."""
    return biased(game, me, choice, wanted=["Lens Bench"])


@persona
def no_lenses(game, me, choice):
    """Overlooks the Lens Bench."""
    return biased(game, me, choice, shunned=["Lens Bench"])


@persona
def soap_maker(game, me, choice):
    """Builds a Charcoal Clamp and a Soapery on sight."""
    return biased(game, me, choice, wanted=PAIR)


@persona
def no_pair(game, me, choice):
    """Builds a Charcoal Clamp or a Soapery when it pays, but never both."""
    has_one = any(card.name in PAIR for card in me.works)
    return biased(game, me, choice, shunned=PAIR if has_one else ())


@persona
def clamp_alone(game, me, choice):
    """Builds a Charcoal Clamp on sight, and never a Soapery."""
    return biased(game, me, choice, wanted=PAIR[:1], shunned=PAIR[1:])


@persona
def soapery_alone(game, me, choice):
    """Builds a Soapery on sight, and never a Charcoal Clamp."""
    return biased(game, me, choice, wanted=PAIR[1:], shunned=PAIR[:1])
