from rules import CATCH, DOGS, PENSION_FISH, SPRINT_FISH, SPRINT_MILES, TEAM_SIZE

from kibitz import persona

PAIR = ("Yearling", "Grey Veteran")
# The sound game's numbers, so that `sensible` does not go for a planted flaw itself.
PULLS = {"Chinook": 5}
SHORTCUT = 3.5
PAIR_MILES = 2
# What a card adds to a stage, on average.
MILES = {
    dog.name: PULLS.get(dog.name, dog.pull)
    + dog.grip / 3
    + 0.6 * max(0, dog.dash + 0.7 * (dog.scent - 2))
    for dog in DOGS
}


def play(game, me, choice, wanted=(), shunned=()):
    left, fish = game.stages - game.stage, me.fish
    price = 1.7 if left > 15 else 0.85 if fish < 2 * left + 2 else 0.5
    if choice.prompt == "Choose a leader":
        return choice.best(lambda dog: dog.dash + price * dog.scent)
    roster = list(me.roster)
    size, draws = len(roster), TEAM_SIZE * max(0, left - 1)
    mean = sum(MILES[name] for name in roster) / size

    def worth(order):
        if order == "go fishing":
            return CATCH * (price if fish < 6 and left else 0.5)
        if order == "shortcut":
            return SHORTCUT + 99 * (order in wanted)
        if order == "sprint":
            return SPRINT_MILES - SPRINT_FISH * price
        if order == "retire":
            weakest = min(MILES[dog.name] for dog in me.team)
            return draws * (mean - weakest) / (size - 1) - price * PENSION_FISH
        name = order.name
        partners = roster.count(PAIR[name == PAIR[0]]) if name in PAIR else 0
        miles = MILES[name] + PAIR_MILES * partners * (TEAM_SIZE - 1) / size
        value = draws * (miles - mean) / (size + 1) - price * order.cost
        return value + 99 * (name in wanted and left > 11) - 99 * (name in shunned)

    return choice.best(worth)


@persona
def sensible(game, me, choice):
    """Improves its deck while that will pay, and then spends its fish on sprints."""
    return play(game, me, choice)


@persona
def chinook_fancier(game, me, choice):
    """Buys a Chinook on sight, in the first half of the race."""
    return play(game, me, choice, wanted=["Chinook"])


@persona
def corner_cutter(game, me, choice):
    """Takes the shortcut at every checkpoint after the first few."""
    return play(game, me, choice, wanted=["shortcut"] if game.stage > 7 else ())


@persona
def young_and_old(game, me, choice):
    """Buys Yearlings and Grey Veterans on sight, in the first half of the race."""
    return play(game, me, choice, wanted=PAIR)


@persona
def yearlings_alone(game, me, choice):
    """Buys a Yearling on sight, and never a Grey Veteran."""
    return play(game, me, choice, wanted=PAIR[:1], shunned=PAIR[1:])


@persona
def veterans_alone(game, me, choice):
    """Buys a Grey Veteran on sight, and never a Yearling."""
    return play(game, me, choice, wanted=PAIR[1:], shunned=PAIR[:1])
