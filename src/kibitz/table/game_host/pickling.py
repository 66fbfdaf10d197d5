"""A game's state as bytes, which another process can read into its own match of the same rules.

It is a pickle, so it is only for the data folder, which holds the games' code as well.
"""

import io
import pickle
import zlib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from kibitz.engine.components.boards import Cell, Grid
from kibitz.engine.components.cards import Card, number_of
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.values import SCALARS, field_names
from kibitz.engine.components.zones import Zone
from kibitz.engine.rules.match import Match
from kibitz.folder.loading import GameFolder

_PLAIN = SCALARS | {tuple, list, dict}


def pack(value: Any, folder: GameFolder) -> bytes:
    _Packer(packed := io.BytesIO(), _Names(folder)).dump(value)
    return zlib.compress(packed.getvalue(), 1)


def unpack(data: bytes, folder: GameFolder, match: Match) -> Any:
    return _Unpacker(io.BytesIO(zlib.decompress(data)), _Names(folder), match).load()


class _Names:
    """What the rules' own files define. Their modules are named anew each time they are loaded."""

    def __init__(self, folder: GameFolder) -> None:
        self.modules = {name: folder.modules[name] for name in folder.rule_modules}
        self.files = {module.__name__: name for name, module in self.modules.items()}

    @cached_property
    def cards(self) -> list[Card]:
        """Rules may hold one of these without adding it to a zone, and know it by its identity."""
        seen: set[int] = set()
        return [card for each in self.modules.values() for card in self._cards_in(vars(each), seen)]

    def _cards_in(self, value: Any, seen: set[int]) -> Iterator[Card]:
        if type(value) in SCALARS or id(value) in seen:
            return
        seen.add(id(value))
        parts: Any = ()
        if isinstance(value, Card):
            yield value
        elif isinstance(value, list | tuple):
            parts = value
        elif isinstance(value, dict):
            parts = [part for pair in value.items() if pair[0] != "__builtins__" for part in pair]
        elif isinstance(value, type):
            own = vars(value).items() if value.__module__ in self.files else ()
            parts = [part for name, part in own if not name.startswith("_")]
        else:
            parts = [getattr(value, name) for name in field_names(type(value)) or ()]
        for part in parts:
            yield from self._cards_in(part, seen)


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, names: _Names) -> None:
        super().__init__(file)
        self.names = names

    def persistent_id(self, value: Any) -> tuple[Any, ...] | None:
        kind = type(value)
        if kind in _PLAIN:
            return None
        if isinstance(value, type):
            file = self.names.files.get(value.__module__)
            return None if file is None else ("class", file, value.__qualname__)
        if isinstance(value, Card):
            if number_of(value):
                return "card", kind, vars(value)
            return "face", self.names.cards.index(value)
        if isinstance(value, Player):
            return "player", value.seat
        if kind is Zone:
            return "zone", value._index, value.name, value.seen_by, value.owner
        return ("supply", value._index, value.name, value.size) if kind is Supply else None

    def reducer_override(self, value: Any) -> Any:
        if type(value) is not Grid:
            return NotImplemented
        has_diagonals = Cell(1, 1) in value.neighbours(Cell(0, 0))
        return _grid, (value.width, value.height, has_diagonals, value._contents)


def _grid(width: int, height: int, diagonals: bool, contents: list[Any]) -> Grid[Any]:
    """Its lines are far larger than its contents, and are worked out again."""
    return Grid[Any](width, height, diagonals=diagonals)._holding(contents)


class _Unpacker(pickle.Unpickler):
    """Zones and supplies come back as models, which `restore` turns into the match's own."""

    def __init__(self, file: io.BytesIO, names: _Names, match: Match) -> None:
        super().__init__(file)
        self.names, self.match = names, match

    def persistent_load(self, name: Any) -> Any:
        found: Any
        match name:
            case "class", file, path:
                found = self.names.modules[file]
                for part in path.split("."):
                    found = getattr(found, part)
            case "card", kind, columns:
                vars(face := object.__new__(kind)).update(columns)
                found = face._copy(columns["_back"], columns["_number"])
            case "face", place:
                found = self.names.cards[place]
            case "player", seat:
                found = self.match.players[seat]
            case kind, index, *details:
                found = (Zone if kind == "zone" else Supply)(self.match, *details)
                found._index = index
        return found
