"""The shape of an answer that a player writes or lays out."""

import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.engine.components.widget_json import parse, plain
from kibitz.engine.decisions.personas import Choice
from kibitz.engine.decisions.shapes import LONGEST_FREE_ANSWER, Free, Picks, Shape, compact

T = TypeVar("T")
Check = Callable[[T], str | None]
StandIn = Sequence[T] | Callable[[Choice], T]

USUAL_TEXT_LIMIT = 200


class Composing(Free[T]):
    __slots__ = ("check", "limit", "made_of", "stand_in")
    kind = "compose"

    def __init__(
        self, made_of: type[T], stand_in: StandIn[T], limit: int, check: Check[T] | None, data: Any
    ) -> None:
        super().__init__(data)
        self.made_of, self.stand_in, self.limit, self.check = made_of, stand_in, limit, check

    @property
    def is_text(self) -> bool:
        return self.made_of is str

    def limits(self) -> tuple[int, ...]:
        return (self.limit,)

    def read(self, data: Any) -> Picks:
        value = parse(data, self.made_of, "The answer")
        value = value.strip() if self.is_text else value
        text = compact(plain(value))
        if (size := len(value if self.is_text else text)) > self.limit:
            raise BadInput(f"That takes {size:,} characters, and the most is {self.limit:,}.")
        if self.is_text and not value:
            raise BadInput("Write something first.")
        if self.check and (complaint := self.check(value)):
            raise BadInput(str(complaint))
        return (text,)

    def value(self, picks: Picks) -> T:
        value: T = parse(json.loads(picks[0]), self.made_of, "The answer")
        return value

    def shown(self, value: T) -> object:
        return value if self.is_text else "a composition"

    def picks_of(self, answer: Any, random: Stream, speed: float) -> Picks:
        return self.read(plain(answer))

    def for_bot(self, random: Stream, speed: float) -> Picks:
        choice = Choice("", [], self.limits(), "", random, speed)
        made = self.stand_in(choice) if callable(self.stand_in) else choice.any_of(self.stand_in)
        try:
            return self.picks_of(made, random, speed)
        except BadInput as error:
            raise RulesError(f"The stand_in made an answer that is refused. {error}") from None


def compose(
    kind: type[T],
    *,
    stand_in: StandIn[T],
    limit: int | None = None,
    check: Check[T] | None = None,
    data: object = None,
) -> Shape[T]:
    """Ask for text (`str`), or for a record of this type that the game's widget builds.

    Bots answer from `stand_in`: a list, or a function of a `Choice`. `limit` counts characters.
    `check` returns None, or why an answer is refused. `data` is handed to the widget.
    """
    if limit is None:
        limit = USUAL_TEXT_LIMIT if kind is str else LONGEST_FREE_ANSWER
    if not 1 <= limit <= LONGEST_FREE_ANSWER:
        raise RulesError(f"A composition's limit is from 1 to {LONGEST_FREE_ANSWER:,} characters.")
    return Composing(kind, stand_in, limit, check, data)
