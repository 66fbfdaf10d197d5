from kibitz import persona

# Tea, silk, coins and points as the sound game gives them, so that a change goes unnoticed.
HABITS = {
    "Terraces": (4, 0, 0, 0),
    "Looms": (0, 2, 1, 0),
    "Mint": (0, 0, 4, 0),
    "Bazaar": (0, 1, 2, 0),
    "Temple": (0, 0, -2, 5),
    "Tea House": (-2, 0, 1, 4),
    "Palace": (0, -1, 0, 4),
    "Warehouse": (2, 1, 0, 0),
}
USUAL_WINDS = 3.5


def holding(count, price, enough):
    """A good is worth less once there is more than enough of it."""
    return price * count if count <= enough else price * enough + 0.33 * (count - enough)


def play(game, me, choice, tea_house=0):
    character, tea, silk, coins = me.character.top, me.tea, me.silk, me.coins
    to_come = 3 * (game.seasons - game.season) + (game.workers_left - 1) // 3
    fade, enough = min(1, 0.3 + 0.25 * to_come), min(6, 2 * to_come)

    def after(more_tea, more_silk, more_coins, points):
        return (
            points
            + holding(tea + more_tea, fade, enough)
            + holding(silk + more_silk, 1.4 * fade, enough - 1 if enough else 0)
            + holding(coins + more_coins, fade, min(4, enough))
        )

    def shipping(card):
        paid = max(0, card.tea - character.discount)
        points = card.points + character.commission + USUAL_WINDS
        return after(-paid, -card.silk, card.rebate - card.coins, points)

    def placing(name):
        if name == "Wharf":
            return max(map(shipping, game.shippable(me)))
        extra = {"Temple": character.blessing, "Tea House": tea_house}.get(name, 0)
        return after(*HABITS[name]) + extra

    return choice.best(placing if choice.prompt == "Place a worker" else shipping)


@persona
def sensible(game, me, choice):
    """Takes the place or contract that adds most to its points and to the goods it can use."""
    return play(game, me, choice)


@persona
def courtier(game, me, choice):
    """Goes to the Palace whenever it can."""
    return "Palace" if "Palace" in choice.options else sensible(game, me, choice)


@persona
def tea_seller(game, me, choice):
    """Goes to the Tea House unless another place is clearly better."""
    return play(game, me, choice, tea_house=0.5)


@persona
def no_tea_house(game, me, choice):
    """Never goes to the Tea House."""
    return play(game, me, choice, tea_house=-99)
