"""The shape of an answer that takes a steady hand: inputs to a small simulation, tick by tick."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.engine.components.widget_json import plain
from kibitz.engine.decisions.personas import Choice
from kibitz.engine.decisions.reactions import Dexterity
from kibitz.engine.decisions.shapes import LONGEST_FREE_ANSWER, Free, Picks, Shape, compact

S = TypeVar("S")
Pressed = Mapping[str, Sequence[int]]
Controls = Mapping[str, Sequence[range]]
Pilot = Callable[[S, Choice], Pressed | None]
Input = tuple[Any, ...]  # A tick, a control, and that control's numbers.

TICKS_A_SECOND = 60
MOST_TICKS = 10 * 60 * TICKS_A_SECOND


class Attempt(NamedTuple, Generic[S]):
    """How an attempt went: its last state, its length, and each input as (tick, control, ...)."""

    end: S
    ticks: int
    inputs: tuple[Input, ...]


class Attempting(Free[Attempt[S]]):
    __slots__ = ("_flown", "controls", "pilot", "start", "tick", "ticks")
    kind = "attempt"

    def __init__(
        self,
        start: S,
        tick: Callable[[S, Pressed], S],
        controls: Controls,
        pilot: Pilot[S],
        ticks: int,
        data: object,
    ) -> None:
        super().__init__(data)
        self.start, self.tick, self.controls = start, tick, controls
        self.pilot, self.ticks = pilot, ticks
        self._flown: dict[str, Attempt[S]] = {}

    def limits(self) -> tuple[int, ...]:
        return (self.ticks,)

    def for_widget(self) -> dict[str, Any]:
        controls = {name: [[s[0], s[-1]] for s in spans] for name, spans in self.controls.items()}
        return {"data": self.data, "start": self.start, "controls": controls}

    def read(self, data: Any) -> Picks:
        schedule = self._schedule(data)
        flown = self._run(lambda _, tick: schedule.get(tick, {}))
        if len(flown.inputs) < len(data):
            raise BadInput("An input comes after the attempt was over.")
        return self._keep(flown)

    def allows(self, picks: Picks) -> bool:
        return (bool(picks) and picks == tuple(self._flown)) or super().allows(picks)

    def received(self, sent: Any) -> Picks:
        """A widget also says how it saw the attempt end. The rules must see the same."""
        if type(sent) is not dict or set(sent) != {"inputs", "end"}:
            raise BadInput("An attempt must have just these parts: inputs, end.")
        picks = self.read(sent["inputs"])
        if plain(self.value(picks).end) != sent["end"]:
            raise BadInput("By the rules, those inputs do not give that result. Try again.")
        return picks

    def value(self, picks: Picks) -> Attempt[S]:
        if picks[0] not in self._flown:
            self.read(json.loads(picks[0]))
        return self._flown[picks[0]]

    def shown(self, value: Attempt[S]) -> object:
        return "an attempt"

    def milliseconds(self, value: Attempt[S]) -> int:
        return value.ticks * 1000 // TICKS_A_SECOND

    def picks_of(self, answer: Any, random: Stream, speed: float) -> Picks:
        return self._fly(answer, random, speed) if callable(answer) else self.read(plain(answer))

    def for_bot(self, random: Stream, speed: float) -> Picks:
        return self._fly(self.pilot, random, speed)

    def _fly(self, pilot: Pilot[S], random: Stream, speed: float) -> Picks:
        choice, hand = Choice("", [], self.limits(), "", random, speed), Dexterity(random, speed)
        meant: Pressed | None = None
        lands = free = 0

        def inputs(state: S, tick: int) -> Pressed:
            nonlocal meant, lands, free
            if not meant and tick >= free and (meant := pilot(state, choice)):
                is_aimed = any(self.controls.get(name) for name in meant)
                lands = tick + round(hand.lateness(is_aimed) * TICKS_A_SECOND / 1000)
                free = lands + max(round(hand.recovery() * TICKS_A_SECOND / 1000), 1)
            if not meant or tick < lands:
                return {}
            pressed, meant = meant, None
            return {name: self._aimed(name, pressed[name], hand) for name in pressed}

        try:
            return self._keep(self._run(inputs))
        except BadInput as error:
            raise RulesError(f"The pilot made an attempt that is refused. {error}") from None

    def _aimed(self, name: str, numbers: Sequence[int], hand: Dexterity) -> tuple[int, ...]:
        spans = self._spans(name, numbers)
        return tuple(hand.aim(number, span) for number, span in zip(numbers, spans, strict=True))

    def _spans(self, name: Any, numbers: Sequence[Any]) -> Sequence[range]:
        if type(name) is not str or name not in self.controls:
            raise BadInput(f"The controls are {', '.join(self.controls)}.")
        if len(numbers) != len(spans := self.controls[name]):
            raise BadInput(f"The control {name} takes {len(spans)} numbers.")
        return spans

    def _schedule(self, data: Any) -> dict[int, dict[str, tuple[int, ...]]]:
        if type(data) is not list or not all(type(e) is list and len(e) > 1 for e in data):
            raise BadInput("An attempt is a list of inputs, each a tick and a control.")
        schedule: dict[int, dict[str, tuple[int, ...]]] = {}
        for tick, name, *numbers in data:
            spans = self._spans(name, numbers)
            if not all(type(number) is int for number in (tick, *numbers)):
                raise BadInput("An input's numbers must be whole.")
            if any(number not in span for number, span in zip(numbers, spans, strict=True)):
                raise BadInput(f"An input to {name} is out of range.")
            if name in schedule.setdefault(tick, {}):
                raise BadInput(f"The control {name} is used twice in one tick.")
            schedule[tick][name] = tuple(numbers)
        return schedule

    def _run(self, inputs: Callable[[S, int], Pressed]) -> Attempt[S]:
        state: Any = self.start
        used: list[Input] = []
        tick = 0
        while tick < self.ticks and not state.over:
            if pressed := inputs(state, tick):
                pressed = {name: pressed[name] for name in sorted(pressed)}
                used += [(tick, name, *numbers) for name, numbers in pressed.items()]
            state = self.tick(state, pressed)
            tick += 1
        if _has_fraction(plain(state)):
            raise RulesError("A tick must keep to whole numbers, or browsers may differ. Use //.")
        return Attempt(state, tick, tuple(used))

    def _keep(self, flown: Attempt[S]) -> Picks:
        text = compact(flown.inputs)
        if len(text) > LONGEST_FREE_ANSWER:
            raise BadInput(f"The inputs take over {LONGEST_FREE_ANSWER:,} characters.")
        self._flown = {text: flown}
        return (text,)


def _has_fraction(data: Any) -> bool:
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return isinstance(data, float) or any(map(_has_fraction, parts))


def attempt(
    start: S,
    tick: Callable[[S, Pressed], S],
    *,
    controls: Controls,
    pilot: Pilot[S],
    ticks: int,
    data: object = None,
) -> Shape[Attempt[S]]:
    """Ask for a feat of dexterity, which the game's widget runs at 60 ticks a second.

    `start` is a NamedTuple with a field `over`, and `tick(state, pressed)` gives the next one.
    It ends when `over` is true, or after `ticks`. `controls` gives the ranges of each control's
    numbers. `pilot(state, choice)` says what a bot means to press. `data` goes to the widget.
    """
    if not (isinstance(start, tuple) and hasattr(start, "over")):
        raise RulesError("An attempt starts from a NamedTuple that has a field `over`.")
    if type(ticks) is not int or not 1 <= ticks <= MOST_TICKS:
        raise RulesError(f"An attempt lasts from 1 to {MOST_TICKS:,} ticks, not {ticks!r}.")
    return Attempting(start, tick, controls, pilot, ticks, data)
