"""A picture for a board that comes without one: a grid, a track or a web of places."""

from collections.abc import Hashable
from functools import lru_cache
from math import ceil, cos, dist, pi, sin, sqrt
from typing import Any

from kibitz.engine.boards.boards import Board
from kibitz.engine.boards.grids import Grid, HexGrid
from kibitz.engine.boards.tiles import TileMap
from kibitz.engine.components.cells import Cell
from kibitz.engine.state.log import words
from kibitz.kit import Map, Tile

Links = tuple[tuple[Any, tuple[Any, ...]], ...]
Spots = dict[Hashable, tuple[float, float]]

LIGHT, DARK, GROUND = "#f3e7cd", "#e2d0a9", "#7a5a3a"
SITE, SITE_GROUND = "#41504a", "#28332f"
HEX_HEIGHT = 1.155
MOST_DRAWN_EMPTY = 81  # Of a larger tile map, only the part that has been reached is drawn.
TRACK_STEP = 1.25
MOST_TO_UNTANGLE = 80


def map_of(board: Board[Any, Any]) -> Map:
    if isinstance(board, Grid):
        return _grid(board.width, board.height)
    if isinstance(board, HexGrid):
        return _hexes(tuple(board))
    if isinstance(board, TileMap):
        width, height, has_hexes = board._links.shape
        whole = (Cell(x, y) for x in range(width or 0) for y in range(height or 0))
        is_small = width and height and width * height <= MOST_DRAWN_EMPTY
        return _site(tuple(sorted(whole if is_small else board)), has_hexes)
    return _linked(tuple(board._links.items()))


@lru_cache(maxsize=64)
def _grid(width: int, height: int) -> Map:
    cells = [Cell(column, row) for row in reversed(range(height)) for column in range(width)]
    return Map([_square(cell, height - 1) for cell in cells], colour=GROUND)


@lru_cache(maxsize=64)
def _hexes(cells: tuple[Cell, ...]) -> Map:
    return Map([_hex(cell, LIGHT) for cell in cells], colour=GROUND)


@lru_cache(maxsize=64)
def _site(cells: tuple[Cell, ...], has_hexes: bool) -> Map:
    """Where tiles may be laid. At a real table, that is the table."""
    tiles = [
        _hex(cell, SITE) if has_hexes else Tile(cell.column, -cell.row, cell, SITE, label=str(cell))
        for cell in cells
    ]
    return Map(tiles, colour=SITE_GROUND, screen_only=True)


def _hex(cell: Cell, colour: str) -> Tile:
    x, y = cell.column + cell.row % 2 / 2, round(-0.75 * HEX_HEIGHT * cell.row, 3)
    return Tile(x, y, cell, colour, label=str(cell), height=HEX_HEIGHT, shape="hex")


def _square(cell: Cell, top: int) -> Tile:
    colour = LIGHT if (cell.column + cell.row) % 2 else DARK
    return Tile(cell.column, top - cell.row, cell, colour, label=str(cell))


@lru_cache(maxsize=64)
def _linked(links: Links) -> Map:
    spaces = [space for space, _ in links]
    order = {space: at for at, space in enumerate(spaces)}
    ends = [(order[space], order[to]) for space, linked in links for to in linked if to in order]
    pairs = {(min(pair), max(pair)) for pair in ends}
    lines = [(spaces[a], spaces[b]) for a, b in sorted(pairs)]
    if all(type(space) is Cell for space in spaces):
        top = max(cell.row for cell in spaces)
        leaps = [(a, b) for a, b in lines if dist(a, b) > 1.5]
        return Map([_square(cell, top) for cell in spaces], leaps, GROUND)
    last = len(spaces) - 1
    if last >= MOST_TO_UNTANGLE or all((at, at + 1) in pairs for at in range(last)):
        spots = _ring(spaces) if last > 2 and (0, last) in pairs else _snake(spaces)
    else:
        spots = _untangled(spaces, pairs)
    tiles = [
        Tile(x, y, space, LIGHT, label=words(space), shape="rounded")
        for space, (x, y) in spots.items()
    ]
    return Map(tiles, lines, GROUND)


def _snake(spaces: list[Hashable]) -> Spots:
    """From the bottom left, turning at the end of each row."""
    across = len(spaces) if len(spaces) <= 7 else ceil(sqrt(1.5 * len(spaces)))
    spots: Spots = {}
    for at, space in enumerate(spaces):
        row, column = divmod(at, across)
        spots[space] = (
            TRACK_STEP * (across - 1 - column if row % 2 else column),
            -TRACK_STEP * row,
        )
    return spots


def _ring(spaces: list[Hashable]) -> Spots:
    """Clockwise round a rectangle."""
    half = ceil(len(spaces) / 2)
    down = max(1, half // 3)
    across = half - down
    edge = [(x, 0) for x in range(across)] + [(across, y) for y in range(down)]
    edge += [(across - x, down - y) for x, y in edge]
    return {s: (TRACK_STEP * x, TRACK_STEP * y) for s, (x, y) in zip(spaces, edge, strict=False)}


def _untangled(spaces: list[Hashable], pairs: set[tuple[int, int]]) -> Spots:
    """Places lie as far apart as the links between them are many (stress majorisation)."""
    import numpy as np
    from scipy.sparse.csgraph import shortest_path

    count = len(spaces)
    linked = np.zeros((count, count))
    for a, b in pairs:
        linked[a, b] = 1
    hops = shortest_path(linked, directed=False)
    apart = 2 * np.where(np.isinf(hops), hops[np.isfinite(hops)].max() + 1, hops)
    weight = np.divide(1, apart**2, out=np.zeros_like(apart), where=apart > 0)
    spots = np.array([(cos(2 * pi * at / count), sin(2 * pi * at / count)) for at in range(count)])
    for _ in range(150):
        away = spots[:, None] - spots[None]
        length = np.linalg.norm(away, axis=2, keepdims=True) + 1e-9
        wished = spots[None] + apart[..., None] * away / length
        spots = (spots + (weight[..., None] * wished).sum(1) / weight.sum(1)[:, None]) / 2
    gaps = np.abs(spots[:, None] - spots[None]).max(axis=2) + 99 * np.eye(count)
    spots *= min(max(1, TRACK_STEP / max(gaps.min(), 0.1)), 2.5)
    return {
        s: (round(float(x), 2), round(float(y), 2)) for s, (x, y) in zip(spaces, spots, strict=True)
    }
