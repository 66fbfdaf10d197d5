"""A player: one seat's score, zones and other state."""

from collections.abc import Hashable
from typing import Any, ClassVar

from kibitz.engine.components.declarations import collect
from kibitz.engine.components.protocol import Fixture
from kibitz.engine.components.values import Copier, Home, OfCard, Viewer


class Seated(Fixture):
    """A player, or what a seat sees in a player's place."""

    __slots__ = ()

    seat: int

    def _keyed(self, card_key: OfCard) -> Hashable:
        return Seated, self.seat

    def _seen(self, viewer: Viewer) -> Any:
        return viewer.players[self.seat]

    def _as_json(self, card_json: OfCard) -> Any:
        return {"player": self.seat}

    def _for_widget(self, card_data: OfCard) -> Any:
        return self.seat


class Player(Seated):
    """Subclass it to give each player zones and values. A higher `score` is always better."""

    __slots__ = ("__dict__", "seat")

    score: int
    _declared: ClassVar[dict[str, Any]] = {"score": 0}

    def __init_subclass__(cls) -> None:
        cls._declared = collect(cls, Player, cls._declared)

    def __repr__(self) -> str:
        return f"Player {self.seat + 1}"

    def _copied(self, copier: Copier) -> Any:
        return copier.home.players[self.seat]

    def _reference(self) -> tuple[Any, ...]:
        return (self.seat,)

    @classmethod
    def _referred_to(cls, home: Home, *reference: Any) -> Any:
        return home.players[reference[0]]
