from collections import Counter

from kibitz import persona


def owned(me):
    """A careful player knows what is in their own deck, though not its order."""
    return Counter(card.name for card in me.deck.known_cards(me.hand, me.played, me.discards))


def keeps_the_turn_going(card):
    return card.effect.numbers.get("action", 0), card.effect.numbers.get("card", 0)


def trade(game, me, choice, early=(), late=()):
    """Play for money. `early` cards come before a Doubloon, and `late` ones before a Shilling."""
    cards = {card.name: card for card in choice.options if not isinstance(card, str)}
    if choice.prompt == "Play an action":
        return choice.best(keeps_the_turn_going, cards.values()) or "done"
    if choice.prompt != "Buy a card":
        return None
    left = len(game.piles["Lighthouse"])
    wishes = ["Lighthouse"] if owned(me)["Doubloon"] or left < 7 else []
    wishes += ["Warehouse"] * (left <= 4) + ["Mooring"] * (left <= 2)
    wishes += [*early, "Doubloon"] + ["Warehouse"] * (left <= 5) + [*late, "Shilling"]
    return next((cards[name] for name in wishes if name in cards), "pass")


@persona
def money(game, me, choice):
    """Buys only coins, then points."""
    return trade(game, me, choice)


@persona
def navigator(game, me, choice):
    """Plays for money, with one Navigator, and a second once the deck has 16 cards."""
    have = owned(me)
    wanted = 1 if have.total() < 16 else 2
    return trade(game, me, choice, late=["Navigator"] * (have["Navigator"] < wanted))


@persona
def hag(game, me, choice):
    """Plays for money, but buys two Sea Hags first."""
    return trade(game, me, choice, early=["Sea Hag"] * (owned(me)["Sea Hag"] < 2))


@persona
def charts(game, me, choice):
    """Buys Chart Rooms to draw its whole deck, and a Chandler to spend it twice."""
    have = owned(me)
    rooms = have["Chart Room"]
    early = ["Chandler"] * (rooms >= 2 and not have["Chandler"])
    late = ["Chart Room"] * (rooms < have.total() / 4)
    return trade(game, me, choice, early, late)
