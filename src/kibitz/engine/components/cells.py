"""A square of a grid."""

from typing import NamedTuple


class Cell(NamedTuple):
    """A square of a grid, counted from 0 at the bottom left. It prints as a1, b1 and so on."""

    column: int
    row: int

    def __str__(self) -> str:
        if 0 <= self.column < 26:
            return f"{chr(ord('a') + self.column)}{self.row + 1}"
        return f"({self.column + 1}, {self.row + 1})"
