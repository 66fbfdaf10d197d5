from kibitz import persona

# What an act is reputed to bring: a fair fee, cheers, coins and fresh cards.
REPUTE = {
    "Barker": (2, 1, 2, 0),
    "Toffee Cart": (3, 0, 4, 0),
    "Fortune Teller": (5, 2, 3, 0),
    "Juggler": (2, 2, 0, 0),
    "Strongman": (4, 3, 0, 0),
    "Trapeze": (6, 4, 0, 0),
    "Human Cannonball": (8, 5, 0, 0),
    "Drummer": (7.5, 0, 0, 2),
    "Flea Parade": (4, 1.1, 0, 1),
    "Elephant": (7, 4.2, 0, 0),
    "Tamer": (5, 2.5, 0, 0),
}


def spending(game, me, choice, repute):
    """Spends where a coin should most improve its average card, and advertises at the end."""
    if choice.prompt == "Pension off an act":
        return choice.best(lambda act: (-act.cost, act.coins))
    town = game.town
    left, average = game.towns - town, 1.5 + 0.09 * town
    coin = 0.25 + 0.03 * left

    def appeal(errand):
        if errand == "save":
            return 0.3
        if errand == "advertise":
            return 9 if left <= 3 else 0
        if errand == "retire":
            return (average - 0.8) / 3 * any(not act.cost for act in me.ring)
        fee, cheers, coins, draws = repute[errand.name]
        return (cheers + coin * coins + (draws - 1) * average) / fee + choice.about(0, 0.04)

    return choice.best(appeal)


@persona
def sensible(game, me, choice):
    """Goes by each act's usual repute."""
    return spending(game, me, choice, REPUTE)


def hiring(game, me, choice, *names):
    if choice.prompt == "Run an errand" and game.towns - game.town > 3:
        offered = {getattr(errand, "name", errand): errand for errand in choice.options}
        for name in names:
            if name in offered:
                return offered[name]
    return sensible(game, me, choice)


@persona
def jugglers(game, me, choice):
    """Takes the Juggler to be a star."""
    return spending(game, me, choice, {**REPUTE, "Juggler": (2, 4, 0, 0)})


@persona
def drummers(game, me, choice):
    """Hires Drummers once its troupe is worth drawing."""
    if game.town <= 4:
        return sensible(game, me, choice)
    return spending(game, me, choice, {**REPUTE, "Drummer": (4, 0, 0, 2)})


@persona
def flea_tamer(game, me, choice):
    """Hires Flea Parades, and a Tamer in every other town."""
    return hiring(game, me, choice, *([] if game.town % 2 else ["Tamer"]), "Flea Parade")


@persona
def fleas(game, me, choice):
    """One half of the pair."""
    return hiring(game, me, choice, "Flea Parade")


@persona
def tamers(game, me, choice):
    """The other half."""
    return hiring(game, me, choice, "Tamer")
