from kibitz import persona

BID = "Bid for first choice"
COIN = 0.8
# What a lot is reputed to be worth: at once, and for each week that is left.
REPUTE = {
    "Bog Twayblade": (3, 0.13),
    "Lady's Slipper": (5, 0.13),
    "Moth Orchid": (4, 0.26),
    "Blue Vanda": (6, 0.26),
    "Cattleya": (6, 0.39),
    "Ghost Orchid": (10, 0),
    "Comet Star": (10, 0.13),
    "Herbarium": (7, 0),
    "Vanilla Vine": (1, 0.7),
    "Tea Room": (1, 1.2),
    "Mist Frame": (1, 0.9),
    "Flower Stall": (2, 0.7),
}


@persona
def sensible(game, me, choice):
    """Bids little, buys what is best for its price, and exhibits when in full bloom."""
    left, coins = game.weeks - game.week + 1, me.coins
    if choice.prompt == BID:
        return int(coins >= 8 and choice.sometimes(0.5))
    coin = 0.35 if left == 1 else 0.5 if coins > 10 else COIN
    bloom, stall_is_idle = me.bloom, me.sells >= me.grows

    def gain(option):
        if option == "lecture":
            return 4 * coin
        if option == "exhibit":
            return 1 + bloom * (1 if left <= 2 else 0.6)
        name = option.name
        now, weekly = REPUTE[name]
        if name == "Flower Stall" and stall_is_idle:
            weekly = 0
        return now + weekly * left - coin * option.cost

    return choice.best(gain)


def collecting(game, me, choice, names):
    wanted = [lot for lot in game.catalogue if lot.name in names]
    if wanted and choice.prompt == BID:
        return max(0, min(2, me.coins - wanted[0].cost))
    offered = [each for each in choice.options if getattr(each, "name", None) in names]
    return offered[0] if offered else sensible(game, me, choice)


@persona
def vandas(game, me, choice):
    """Buys every Blue Vanda."""
    return collecting(game, me, choice, ["Blue Vanda"])


@persona
def nursery(game, me, choice):
    """Buys one Flower Stall, and Mist Frames to stock it."""
    names = ["Mist Frame"] * (game.week <= 9) + ["Flower Stall"] * (not me.sells)
    return collecting(game, me, choice, names)
