from random import Random

import pytest

from kibitz import Board, Cell, Grid, Player
from kibitz.engine.base.errors import RulesError


def test_a_grid_knows_its_neighbours_and_lines():
    grid = Grid[str](4, 3)
    assert sorted(map(str, grid.neighbours(Cell(0, 0)))) == ["a2", "b1"]
    assert len(Grid(4, 3, diagonals=True).neighbours(Cell(1, 1))) == 8
    for cell in (Cell(0, 2), Cell(1, 1), Cell(2, 0), Cell(3, 0)):
        grid[cell] = "x"
    assert [grid.longest_line(Cell(1, 1)), grid.longest_line(Cell(3, 0))] == [3, 2]
    assert len(grid.empty_spaces()) == 8
    with pytest.raises(RulesError, match="e1 is not on the board"):
        grid[Cell(4, 0)] = "x"


def test_a_filled_board_shares_no_list_between_spaces():
    assert [held for _, held in Grid(2, 1, fill=4).pieces()] == [4, 4]
    board = Board({"inn": [], "mill": []}, fill=[])
    board["inn"].append("cat")
    assert board["mill"] == []


def run_through(grid, cell, across, up):
    length = 1
    for way in (1, -1):
        at = Cell(cell.column + way * across, cell.row + way * up)
        while at in grid and grid[at] == grid[cell]:
            length, at = length + 1, Cell(at.column + way * across, at.row + way * up)
    return length


@pytest.mark.parametrize("pieces", [[Player(), Player()], [("red", 1), ("red", 2)]])
def test_the_longest_line_agrees_with_a_count_square_by_square(pieces):
    random = Random(1)
    for _ in range(60):
        grid = Grid(random.randint(1, 7), random.randint(1, 7))
        for cell in grid:
            piece = random.choice([*pieces, None])
            grid[cell] = (*piece,) if type(piece) is tuple else piece  # Equal, not the same.
        assert grid.is_full == (not grid.empty_spaces())
        for cell, _ in grid.pieces():
            runs = [run_through(grid, cell, *way) for way in [(1, 0), (0, 1), (1, 1), (1, -1)]]
            assert grid.longest_line(cell) == max(runs)
