"""Hexes, regions, paths, pieces, and maps that grow."""

import pickle
from itertools import product

import pytest

from kibitz import Cell, Grid, HexGrid, HexTile, SquareTile, TileMap
from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.values import key, to_json

BEND = SquareTile("Bend", edges="road, road, field, field")
MEADOW = SquareTile("Meadow", edges="field field field field")


def test_hexes_have_six_neighbours_and_the_distances_of_their_paths():
    board = HexGrid(radius=2)
    assert len(board) == 19 and len(board.neighbours(board.centre)) == 6
    assert {board.distance(board.centre, cell) for cell in board} == {0, 1, 2}
    for one, other in product(board, repeat=2):
        assert len(board.path(one, other)) == board.distance(one, other)
        assert (other in board.neighbours(one)) == (board.distance(one, other) == 1)


def test_a_path_goes_round_what_is_blocked_or_dear():
    grid, start, goal = Grid(3, 2), Cell(0, 0), Cell(2, 0)
    long_way = [Cell(0, 1), Cell(1, 1), Cell(2, 1), goal]
    assert grid.path(start, goal) == [Cell(1, 0), goal]
    assert grid.path(start, goal, blocked=[Cell(1, 0)]) == long_way
    assert grid.path(start, goal, cost=lambda cell: 9 if cell == Cell(1, 0) else 1) == long_way
    assert grid.path(start, goal, blocked=[Cell(1, 0), Cell(1, 1)]) is None


def test_regions_join_what_is_alike():
    grid = Grid(5, 1)
    for column, value in enumerate([1, 1, 3, None, 1]):
        grid[Cell(column, 0)] = value
    assert [len(region) for region in grid.regions()] == [2, 1, 1]
    assert [len(region) for region in grid.regions(lambda number: number % 2)] == [3, 1]
    assert grid.region(Cell(3, 0)) == [Cell(3, 0)]


def test_several_pieces_stand_on_a_space_and_count_in_the_position():
    grid, here, there = Grid(2, 1, fill="sea"), Cell(0, 0), Cell(1, 0)
    bare = key(grid), to_json(grid)
    for piece in ("ship", "ship", "raft"):
        grid.put(piece, here)
    grid.move("ship", here, there)
    assert (grid.pieces_on(here), grid.spaces_of("ship")) == (["ship", "raft"], [here, there])
    assert key(pickle.loads(pickle.dumps(grid))) == key(grid) != bare[0]
    with pytest.raises(RulesError, match="raft does not stand on b1"):
        grid.take("raft", there)
    grid.take_all()
    assert (key(grid), to_json(grid)) == bare


def test_a_map_grows_within_its_bounds():
    strip = TileMap(3, 1)
    assert strip.empty_spaces() == [strip.centre] == [Cell(1, 0)]
    strip.lay(MEADOW, strip.centre)
    assert sorted(strip.empty_spaces()) == [Cell(0, 0), Cell(2, 0)]
    endless = TileMap()
    for column in range(12, -30, -1):
        endless.lay(MEADOW, Cell(column, 12))
    assert len(endless.empty_spaces()) == 2 * 42 + 2
    with pytest.raises(RulesError, match="does not fit"):
        endless.lay(MEADOW, Cell(0, 0))


def test_edges_must_match_and_four_bends_close_a_road():
    land, (x, y) = TileMap(), TileMap().centre
    assert (len(land.placements(BEND)), len(land.placements(MEADOW))) == (4, 1)
    land.lay(BEND, land.centre)
    above = Cell(x, y + 1)
    assert [each.turn for each in land.placements(BEND) if each.cell == above] == [1, 2]
    assert {each.cell for each in land.placements(MEADOW)} == {Cell(x, y - 1), Cell(x - 1, y)}
    for turn, cell in enumerate([above, Cell(x + 1, y + 1), Cell(x + 1, y)], start=1):
        assert not land.stretch(land.centre, "road").is_closed
        land.lay(BEND, cell, turn)
    cells, is_closed = land.stretch(land.centre, "road")
    assert len(cells) == 4 and is_closed
    assert land.edges_at(above) == ("field", "road", "road", "field")


def test_numbered_edges_match_but_are_not_joined():
    gates, land = SquareTile("Gates", edges="city 1, field, city 2, field"), TileMap()
    land.lay(gates, land.centre)
    land.lay(gates, above := Cell(12, 13))
    assert land.stretch(land.centre, "city 1") == ([land.centre, above], True)
    assert land.stretch(land.centre, "city 2") == ([land.centre], False)


def test_hex_tiles_meet_edge_to_edge():
    spur, land = HexTile("Spur", edges="rail sand sand sand sand sand"), TileMap(hexes=True)
    land.lay(spur, land.centre)
    upper_right = land.neighbours(land.centre)[0]
    assert [each.turn for each in land.placements(spur) if each.cell == upper_right] == [3]
    with pytest.raises(RulesError, match="wrong number of sides"):
        land.placements(BEND)
