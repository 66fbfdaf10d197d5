"""How the game looks at the table."""

from rules import PULL, IceCream, ScoopSpeed

from kibitz.kit import Face, Look


def face(card: IceCream) -> Face:
    """card.typ draws the dish, from the card's own columns."""
    return Face(card.name, colour=card.colour, pattern=card.pattern, count=card.servings)


def unused(game: ScoopSpeed) -> list[str]:
    return ["deck", "has_pulled"] + ([] if game.hand_size else ["hand"])


LOOK = Look(
    icon="🍦",
    felt="#1d6670",
    countdown=3,
    bot="planner",
    score="served",
    face=face,
    hide=unused,
    labels={"left_pile": "left", "right_pile": "right"},
    clicks={PULL: ["stack"]},
)
