"""A game's state as bytes, which another process can read into its own match of the same rules.

It is a pickle, so it is only for the data folder, which holds the games' code as well.
"""

import io
import pickle
import zlib
from functools import cached_property
from typing import Any

from kibitz.engine.components.cards import Card, number_of
from kibitz.engine.components.protocol import Component
from kibitz.engine.components.walker import SCALARS, everything_in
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
        values = [value for each in self.modules.values() for value in vars(each).values()]
        classes = [v for v in values if isinstance(v, type) and v.__module__ in self.files]
        values += [v for each in classes for name, v in vars(each).items() if name[0] != "_"]
        builtins = {id(vars(each).get("__builtins__")) for each in self.modules.values()}
        return [card for card in everything_in(values, builtins) if isinstance(card, Card)]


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
        if isinstance(value, Card) and not number_of(value):
            return "face", self.names.cards.index(value)
        if isinstance(value, Component) and (reference := kind._reference(value)):
            return kind, *reference
        return None


class _Unpacker(pickle.Unpickler):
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
            case "face", place:
                found = self.names.cards[place]
            case kind, *reference:
                found = kind._referred_to(self.match, *reference)
        return found
