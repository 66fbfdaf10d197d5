import pytest

from kibitz import Cell, Grid
from kibitz.engine.base.errors import RulesError
from kibitz.kit import bordering, reachable, read_picture

TRACK = {1: [2], 2: [3], 3: [4], 4: []}


def labels(cells):
    return sorted(map(str, cells))


def test_a_picture_is_read_from_the_bottom_left_without_its_spaces():
    picture = """
        # .
        x o
    """
    marks = [(str(cell), mark) for cell, mark in read_picture(picture).items()]
    assert marks == [("a1", "x"), ("b1", "o"), ("a2", "#"), ("b2", ".")]


def test_a_ragged_picture_is_refused():
    with pytest.raises(RulesError, match="Row 2 of the picture has 3 marks, and row 1 has 2"):
        read_picture("..\n...")


def test_a_border_lists_each_outside_neighbour_once():
    corner = [Cell(0, 0), Cell(1, 0), Cell(0, 1)]
    assert labels(bordering(corner, Grid(3, 3).neighbours)) == ["a3", "b2", "c1"]


@pytest.mark.parametrize(("steps", "spaces"), [(0, []), (1, [3]), (9, [3, 4])])
def test_reach_follows_one_way_links_nearest_first(steps, spaces):
    assert reachable(2, steps, TRACK.__getitem__) == spaces


def test_reach_goes_round_blocked_spaces():
    spaces = reachable(Cell(0, 0), 3, Grid(3, 2).neighbours, blocked=[Cell(1, 0)])
    assert labels(spaces) == ["a2", "b2", "c2"]
