"""Cards: immutable faces, and the physical copies of them that a game holds."""

import re
import sys
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, NoReturn, Self, dataclass_transform

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.card_states import CardState
from kibitz.engine.components.notation import Notation
from kibitz.engine.components.protocol import Fixture
from kibitz.engine.components.values import Copier, Home, OfCard, Viewer

CARD_LIMIT = 100_000
EVERYONE = -1  # As a mask of seats. knowledge.py explains those.

_COLUMN_TYPES = (str, int, float, bool, type(None))
_ESCAPE = re.compile(r"\\\\|\\(x[89a-f].|u(?!d[89a-f]).{4}|U.{8})")


def _written(values: list[object]) -> str:
    """Like `repr`, which would escape an emoji that this Python is too old to know."""
    return _ESCAPE.sub(
        lambda found: chr(int(found[1][1:], 16)) if found[1] else found[0], ascii(values)
    )


@dataclass_transform(eq_default=False)
class _Columns(Fixture):
    """Tells type checkers that a card's annotations are its constructor's arguments."""


class Card(_Columns):
    """A card. A subclass lists its columns as annotations, as a dataclass does.

    Two copies of one card are different cards to `==` and `is`; `same_as` compares their faces.
    """

    name: str

    if TYPE_CHECKING:  # Properties, or they would count among the constructor's arguments.

        @property
        def _face(self) -> str: ...
        @property
        def _printing(self) -> str: ...
        @property
        def _number(self) -> int: ...

    _columns: ClassVar[tuple[str, ...]] = ("name",)
    _waits: ClassVar[bool] = False  # Events pass over the many cards that do not.
    _states: ClassVar[dict[str, CardState]] = {}
    _notations: ClassVar[dict[str, type[Notation]]] = {}
    _copies: ClassVar[dict[tuple[str, str, int], Any]] = {}
    _made: ClassVar[dict[tuple[object, ...], dict[str, Any]]] = {}

    def __init_subclass__(cls) -> None:
        states = {name: each for name, each in vars(cls).items() if isinstance(each, CardState)}
        cls._states, cls._notations = cls._states | states, dict(cls._notations)
        own = [name for name in cls.__annotations__ if not (name.startswith("_") or name in states)]
        cls._columns = tuple(dict.fromkeys([*cls._columns, *own]))
        cls._copies, cls._made = {}, {}
        for name, hint in cls.__annotations__.items():
            if isinstance(hint, str):
                hint = getattr(sys.modules.get(cls.__module__), hint, None)
            if isinstance(hint, type) and issubclass(hint, Notation):
                cls._notations[name] = hint

    def __init__(self, *values: object, **named: object) -> None:
        # Rules that make their cards in `setup` make the same ones in every game.
        call = (*values, *named.items(), *map(type, (*values, *named.values())))
        try:
            state = self._made[call]
        except (KeyError, TypeError):
            state = self._made[call] = self._state_from(values, named)
        vars(self).update(state)

    @classmethod
    def _state_from(cls, values: tuple[object, ...], named: dict[str, object]) -> dict[str, Any]:
        given = dict(zip(cls._columns, values, strict=False)) | named
        missing = [name for name in cls._columns if name not in given and not hasattr(cls, name)]
        if missing or len(values) > len(cls._columns):
            raise RulesError(f"A {cls.__name__} takes {', '.join(cls._columns)}.")
        columns = {name: getattr(cls, name, None) for name in cls._columns} | given
        for name, value in columns.items():
            if not isinstance(value, _COLUMN_TYPES):
                raise RulesError(f"A card's {name} must be text, a number, True, False or None.")
        columns["name"] = str(columns["name"])
        columns |= {name: kind(columns[name] or "") for name, kind in cls._notations.items()}
        face = _written(list(columns.values()))
        if any(getattr(cell, "waits", False) for cell in columns.values()):
            columns["_waits"] = True
        return columns | {"_face": face, "_printing": face, "_back": "", "_number": 0}

    def same_as(self, other: "Card") -> bool:
        """Whether the two are alike in every column that the rules read."""
        return face_of(self) == face_of(other)

    def __setattr__(self, name: str, value: object) -> None:
        try:
            state = self._states[name]
        except KeyError:
            raise RulesError(
                f"Cards cannot change, so {name!r} cannot be set on {self.name}. To give each "
                f"copy a value of its own, declare `{name} = state(...)` in the card's class."
            ) from None
        state.assign(self, value)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def _copy(self, back: str, number: int) -> Self:
        """The same object in every game, so that snapshots and answers can share cards."""
        key = (self._printing, back, number)
        copy: Self | None = self._copies.get(key)
        if copy is None:
            copy = self._copies[key] = object.__new__(type(self))
            vars(copy).update(vars(self), _back=back, _number=number)
        return copy

    def _copied(self, copier: Copier) -> Any:
        return copier.relabel.get(self, self)

    def _keyed(self, card_key: OfCard) -> Hashable:
        return card_key(self) if card_key else self

    def _seen(self, viewer: Viewer) -> Any:
        return viewer.card(self)

    def _as_json(self, card_json: OfCard) -> Any:
        return card_json(self) if card_json else {"card": self.name, "copy": self._number}

    def _for_widget(self, card_data: OfCard) -> Any:
        return (card_data or columns_of)(self)

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        seats = seats_knowing(self)
        return self if seats == EVERYONE else Secret(self, seats, Hidden(back_of(self)))

    def _reference(self) -> tuple[Any, ...]:
        return (vars(self),)

    @classmethod
    def _referred_to(cls, home: Home, *reference: Any) -> Any:
        vars(face := object.__new__(cls)).update(reference[0])
        return face._copy(reference[0]["_back"], face._number)


