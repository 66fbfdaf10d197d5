"""Boards at their size for play, spread over as many pages as they need."""

from math import ceil
from statistics import median
from typing import NamedTuple

from kibitz.art.data import bounds
from kibitz.art.placing import BoardLayout
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.press.sizes import Size

MARGIN, CAPTION, OVERLAP = 10.0, 8.0, 10.0
SMALLEST_SPACE, LARGEST_SPACE = 20.0, 45.0
MOST_PAGES = 100


class Tiling(NamedTuple):
    """`unit` is the side of a plain tile, `space` that of the usual space."""

    unit: float
    space: float
    size: Size
    window: Size
    turned: bool
    columns: int
    rows: int

    @property
    def pages(self) -> int:
        return self.columns * self.rows


def tile(plan: BoardLayout, paper: Size, space: float | None) -> Tiling:
    """On the fewest pages that leave a space room for a token, and as large as those allow."""
    _, _, width, height = bounds(plan.map)
    sides = [min(tile.width, tile.height) for tile in plan.tiles.values()]
    usual = median([side for side in sides if side > 0] or [1])
    ways = []
    for turned in (False, True):
        page = (paper.turned if turned else paper).grown(-MARGIN)
        window = Size(page.width, page.height - CAPTION)
        unit = (space or SMALLEST_SPACE) / usual
        columns = _pages_across(width * unit, window.width)
        rows = _pages_across(height * unit, window.height)
        if space is None:
            widest = (columns * (window.width - OVERLAP) + OVERLAP) / width
            highest = (rows * (window.height - OVERLAP) + OVERLAP) / height
            unit = min(widest, highest, LARGEST_SPACE / usual)
        size = Size(width * unit, height * unit)
        ways.append(Tiling(unit, unit * usual, size, window, turned, columns, rows))
    best = min(ways, key=lambda way: (way.pages, -round(way.unit, 3)))
    if best.pages > MOST_PAGES:
        raise BadInput(
            f"The board {plan.name!r} would take {best.pages:,} pages, and the most is "
            f"{MOST_PAGES}. Give its spaces a smaller size with --space."
        )
    return best


def _pages_across(length: float, window: float) -> int:
    return max(1, ceil((length - OVERLAP) / (window - OVERLAP) - 1e-9))


def board_pages(tiling: Tiling) -> list[Json]:
    """Neighbours share a strip. Each page's marks are on the middle lines of its strips."""
    step = Size(tiling.window.width - OVERLAP, tiling.window.height - OVERLAP)
    pages = []
    for row in range(tiling.rows):
        for column in range(tiling.columns):
            x, y = column * step.width, row * step.height
            width = min(tiling.window.width, tiling.size.width - x)
            height = min(tiling.window.height, tiling.size.height - y)
            seams = {
                "xs": _seams(column, tiling.columns, step.width),
                "ys": _seams(row, tiling.rows, step.height),
            }
            place = {"x": x, "y": y, "width": width, "height": height, "column": column, "row": row}
            pages.append(place | seams)
    return pages


def _seams(page: int, pages: int, step: float) -> list[float]:
    return ([OVERLAP / 2] if page > 0 else []) + ([step + OVERLAP / 2] if page < pages - 1 else [])
