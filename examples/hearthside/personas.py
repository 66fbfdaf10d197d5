from kibitz import persona

HEAPS = {"Coppice": "wood", "Clay Pit": "clay", "Barley Field": "grain"}


def appeal(game, card):
    """A building is taken to be worth its price, plus what it will yield."""
    rounds_left = game.rounds - game.round
    return card.cost.total + (0.7 * rounds_left - 1.5 if "harvest" in card.when else 0)


def affordable(game, me):
    return [card for card in game.market if me.goods.can_pay(card.cost)]


def goods_at(place, good):
    if place.name in HEAPS:
        return place.heap * (HEAPS[place.name] == good)
    return place.effect.numbers.get(f"gain_{good}", 0)


def worth(game, me, place):
    last_round = game.round == game.rounds
    if "build" in place.effect:
        best = max(appeal(game, card) for card in affordable(game, me))
        return best * (2 if last_round else 1) if best >= 3 or last_round else 0
    if place.name == "Hiring Fair":
        return 5 if game.round <= 2 else 0
    hens = sum(card.when == "harvest: gain 1 grain" for card in me.houses)
    short = max(0, me.workers - me.goods["grain"] - hens)
    wood, clay, grain = (goods_at(place, good) for good in ("wood", "clay", "grain"))
    materials = wood * (1 if me.goods["wood"] < 5 else 0.6) + clay * (
        1 if me.goods["clay"] < 4 else 0.6
    )
    if last_round and me.at_home == 1:
        materials /= 4
    return materials + 0.6 * grain + 1.2 * min(grain, short)


@persona
def steward(game, me, choice):
    """Hires early, keeps its workers fed, takes big heaps, and builds the dearest that it can."""
    if choice.prompt == "Place a worker":
        return choice.best(lambda place: worth(game, me, place))
    return choice.best(lambda card: (appeal(game, card), card.points))


@persona
def gate(game, me, choice):
    """Builds a Gilded Gate whenever it can, and otherwise plays as the steward."""
    gates = [card for card in affordable(game, me) if card.name == "Gilded Gate"]
    if gates and choice.prompt != "Place a worker":
        return gates[0]
    yards = [place for place in choice.options if gates and "build" in place.effect]
    return yards[0] if yards else steward(game, me, choice)