class Secret(NamedTuple):
    """In the log, what only the seats in a mask may read: a card, its column, a private answer."""

    value: Any
    seats: int
    cover: Any


class Hidden(Fixture):
    """Stands in for a card that the reader cannot know. Only its back shows."""

    __slots__ = ("back",)

    def __init__(self, back: str) -> None:
        self.back = back

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"This seat cannot see that card, so its {name!r} is secret.")

    def __repr__(self) -> str:
        return "a card"

    @property
    def _back(self) -> str:
        return self.back

    def __reduce__(self) -> tuple[Any, ...]:
        return Hidden, (self.back,)

    def _keyed(self, card_key: OfCard) -> Hashable:
        return (self.back,)

    def _as_json(self, card_json: OfCard) -> Any:
        return {"back": self.back}

    def _for_widget(self, card_data: OfCard) -> Any:
        return card_data(self) if card_data else self._as_json(None)


def face_of(card: Any) -> str:
    """Equal for cards that the rules cannot tell apart, and only for them."""
    face: str = card._face
    return face


def printing_of(card: Any) -> str:
    """Equal for cards that look alike too. Two of one face may differ in their text or picture."""
    printing: str = card._printing
    return printing


def reprint(card: Card, printing: str) -> None:
    """Only for a card that has just been made."""
    vars(card)["_printing"] = printing


def back_of(card: Any) -> str:
    """The deck that a card belongs to, which shows even when it is face down."""
    back: str = card._back
    return back


def number_of(card: Any) -> int:
    """Which of the game's cards of this name it is. Never shown to a seat."""
    number: int = card._number
    return number


def identity(card: Any) -> tuple[str, int]:
    """Sorts cards without regard to where they lie."""
    return card._face, card._number


def columns_of(card: Card) -> dict[str, Any]:
    return {name: value for name, value in vars(card).items() if not name.startswith("_")}


def numbers_of(card: Card) -> dict[str, float]:
    """Its columns of numbers, and those in its prices and effects, as `action.gain_ore`."""
    numbers: dict[str, float] = {}
    for column, cell in columns_of(card).items():
        if isinstance(cell, Notation):
            numbers |= {f"{column}.{name}": number for name, number in cell.numbers.items()}
        elif type(cell) in (int, float):
            numbers[column] = cell
    return numbers


class Minted(dict[str, int]):
    """How many cards of each name a game holds. It is replaced, never changed."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]


NONE_MINTED = Minted()


def mint(faces: Sequence[Any], copies: int, back: str, before: Minted) -> tuple[list[Any], Minted]:
    if sum(before.values()) + len(faces) * copies > CARD_LIMIT:
        raise RulesError(f"A game can hold at most {CARD_LIMIT:,} cards.")
    cards, counts = [], Minted(before)
    for face in faces if copies == 1 else [face for face in faces for _ in range(copies)]:
        if not isinstance(face, Card):
            raise RulesError(f"A zone holds cards, not {face!r}. Try Card({str(face)!r}).")
        if face._number:
            raise RulesError(f"{face} is already in the game: `move` it from its zone.")
        number = counts[face.name] = counts.get(face.name, 0) + 1
        cards.append(face._copies.get((face._printing, back, number)) or face._copy(back, number))
    return cards, counts


# Most games begin by adding the same decks every time.
mint_deck = lru_cache(maxsize=256)(mint)
