from rules import PURSE, TRUMPS, standing

from kibitz import persona

# The sound game's numbers, so that `sensible` does not go for a planted flaw itself.
CHEERS = {"Sea Cadets": 1}
# How often a boat of each speed wins its heat in the end, and how often it beats one more rival.
WINS = (0, 0.01, 0.09, 0.36, 0.76)
HOLDS = (0, 0.3, 0.45, 0.68, 0.95)


def takings(boat, chance):
    return chance * (PURSE + boat.trophy) + (1 - chance) * CHEERS.get(boat.name, boat.cheers)


def promise(boat):
    return takings(boat, 0.95 if boat.fleet == TRUMPS else WINS[boat.speed])


@persona
def sensible(game, me, choice):
    """Signs the best bargain, and enters the boat that gains most by racing now."""
    if choice.prompt == "Sign a boat":
        return choice.best(lambda boat: promise(boat) - boat.fee + choice.about(0, 0.3))
    course = list(game.course)
    to_come = len(game.players) - len(course) - 1

    def worth(boat):
        fleet = (course[0] if course else boat).fleet
        is_ahead = all(standing(boat, fleet) > standing(each, fleet) for each in course)
        holds = 1 if boat.fleet == TRUMPS else HOLDS[boat.speed]
        return takings(boat, is_ahead * holds**to_come) - promise(boat)

    return choice.best(worth)


@persona
def cadet_patron(game, me, choice):
    """Signs the Sea Cadets on sight."""
    cadets = [boat for boat in choice.options if boat.name == "Sea Cadets"]
    if cadets and choice.prompt == "Sign a boat":
        return cadets[0]
    return sensible(game, me, choice)
