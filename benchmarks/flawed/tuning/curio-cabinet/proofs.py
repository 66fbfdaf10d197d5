from rules import GIFT_POINTS, KINDS, SALE_PRICE, SHELF_POINTS

from kibitz import persona


def appraiser(game, me):
    """What a coin is worth to this seat, and a function for what a card on display is worth."""
    picks_left = 5 * game.seasons - game.turns
    paydays = game.seasons - game.season
    coins = me.coins
    coin = 0.5 if coins > 2 * picks_left + 3 else 1.1 if coins < 4 else 0.8
    held = [card.kind for card in me.cabinet]
    counts = {kind: held.count(kind) for kind in KINDS}
    fewest = min(counts.values())
    missing = sum(count == fewest for count in counts.values())

    def worth(card):
        cost, kind = card.cost, card.kind
        # A card is taken to be worth no more than the going rate for its price.
        value = min(card.points, cost + 1) - coin * cost + min(card.income, 2) * (paydays + 0.5)
        if kind == "book":
            return value + counts[card.studies] + picks_left / 7
        value += 0.7 + 0.3 * card.size
        if counts[kind] == fewest and missing <= picks_left + 1:
            return value + SHELF_POINTS / (missing + 0.5)
        return value + (0.8 if counts[kind] == fewest + 1 and picks_left > 5 else 0)

    return coin, worth


@persona
def sensible(game, me, choice):
    """Fills its shelves evenly, and sells when it runs short of coins."""
    coin, worth = appraiser(game, me)
    if choice.prompt == "Pick a curio":
        coins = me.coins
        return choice.best(lambda card: worth(card) if card.cost <= coins else 0)
    uses = {
        "display": worth(me.desk.top),
        "sell": SALE_PRICE * coin - 0.8,
        "donate": GIFT_POINTS + (1.2 if me.gifts < 2 else 0.4),
    }
    return choice.best(uses.get)


def collect(game, me, choice, *names):
    if choice.prompt == "Pick a curio":
        wanted = [card for card in choice.options if card.name in names and card.cost <= me.coins]
        held = [card.name for card in me.cabinet]
        if wanted:
            return choice.best(lambda card: -held.count(card.name), wanted)
    elif me.desk.top.name in names and "display" in choice.options:
        return "display"
    return sensible(game, me, choice)


@persona
def meteorites(game, me, choice):
    """Displays every Meteorite that it can pay for."""
    return collect(game, me, choice, "Meteorite")


@persona
def moths(game, me, choice):
    """Displays every Luna Moth that it can pay for."""
    return collect(game, me, choice, "Luna Moth")


@persona
def digger(game, me, choice):
    """Collects Bone Beds and Quarry Notes in equal numbers."""
    return collect(game, me, choice, "Bone Bed", "Quarry Notes")
