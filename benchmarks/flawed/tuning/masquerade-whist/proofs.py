from math import exp

from rules import TRICK_POINTS, WAGERS, power

from kibitz import persona

# The chance that a card of each power takes a trick, when played at a good moment.
TAKES = {9: 0.02, 10: 0.03, 11: 0.06, 12: 0.12, 13: 0.3, 14: 0.55, 15: 0.7, 16: 0.72}
TAKES |= {19: 0.35, 20: 0.45, 21: 0.6, 22: 0.7, 23: 0.82, 24: 0.92, 25: 0.97, 26: 1}


def is_mask(card):
    return hasattr(card, "sting")


def chance(card, trumps):
    if is_mask(card):
        return min(1, TAKES.get(card.power, 0) + 0.15 * (card.power > 0))
    return TAKES[card.value + 10 * (card.suit == trumps)]


def wager_worths(expected):
    few, many = 1 / (1 + exp(2 * (expected - 2.5))), 1 / (1 + exp(2 * (3.5 - expected)))
    odds = {"shy": few, "steady": 1 - few - many, "bold": many}
    return {wager: odds[wager] * WAGERS[wager][2] for wager in WAGERS}


def invite(game, me, choice, leaning):
    trumps = game.trumps
    expected = sum(chance(card, trumps) for card in me.hand)

    def worth(guest):
        takes, points = 0.3, 0
        if guest != "draw":
            takes = chance(guest, trumps)
            points = takes * guest.prize + (1 - takes) * (guest.alms + guest.sting / 2) - guest.cost
        wager = max(wager_worths(expected + takes).values())
        return 1.3 * TRICK_POINTS * takes + points + wager + choice.about(0, 0.4) + leaning(guest)

    return choice.best(worth)


def follow(game, me, choice):
    if len(choice.options) == 1:
        return choice.options[0]
    trumps, led, trick, tricks = game.trumps, game.led, list(game.trick), me.tricks
    fewest, most, stake = WAGERS[me.wager]
    to_beat = max((power(card, led, trumps) for card in trick), default=0)
    stings = sum(card.sting for card in trick if is_mask(card))
    usual = TRICK_POINTS - stake if tricks == most else TRICK_POINTS + (tricks < fewest)

    def worth(card):
        """What the card makes now, less what it would make if kept."""
        later = chance(card, trumps)
        strength = power(card, led or getattr(card, "suit", None), trumps)
        now = 0 if strength <= to_beat else TAKES.get(strength, 0) ** (1 - len(trick) / 2)
        gain = now * (usual - stings) - 0.8 * later * usual
        if is_mask(card):
            # A mask is worth a little for the freedom not to follow suit.
            gain += (now - later) * (card.prize - card.alms) - 0.2
        return gain

    return choice.best(worth)


def play(game, me, choice, leaning=lambda guest: 0):
    if choice.prompt == "Play a card":
        return follow(game, me, choice)
    if choice.prompt == "Make a wager":
        trumps = game.trumps
        return choice.best(wager_worths(sum(chance(card, trumps) for card in me.hand)).get)
    return invite(game, me, choice, leaning)


@persona
def sensible(game, me, choice):
    """Counts its likely tricks, wagers to match, and wins or ducks as cheaply as it can."""
    return play(game, me, choice)


@persona
def gondolier(game, me, choice):
    """Invites the Gondolier whenever it can."""
    return play(game, me, choice, lambda guest: 99 * (str(guest) == "Gondolier"))


@persona
def no_gondolier(game, me, choice):
    """Overlooks the Gondolier."""
    return play(game, me, choice, lambda guest: -99 * (str(guest) == "Gondolier"))
