"""Supplies: the limited pawns, tokens and coins in the box."""

from collections.abc import Hashable, Sequence
from typing import Any, Protocol

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.protocol import Fixture
from kibitz.engine.components.values import Copier, OfCard, Viewer


class SupplyKeeper(Protocol):
    @property
    def supplies(self) -> Sequence["Supply"]: ...
    def note_shortage(self, name: str) -> None: ...


class Supply(Fixture):
    """A stock of like pieces, false once it is empty. The lab reports one that runs out."""

    __slots__ = ("_index", "_lowest", "_state", "left", "name", "size")

    def __init__(self, state: SupplyKeeper, name: str, size: int) -> None:
        self._state = state
        self._index = len(state.supplies)
        self.name = name
        self.size = size
        self.left = self._lowest = size

    def take(self, count: int = 1) -> int:
        """Take `count` pieces, or as many as are left, and return how many that was."""
        if count < 0:
            raise RulesError(f"Cannot take {count} {self.name}: use `put_back` to return some.")
        taken = min(count, self.left)
        self.left -= taken
        self._lowest = min(self._lowest, self.left)
        if count and not self.left:
            self._state.note_shortage(self.name)
        return taken

    def put_back(self, count: int = 1) -> None:
        if not 0 <= count <= self.size - self.left:
            out = self.size - self.left
            raise RulesError(f"Cannot put back {count} {self.name}: {out} are out of the supply.")
        self.left += count

    def __bool__(self) -> bool:
        return self.left > 0

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.left} of {self.size} {self.name}>"

    def _copied(self, copier: Copier) -> Any:
        return copier.home.supplies[self._index]

    def _keyed(self, card_key: OfCard) -> Hashable:
        return Supply, self._index

    def _seen(self, viewer: Viewer) -> Any:
        return SeenSupply(self)

    def _as_json(self, card_json: OfCard) -> Any:
        before = sum(each.name == self.name for each in self._state.supplies[: self._index])
        return {"supply": self.name, "number": before + 1} if before else {"supply": self.name}

    def _reference(self) -> tuple[Any, ...]:
        return self._index, self.name, self.size

    @classmethod
    def _referred_to(cls, home: Any, *reference: Any) -> Any:
        """Only a model, which `restore` turns into the state's own."""
        (model := Supply(home, *reference[1:]))._index = reference[0]
        return model

    def _for_widget(self, card_data: OfCard) -> Any:
        return self.left


class SeenSupply(Fixture):
    """A supply that cannot be taken from."""

    def __init__(self, supply: Supply) -> None:
        self.name, self.size, self.left = supply.name, supply.size, supply.left
        self._as_json_data = supply._as_json(None)

    def __bool__(self) -> bool:
        return self.left > 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SeenSupply) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def _as_json(self, card_json: OfCard) -> Any:
        return self._as_json_data

    def _for_widget(self, card_data: OfCard) -> Any:
        return self.left
