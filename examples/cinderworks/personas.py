from kibitz import persona

YIELDS = {"Bank": 1.6, "Gold Vein": 1.2, "Ore Pit": 1.2, "Deep Shaft": 1.3, "Patron": 1.2}
YIELDS |= {"Gazette": 1, "Repair Shop": 1}
GUILDS = {"Mining Guild": "mine", "Smiths Guild": "forge", "Town Hall": "civic"}


def play(choice, worth):
    if choice.prompt.startswith("Pay how much"):
        return max(choice.options)
    if choice.prompt != "Your move":
        return None
    moves = [move for move in choice.options if move != "end turn"]
    uses = [move for move in moves if move.verb == "Use" and move.target.name != "Patron"]
    builds = [move for move in moves if move.verb == "Build"]
    if uses:
        return choice.best(
            lambda move: 2 * ("point" in move.target.use) + ("pay" in move.target.use), uses
        )
    return (
        choice.best(lambda move: worth(move.target), builds) or choice.any_of(moves) or "end turn"
    )


def points(me, card):
    if card.name in GUILDS:
        return 2 + 2 * sum(each.type == GUILDS[card.name] for each in me.town)
    return card.points + (me.purse["coin"] if card.name == "Vault" else 0)


@persona
def money(game, me, choice):
    """Income early, then points."""
    left = game.rounds - game.round
    return play(choice, lambda c: points(me, c) + left * YIELDS.get(c.name, 0) - c.cost * 0.3)


@persona
def forges(game, me, choice):
    """Mines and forges, then points."""
    left = game.rounds - game.round
    return play(
        choice, lambda c: points(me, c) + left * (c.type in ("mine", "forge")) - c.cost * 0.3
    )
