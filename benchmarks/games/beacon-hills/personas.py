from math import tanh

from rules import BOWSHOT, DECLINE, HILLS, REST

from kibitz import persona


def outlook(game, me, march=None, shot=None):
    """The points that it expects to win by, after a troop marches or an enemy is shot."""
    enemy = game.after(me)
    mine = {hill: [*me.ranks[hill], *me.cover[hill]] for hill in HILLS}
    theirs = {hill: [troop for troop in enemy.ranks[hill] if troop != shot] for hill in HILLS}
    if march:
        mine = {hill: [troop for troop in mine[hill] if troop != march.troop] for hill in HILLS}
        mine[march.hill].append(march.troop)
    total = 0
    for hill in HILLS:
        hidden = len(enemy.cover[hill])
        margin = game.might(mine, hill) - game.might(theirs, hill) - 2.5 * hidden
        doubt = 0.5 + hidden + (0 if enemy.resting else min(3, len(enemy.hand)))
        total += game.prizes[hill] * tanh(margin / doubt)
    return total


def gain(game, me, march):
    """What a march adds, less what the troop would be worth in a later battle."""
    troop = march.troop
    enemies = game.after(me).ranks[march.hill] if troop.power == "shoot" else []
    shots = [None, *(enemy for enemy in enemies if enemy.strength <= BOWSHOT)]
    after = max(outlook(game, me, march, shot) for shot in shots)
    later = 0.5 + 0.3 * troop.strength + (0.6 if troop.power in ("shoot", "flank", "rally") else 0)
    thrift = 0.1 if game.battle == game.battles else 1
    return after - outlook(game, me) + (2 if troop.power == "scout" else 0) - thrift * later


@persona
def marshal(game, me, choice):
    """Sends the troop that swings the most points for its size, and rests when none pays."""
    if choice.prompt == "Shoot a troop":
        return choice.best(lambda troop: outlook(game, me, shot=troop))
    if choice.prompt == "Lead a troop":
        return choice.best(lambda march: outlook(game, me, None if march == DECLINE else march))
    return choice.best(lambda march: 0 if march == REST else gain(game, me, march))
