"""Supplies: the limited pawns, tokens and coins in the box."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kibitz.engine.base.errors import RulesError

if TYPE_CHECKING:
    from kibitz.engine.rules.match import Match


class Supply:
    """A stock of like pieces, false once it is empty. The lab reports one that runs out."""

    __slots__ = ("_index", "_lowest", "_match", "left", "name", "size")

    def __init__(self, match: Match, name: str, size: int) -> None:
        self._match = match
        self._index = len(match.supplies)
        self.name = name
        self.size = size
        self.left = self._lowest = size

    def take(self, count: int = 1) -> int:
        """Take `count` pieces, or as many as are left, and return how many that was."""
        if count < 0:
            raise RulesError(f"Cannot take {count} {self.name}: use `put_back` to return some.")
        taken = min(count, self.left)
        self.left -= taken
        self._lowest = min(self._lowest, self.left)
        if count and not self.left:
            self._match.note_shortage(self.name)
        return taken

    def put_back(self, count: int = 1) -> None:
        if not 0 <= count <= self.size - self.left:
            out = self.size - self.left
            raise RulesError(f"Cannot put back {count} {self.name}: {out} are out of the supply.")
        self.left += count

    def __bool__(self) -> bool:
        return self.left > 0

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.left} of {self.size} {self.name}>"
