from rules import DEALS_A_DAY

from kibitz import persona


def surplus(game, me, boat):
    """What a wreck is worth in coins, at two to a point, once its refit is paid for."""
    trade = boat.trade
    points = boat.points + sum(other.trade == trade for other in me.fleet)
    fares = boat.fare * max(0, game.days - game.day - 1)
    return max(2 * boat.scrap, 2 * points + fares - 2 * boat.timber - 1.3 * boat.rope)


def shortfall(me):
    boats = list(me.slipway)
    timber, rope = sum(boat.timber for boat in boats), sum(boat.rope for boat in boats)
    return timber - me.timber, rope - me.rope


def bid(game, me, choice):
    worth = sum(surplus(game, me, boat) for boat in game.lots) / 2
    coins = me.coins
    timber, rope = shortfall(me)
    spare = coins - max(0, 2 * timber + rope) / 2
    keenness = min(1.2, 0.45 + spare / (12 * (game.days - game.day + 1)))
    return max(0, min(coins, round(min(spare - 2, choice.about(keenness * worth, 1)))))


@persona
def sensible(game, me, choice):
    """Bids a little under a lot's worth, refits as soon as it can, and pilots when well off."""
    if choice.prompt == "Bid":
        return bid(game, me, choice)
    if choice.prompt == "Choose a lot":
        return choice.best(lambda boat: surplus(game, me, boat))
    refits = [action for action in choice.options if not isinstance(action, str)]
    if refits:
        return choice.best(lambda refit: refit.boat.points + 3 * refit.boat.fare, refits)
    timber, rope = shortfall(me)
    days_left = game.days - game.day
    hurried = days_left == 0 or timber > 1 or rope > 2
    combing = timber > 0 or rope > 0 or (days_left > 1 and rope > -3 and me.coins > 4)
    worth = {
        "buy": 5 if hurried and (timber > 0 or (rope > 0 and timber > -2)) else -1,
        "barter": 6 if rope > 0 and timber <= -2 else -1,
        "sell": 4 if rope <= (-5 if days_left else -3) else -1,
        "haul": 2 if days_left and me.coins < 10 else 0,
        "comb": 3 if days_left and combing else 0,
        "pilot": 1,
    }
    return choice.best(worth.get)


@persona
def pilot(game, me, choice):
    """Takes no job but piloting, and buys the goods that others comb for."""
    answer = sensible(game, me, choice)
    if answer not in ("haul", "comb", "pilot"):
        return answer
    timber, rope = shortfall(me)
    if rope > 0 and timber <= -2 and "barter" in choice.options:
        return "barter"
    return "buy" if max(timber, rope) > 0 and "buy" in choice.options else "pilot"


@persona
def dealer(game, me, choice):
    """Starts each day by turning coins to timber to rope to coins, as often as it is allowed."""
    answer = sensible(game, me, choice)
    if choice.prompt != "Work on the quay":
        return answer
    # The round trips come first, so the count of deals tells where in one it is.
    step = ("buy", "barter", "sell")[me.deals % 3]
    allowed = DEALS_A_DAY - (3 if max(shortfall(me)) > 1 else 0)
    return step if me.deals < allowed and step in choice.options else answer
