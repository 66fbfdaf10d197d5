from rules import PRIZES

from kibitz import persona


def standing(votes, rivals, prizes, doubt):
    """The prize to be hoped for. A lead is less sure while rivals still have moves."""
    first, second = prizes
    leads = (votes - rivals[-1]) / doubt, (votes - rivals[-2]) / doubt
    top, placed = (min(1, max(0, 0.5 + lead)) for lead in leads)
    return (first - second) * top + second * placed if votes else 0


def best_ward(game, me, choice):
    votes = 2 if choice.prompt == "Knock on doors in" else 4
    doubt = min(10, 1.5 * game.moves_left)
    mine, theirs = me.votes, [other.votes for other in game.others(me)]

    def gain(ward):
        now, rivals = mine[ward], sorted(each[ward] for each in theirs)
        before = standing(now, rivals, PRIZES[ward], doubt)
        return standing(now + votes, rivals, PRIZES[ward], doubt) - before

    return choice.best(gain)


@persona
def sensible(game, me, choice):
    """Takes an agent to be worth its fee, and sends it where it should gain most."""
    if choice.prompt != "Campaign":
        return best_ward(game, me, choice)
    is_last_poll = game.poll == game.polls
    can_spend = not is_last_poll or game.moves_left > 6
    words = {
        "canvass": 0.5,
        "fundraise": 2.5 if can_spend else 0,
        "banquet": 4.5 if choice.sometimes(0.4) else 3.5,
    }

    def appeal(move):
        if isinstance(move, str):
            return words[move]
        return 0 if move.stipend and is_last_poll else min(move.cost, 4)

    return choice.best(appeal)


def favouring(game, me, choice, name):
    offered = [move for move in choice.options if getattr(move, "name", move) == name]
    return offered[0] if offered else sensible(game, me, choice)


@persona
def curates(game, me, choice):
    """Hires every Curate."""
    return favouring(game, me, choice, "Curate")


@persona
def doorsteps(game, me, choice):
    """Canvasses unless it can afford a dear agent."""
    if any(getattr(move, "cost", 0) >= 4 for move in choice.options):
        return sensible(game, me, choice)
    return favouring(game, me, choice, "canvass")
