from math import exp

from rules import BORDERS, ROYAL_FAVOUR, SHIRES, WORTH

from kibitz import persona

# The chance of ending ahead of a rival, by the rounds still to play and then by the lead.
AHEAD = [
    {lead: 1 / (1 + exp((0.5 - lead) / spread)) for lead in range(-99, 100)}
    for spread in (0.2, 1.0, 1.5, 1.9, 2.2)
]


def appraiser(game, me):
    """Gives a function from an order to its worth in points in each shire."""
    years_left, turns_left = game.years - game.year, game.turns_left
    ahead = AHEAD[(turns_left + 1) // 3]
    lasting = (0, 0.4, 0.55, 0.6)[years_left]
    coin = 0.55 if years_left or turns_left > 6 else 0.4 if turns_left > 3 else 0.33
    visit, troops, keeps = game.royal_visit, dict(me.troops), dict(me.keeps)
    (one, one_keeps), (two, two_keeps) = ((dict(p.troops), dict(p.keeps)) for p in game.others(me))
    fronts = {}
    for shire in SHIRES:
        own = troops[shire] + keeps[shire]
        a, b = own - one[shire] - one_keeps[shire], own - two[shire] - two_keeps[shire]
        fronts[shire] = (WORTH[shire] + ROYAL_FAVOUR * (shire == visit)) * 0.6, a, b

    def gain(shire, added, rout=0):
        prize, a, b = fronts[shire]
        x, y = one[shire], two[shire]
        for _ in range(min(rout, x + y)):
            x, y = (x - 1, y) if x >= y else (x, y - 1)
        x, y = one[shire] - x, two[shire] - y
        change = ahead[a + added + x] + ahead[b + added + y] - ahead[a] - ahead[b]
        return prize * change + lasting * (added + (x + y) / 2)

    def worths(order):
        if order == "tax":
            return [coin * (6 if me.coins < 4 else 4)]
        if order == "muster":
            return [gain(shire, 2) for shire in SHIRES]
        if order == "fortify":
            extra = 2 * (0.8 * years_left - lasting) - 3 * coin
            return [gain(shire, 2) + extra for shire in SHIRES]
        if order == "march":
            losses = {shire: gain(shire, -1) for shire in SHIRES if troops[shire]}
            drawn = [[losses[n] for n in BORDERS[shire] if n in losses] for shire in SHIRES]
            return [gain(s, 2 + len(d)) + sum(d) - 0.01 for s, d in zip(SHIRES, drawn, strict=True)]
        extra = order.points + coin * (order.coins - order.cost)
        added, rout, flank = order.troops, order.rout, order.flank
        found = [gain(shire, added, rout) + extra for shire in SHIRES]
        if flank:
            sides = [gain(shire, flank) for shire in SHIRES]
            return [found[i] + sides[i - 1] + sides[(i + 1) % 5] for i in range(5)]
        return found

    return worths


def play(game, me, choice, leaning=lambda order: 0):
    worths = appraiser(game, me)
    if choice.prompt == "Give an order":
        return choice.best(lambda order: max(worths(order)) + leaning(order))
    return choice.best(dict(zip(SHIRES, worths(game.order), strict=True)).get)


@persona
def sensible(game, me, choice):
    """Gives the order that most improves its expected places, net of the coins."""
    return play(game, me, choice)


@persona
def knights(game, me, choice):
    """Hires Knights whenever it can."""
    return play(game, me, choice, lambda order: 99 * (str(order) == "Knights"))


@persona
def no_knights(game, me, choice):
    """Overlooks the Knights."""
    return play(game, me, choice, lambda order: -99 * (str(order) == "Knights"))


@persona
def castellan(game, me, choice):
    """Builds keeps when it can, until the last year."""
    keen = game.year < game.years
    return play(game, me, choice, lambda order: 99 * (keen and order == "fortify"))
