"""A game's hints for the table, written in its look.py. None of them changes the rules."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args

from kibitz.engine.base.errors import RulesError
from kibitz.kit.pictures import Face, Map, Part, Piece, Token, insist

T = TypeVar("T")
Style = Literal["fan", "pile", "row"]

QUESTIONS = (
    "Did you enjoy it?",
    "How did you and the other players affect each other?",
    "How long before you knew how to play?",
    "Which moment annoyed you most?",
    "Which moment did you like best?",
    "Did you want to do something that the rules would not allow?",
    "You may change, add or remove one thing. What is it?",
    "Would you play again? Say why, or why not.",
    "How did the beginning, the middle and the end each feel?",
    "Where did you work together, and where against each other?",
    "What is the game about, and which of its rules stood out?",
    "Sum it up for a friend, in three sentences or a haiku.",
)


@dataclass(frozen=True, kw_only=True)
class Look:
    """Every hint is optional. Functions get the game as a persona does, with secrets hidden."""

    icon: str = ""
    felt: str = ""
    bot: str = ""
    shuffle_seats: bool = False
    reconstruction: bool = False
    score: str = "points"
    hide: Sequence[str] | Callable[[Any], Iterable[str]] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    meters: Mapping[str, int | str] = field(default_factory=dict)
    zones: Mapping[str, Style] = field(default_factory=dict)
    middle: Sequence[str] | None = None
    tokens: Mapping[str, Token] = field(default_factory=dict)
    seats: Sequence[Token] = ()
    clicks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    verbs: Mapping[str, str] = field(default_factory=dict)
    face: Callable[[Any], Face | None] | None = None
    order: Callable[[Any], Any] | None = None
    maps: Mapping[str, Callable[[Any], Map]] = field(default_factory=dict)
    pieces: Mapping[str, Callable[[Any], Iterable[Piece]]] = field(default_factory=dict)
    spaces: Callable[[Any, Any], Iterable[Hashable]] | None = None
    face_to_face: bool = False
    countdown: int = 0
    notes: Callable[[Any, Any], Iterable[str]] | None = None
    parts: Callable[[Any], Iterable[Part]] | None = None
    card_size: str = "poker"
    feedback: Sequence[str] = QUESTIONS

    def __post_init__(self) -> None:
        for hint, (is_right, wanted) in _FORMS.items():
            if not is_right(getattr(self, hint)):
                raise RulesError(f"A look's `{hint}` takes {wanted}.")
        for style in self.zones.values():
            insist("zone style", style, get_args(Style))

    # The table, the press and `check` all call a look's functions by way of these.

    def _hidden_in(self, game: Any) -> Sequence[str]:
        return _listed(self.hide, str, "names", game) if callable(self.hide) else self.hide

    def _map_of(self, name: str, game: Any) -> Map:
        drawn = self.maps[name](game)
        if not isinstance(drawn, Map):
            raise misuse(self.maps[name], f"must return a Map, but gave {drawn!r:.60}.")
        spaces = {tile.space for tile in drawn.tiles}
        for space in (space for link in drawn.links for space in link if space not in spaces):
            raise misuse(self.maps[name], f"has a link to {space!r}, but no tile with that space.")
        return drawn

    def _pieces_on(self, name: str, game: Any) -> list[Piece]:
        return _listed(self.pieces[name], Piece, "pieces", game)

    def _notes_on(self, game: Any, player: Any) -> list[str]:
        return _listed(self.notes, str, "texts", game, player) if self.notes else []

    def _spaces_for(self, game: Any, option: Any) -> list[Any]:
        return _listed(self.spaces, object, "spaces", game, option) if self.spaces else []

    def _parts_in(self, game: Any) -> list[Part]:
        return _listed(self.parts, Part, "parts", game) if self.parts else []


def misuse(function: Callable[..., object], complaint: str) -> RulesError:
    """An error that is laid at the first line of one of the look's functions."""
    function = inspect.unwrap(function)
    code = getattr(function, "__code__", None)
    name = getattr(function, "__name__", "<lambda>")
    subject = "This function" if name == "<lambda>" else f"`{name}`"
    return RulesError(f"{subject} {complaint}", code and (code.co_filename, code.co_firstlineno))


def _listed(function: Callable[..., object], kind: type[T], what: str, *given: Any) -> list[T]:
    result = function(*given)
    if isinstance(result, Iterable) and not isinstance(result, str):
        result = list(result)
        if all(isinstance(part, kind) for part in result):
            return result
    raise misuse(function, f"must return a list of {what}, but gave {result!r:.60}.")


_Test = Callable[[object], bool]


def _is(*kinds: type) -> _Test:
    return lambda value: isinstance(value, kinds)


def _list_of(test: _Test) -> _Test:
    return lambda value: isinstance(value, list | tuple | set) and all(map(test, value))


def _dict_of(test: _Test) -> _Test:
    return lambda value: (
        isinstance(value, Mapping) and all(map(_is(str), value)) and all(map(test, value.values()))
    )


_NAMES = _list_of(_is(str))
_FORMS: dict[str, tuple[_Test, str]] = {
    **dict.fromkeys(("icon", "felt", "bot", "score", "card_size"), (_is(str), "text, in quotes")),
    **dict.fromkeys(("labels", "verbs", "zones"), (_dict_of(_is(str)), "a dict of texts")),
    **dict.fromkeys(("maps", "pieces"), (_dict_of(callable), 'functions, as {"board": draw}')),
    **dict.fromkeys(
        ("face", "order", "notes", "spaces", "parts"),
        (lambda value: value is None or callable(value), "a function's name, with no brackets"),
    ),
    "hide": (lambda value: callable(value) or _NAMES(value), 'a list of names, as ["deck"]'),
    "middle": (lambda value: value is None or _NAMES(value), 'a list of zones, as ["played"]'),
    "meters": (_dict_of(_is(int, float, str)), 'the top of each meter, as {"health": 10}'),
    "tokens": (_dict_of(_is(Token)), 'a Token for each word, as {"gold": Token("🪙")}'),
    "seats": (_list_of(_is(Token)), "a list with a Token for each seat"),
    "clicks": (_dict_of(_NAMES), 'a list of zones for each word, as {"buy": ["market"]}'),
    "countdown": (lambda value: type(value) is int and 0 <= value <= 60, "seconds, up to 60"),
    "feedback": (_NAMES, "a list of questions"),
}
