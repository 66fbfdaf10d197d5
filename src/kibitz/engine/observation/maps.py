"""What a map shows beyond its pieces: neighbours, lines, regions, and who has claimed them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

from kibitz.engine.boards.boards import Board
from kibitz.engine.boards.grids import Grid
from kibitz.engine.components.cards import Card, columns_of
from kibitz.engine.components.players import Player
from kibitz.engine.components.walker import SCALARS
from kibitz.engine.observation.slots import NamedFact, Slot


class Label(NamedTuple):
    """Of a board, list or dict. Its `owner` counts seats on from the reader's own."""

    words: str
    attribute: str
    owner: int | None


Lookups = Mapping[type, Sequence[tuple[Label, Any]]]
Key = Callable[[Any], Hashable]


@lru_cache(maxsize=4096)
def _kind_of(card: Card) -> str:
    words = [word for word in columns_of(card).values() if type(word) is str and word]
    return words[1] if len(words) > 1 else card.name


@lru_cache(maxsize=4096)
def worth_of(card: Card) -> int:
    numbers = {name: cell for name, cell in columns_of(card).items() if type(cell) is int}
    return numbers[min(numbers, key=("cost", "price").__contains__)] if numbers else 0


class Terrain:
    """A board at one moment. Linked spaces form a region if what lies on them is alike.

    Cards are alike in their first column of text, and worth their first number that is not a
    price. A *claim* is a player who stands on a space, or whom another board or a dict has there.
    """

    def __init__(self, board: Board[Any, Any], lookups: Lookups, key: Key) -> None:
        self.board, self._key = board, key
        self.kinds, self._worths = dict[Hashable, Hashable](), Counter[Hashable]()
        for space, piece in board.pieces():
            if isinstance(piece, Card) and key(piece) is piece:
                self.kinds[space], self._worths[space] = _kind_of(piece), worth_of(piece)
            else:
                self.kinds[space] = self.kind_of(piece)
        self._grid = board if isinstance(board, Grid) else None
        self._regions: dict[Hashable, list[Hashable]] = {}
        self._joinings: dict[Hashable, tuple[NamedFact, ...]] = {}
        layers = [layer for _, layer in lookups.get(type(next(iter(board), None)), ())]
        pairs: list[Any] = [layer.items() for layer in layers if isinstance(layer, dict)]
        pairs += [other.pieces() for _, other in lookups[Board] if other is not board]
        pairs.append(board._each_standing())
        self.claims = {
            space: piece.seat
            for layer in pairs
            for space, piece in layer
            if isinstance(piece, Player) and space in self.kinds
        }

    def kind_of(self, piece: Any) -> Hashable:
        if type(piece) in SCALARS or isinstance(piece, Player):
            return cast(Hashable, piece)
        seen = self._key(piece)
        return _kind_of(seen) if isinstance(seen, Card) else seen

    def region(self, space: Hashable) -> list[Hashable]:
        if space not in self._regions:
            regions, kinds, links = self._regions, self.kinds, self.board._links
            regions[space] = found = [space]
            for inside in found:
                for near in links[inside]:
                    if near not in regions and kinds.get(near, self) == kinds[space]:
                        regions[near] = found
                        found.append(near)
        return self._regions[space]

    def worth(self, spaces: Sequence[Hashable]) -> int:
        return sum(map(self._worths.__getitem__, spaces))

    def hold_on(self, spaces: Sequence[Hashable], seat: int) -> str:
        """Who has the most claims there."""
        if not (seats := [self.claims[space] for space in spaces if space in self.claims]):
            return "unclaimed"
        mine, theirs = (
            seats.count(seat),
            max((seats.count(s) for s in seats if s != seat), default=0),
        )
        if mine == theirs:
            return "shared"
        return "mine" if mine > theirs else "a rival's"

    def around(self, space: Hashable, piece: Any, me: Player) -> tuple[NamedFact, ...]:
        """Named facts about a space, were `piece` put on it. One that is taken keeps its own."""
        kinds, links = self.kinds, self.board._links[space]
        kind = kinds[space] if space in kinds else self.kind_of(piece)
        taken, alike, parts = 0, 0, {}
        for near in links:
            if near in kinds:
                taken += 1
                if kinds[near] == kind:
                    alike += 1
                    part = self.region(near)
                    parts[id(part)] = part
        # Many spaces touch the same regions, which may be as large as the board.
        if (joining := self._joinings.get(name := (me.seat, *parts))) is None:
            joining = self._joinings[name] = (*self._joining([*parts.values()], me.seat),)
        grid = self._grid if isinstance(kind, Player) else None
        return (
            ("alike neighbours", alike),
            ("other neighbours", taken - alike),
            ("empty neighbours", len(links) - taken),
            *joining,
            *(() if grid is None else _lines_through(grid, space, me)),
        )

    def _joining(self, parts: list[list[Hashable]], seat: int) -> Iterator[NamedFact]:
        joined = [inside for part in parts for inside in part]
        yield "region", len(joined)
        if self.claims or self._worths:
            hold = self.hold_on(joined, seat)
            yield ("region that is", hold), len(joined)
            yield ("worth that is", hold), self.worth(joined)
            for part in parts:
                if (was := self.hold_on(part, seat)) != hold:
                    yield ("turning", was, "into", hold), len(part)
                    yield ("worth turning", was, "into", hold), self.worth(part)


def _lines_through(grid: Grid[Any], cell: Any, me: Player) -> tuple[NamedFact, NamedFact]:
    contents, runs = grid._contents, [0, 0]
    place, around, ways = grid._crossings[cell]
    for near in around:
        if (owner := contents[near]) is not None and isinstance(owner, Player):
            length = 0
            for way in ways[near]:
                at = way[place]
                while at is not None and contents[at] is owner:
                    length, at = length + 1, way[at]
            if length > runs[owner is me]:
                runs[owner is me] = length
    return ("a rival's line", runs[0]), ("my line", runs[1])


def region_facts(
    facts: list[int], shared: Slot, lookups: Lookups, key: Key, terrain_of: Callable[[Any], Terrain]
) -> None:
    """The size and the holder of each region that has been claimed."""
    boards = lookups[Board]
    for (name, *_), board in boards:
        if len(boards) > 1 or board._standing or type(next(iter(board), None)) in lookups:
            terrain = terrain_of(board)
            for region in {id(each): each for each in map(terrain.region, terrain.claims)}.values():
                slot = shared.within((name, "region", terrain.hold_on(region, shared.outlook.seat)))
                kind = terrain.kinds[region[0]]
                facts += slot[len(region)], slot.within("(worth)")[terrain.worth(region)]
                facts.append(slot.within(key(kind))[len(region)])
