from rules import (
    GUARD_MANA,
    GUARD_WARD,
    MANA_A_TURN,
    MEDITATION_MANA,
    MOST_MANA,
    MOST_WARD,
    STAFF_DAMAGE,
)

from kibitz import persona


def by_the_price(me, choice):
    """Takes spells to be fairly priced, and keeps a spread of costs in hand."""
    costs = [spell.cost for spell in me.hand]
    if choice.prompt == "Forget a spell":
        return choice.best(lambda spell: costs.count(spell.cost) - spell.hits)
    mana = me.mana
    return choice.best(
        lambda spell: (
            (spell.hits > 0) - costs.count(spell.cost) - (spell.cost > mana) + choice.about(0, 1)
        )
    )


@persona
def sensible(game, me, choice):
    """Finishes its rival if it can, and otherwise gets the most for its mana."""
    if choice.prompt != "Cast or act":
        return by_the_price(me, choice)
    rival = game.players[1 - me.seat]
    life, ward, decoys, boost = rival.life, rival.ward, rival.decoys, me.boost
    mana, hurt, room = me.mana, game.full_life - me.life, MOST_WARD - me.ward
    price = 0.5 if mana > 6 else 0.85
    safety = 1.2 if me.life + me.ward < 10 else 0.9

    def attack(damage, hits, extra, pierces):
        dealt = damage * max(0, hits - decoys) + (0 if decoys else extra)
        if dealt >= life + (0 if pierces else ward):
            return 100
        return dealt - extra + 3 * min(hits, decoys) + (0.5 if pierces and ward else 0)

    def worth(action):
        if action == "strike":
            return attack(STAFF_DAMAGE, 1, 0, False)
        if action == "guard":
            return safety * min(GUARD_WARD, room) + price * GUARD_MANA
        if action == "meditate":
            return (price + 0.1) * min(MEDITATION_MANA, MOST_MANA - MANA_A_TURN - mana)
        value = action.boost - price * action.cost
        if hits := action.hits:
            value += attack(action.damage, hits, boost, action.pierces) + 0.8 * action.sap
        if poison := action.poison:
            value += sum(range(rival.poison + 1, poison + 1)) * (0.95 if life > 12 else 0.6)
        cover = min(action.heal, hurt) + min(action.ward, room) + 4 * action.decoys
        return value + safety * cover

    return choice.best(worth)


def named(choice, name):
    return next((each for each in choice.options if str(each) == name), None)


@persona
def leeches(game, me, choice):
    """Learns and casts Leech whenever it can."""
    leech = named(choice, "Leech") if choice.prompt != "Forget a spell" else None
    return leech or sensible(game, me, choice)


@persona
def chanter(game, me, choice):
    """Learns War Chant and Hailstorm, and casts the one straight before the other."""
    chant, hail = named(choice, "War Chant"), named(choice, "Hailstorm")
    held = [spell.name for spell in me.hand]
    if choice.prompt == "Learn a spell":
        wanted = (chant or hail) if "Hailstorm" in held else (hail or chant)
        return wanted or sensible(game, me, choice)
    if choice.prompt == "Cast or act" and "Hailstorm" in held:
        if chant:
            return chant
        if me.boost:
            return hail or "meditate"
    spare = [each for each in choice.options if str(each) not in ("War Chant", "Hailstorm")]
    if spare and me.life > 12:
        choice.options = spare
    return sensible(game, me, choice)


@persona
def hermit(game, me, choice):
    """Meditates whenever it has too little mana for the dearest spell in its hand."""
    if choice.prompt == "Cast or act" and any(spell.cost > me.mana for spell in me.hand):
        return "meditate"
    return sensible(game, me, choice)
