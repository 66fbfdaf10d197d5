"""A player: one seat's score, zones and other state."""

from typing import Any, ClassVar

from kibitz.engine.components.declarations import collect


class Player:
    """Subclass it to give each player zones and values. A higher `score` is always better."""

    __slots__ = ("__dict__", "seat")

    seat: int
    score: int
    _declared: ClassVar[dict[str, Any]] = {"score": 0}

    def __init_subclass__(cls) -> None:
        cls._declared = collect(cls, Player, cls._declared)

    def __repr__(self) -> str:
        return f"Player {self.seat + 1}"
