"""Drawing a game's pictures in a worker, since its card.typ is a designer's code too."""

from functools import lru_cache
from pathlib import Path

from kibitz.art.drawing import Artist, Picture
from kibitz.kit import Token
from kibitz.table.base import limits
from kibitz.table.base.pools import Pool
from kibitz.table.base.workers import Budget

PATIENCE_SECONDS = 2
ARTISTS_KEPT = 12


class Easel:
    def __init__(self) -> None:
        self.pool = Pool(_draw, PATIENCE_SECONDS)

    async def svg(
        self, folder: str, tokens: dict[str, Token], picture: Picture, built_in: bool
    ) -> bytes:
        order = (folder, tuple(tokens.items()), picture, built_in)
        budget = Budget(limits.LOADING_SECONDS, limits.CALL_MEGABYTES)
        drawn: bytes = await self.pool.run(lambda worker: worker.call(budget, _draw, *order))
        return drawn


# What follows runs in a worker's process.


@lru_cache(ARTISTS_KEPT)
def _artist(folder: str, tokens: tuple[tuple[str, Token], ...]) -> Artist:
    return Artist(Path(folder), dict(tokens))


def _draw(
    folder: str, tokens: tuple[tuple[str, Token], ...], picture: Picture, built_in: bool
) -> bytes:
    return _artist(folder, tokens).svg(picture, built_in=built_in)
