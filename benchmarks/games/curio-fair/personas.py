from rules import KEEP, KINDS, PATRON_RATE, of_kind

from kibitz import persona


def worth(game, me, cards):
    """Cabinets and the patron's fee, plus hopes that fade as the fair goes on."""
    wanted = me.patron.top.wants
    hope = min(1, (game.lots - game.lot_number) / 4)
    full = game.cabinets(cards)
    piles = {kind: sorted(of_kind(cards, kind), key=lambda card: card.quality) for kind in KINDS}
    started = sum(len(pile) > full for pile in piles.values())
    spare = [card for kind in KINDS if kind != wanted for card in piles[kind][full:]]
    resale = sum(card.quality * min(game.prices[card.kind], PATRON_RATE + 1) for card in spare)
    return game.appraisal(cards, wanted) + hope * (0.7 * resale + (0, 1, 4, 11)[started])


def best_sale(game, me, kind):
    """The gain from selling the finest few of a kind, and the cards to sell."""
    stock = sorted(of_kind(me.shelf, kind), key=lambda card: -card.quality)
    urgency = 1.4 if me.score < 15 and game.lot_number < game.lots else 1
    sales = []
    for count in range(1, len(stock) + 1):
        kept = [card for card in me.shelf if card not in stock[:count]]
        loss = worth(game, me, list(me.shelf)) - worth(game, me, kept)
        sales.append((urgency * game.takings(stock[:count]) - loss, stock[:count]))
    return max(sales, key=lambda sale: sale[0])


@persona
def appraiser(game, me, choice):
    """Bids a little under what a lot is worth to it, and sells when that beats keeping."""

    def gain(left):
        won = [card for card in game.lot if card != left]
        added = worth(game, me, [*me.shelf, *won]) - worth(game, me, list(me.shelf))
        return max(added, 0.9 * game.takings(won))

    if choice.prompt == "Bid for the lot":
        enough = max(other.score for other in game.others(me)) + 1
        return min(round(0.7 * max(map(gain, game.lot))), enough, choice.limits[1])
    if choice.prompt == "Leave one curio for {second}":
        return choice.best(gain)
    if choice.prompt == "Choose a kind to sell":
        return choice.best(lambda kind: 0 if kind == KEEP else best_sale(game, me, kind)[0])
    return best_sale(game, me, choice.options[0].kind)[1]
