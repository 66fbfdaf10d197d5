"""Drawing a board as text, and finding the spaces near others."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cells import Cell

S = TypeVar("S", bound=Hashable)


def read_picture(picture: str) -> dict[Cell, str]:
    """The mark on each cell of a text picture, bottom row first. Spaces are only for layout."""
    rows = ["".join(line.split()) for line in picture.splitlines() if line.strip()]
    for number, marks in enumerate(rows, start=1):
        if len(marks) != len(rows[0]):
            raise RulesError(
                f"Row {number} of the picture has {len(marks)} marks, and row 1 has {len(rows[0])}."
            )
    return {
        Cell(column, row): mark
        for row, marks in enumerate(reversed(rows))
        for column, mark in enumerate(marks)
    }


def bordering(area: Iterable[S], neighbours: Callable[[S], Iterable[S]]) -> list[S]:
    """The spaces outside an area that are one step from it, each listed once."""
    inside = dict.fromkeys(area)
    near = dict.fromkeys(other for space in inside for other in neighbours(space))
    return [space for space in near if space not in inside]


def reachable(
    start: S, steps: int, neighbours: Callable[[S], Iterable[S]], blocked: Iterable[S] = ()
) -> list[S]:
    """The other spaces within so many steps, nearest first. No path enters a blocked space."""
    closed = {start, *blocked}
    found: list[S] = []
    edge = [start]
    for _ in range(steps):
        edge = [space for space in bordering(edge, neighbours) if space not in closed]
        closed.update(edge)
        found += edge
    return found
