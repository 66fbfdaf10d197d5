"""Dice that are rolled in secret. `Game.roll` is for those that everyone sees."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cards import Card, back_of
from kibitz.engine.components.zones import Zone
from kibitz.engine.rules.game import Game


class Die(Card):
    """A die as it fell. It lies in a zone, and is hidden and shown like any card."""

    pips: int


@dataclass(init=False)
class SecretDice:
    """Make them in `setup`, as `self.dice = SecretDice(self, 10)`."""

    faces: Zone[Die]
    sides: int

    def __init__(self, game: Game[Any], count: int, sides: int = 6) -> None:
        self.faces, self.sides = game.new_zone("_dice", seen_by="nobody"), sides
        faces = [Die(str(pips), pips) for pips in range(1, sides + 1)]
        # Each die is a deck of its own, so that what one shows says nothing about another.
        for die in range(1, count + 1):
            self.faces.add(faces, back=f"die {die}")

    def roll(self, count: int, *, into: Zone[Die]) -> None:
        """Pick up the dice that are in a zone, and roll `count` into it."""
        into.move_all(to=self.faces)
        held = Counter(map(back_of, self.faces))
        free = sorted(die for die, faces in held.items() if faces == self.sides)
        if count > len(free):
            raise RulesError(
                f"{count} dice are wanted, and only {len(free)} are free. "
                "Give SecretDice a higher count."
            )
        self.faces.shuffle()
        uppermost = {back_of(face): face for face in self.faces}
        self.faces.move([uppermost[die] for die in free[:count]], to=into)
