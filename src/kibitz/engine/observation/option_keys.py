"""Stable names for the options that a person is offered, so that a late click cannot misfire."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from kibitz.engine.decisions.questions import RACE, WINDOW, Question
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.match import Match


class OptionKeys:
    """An option keeps its key for as long as it stays on offer. Offered anew, it gets a new one.

    Each seat's keys count up on their own, so they tell nothing about another seat's options.
    """

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._current: dict[int, dict[Hashable, str]] = {}
        self._issued = Counter[int]()

    def of(self, seat: int) -> list[str]:
        """In the order of the options. A number has one key, for the question itself."""
        return list(self._current.get(seat, {}).values())

    def offered(self, seat: int) -> dict[Hashable, str]:
        """What `issue` takes as `kept`."""
        return dict(self._current.get(seat, {}))

    def retire(self, seat: int, used: Sequence[str]) -> None:
        current = self._current.get(seat, {})
        self._current[seat] = {option: name for option, name in current.items() if name not in used}

    def renew(self, match: Match, questions: Sequence[Question]) -> None:
        before, self._current = self._current, {}
        for question in questions:
            lasting = question.timing in (RACE, WINDOW)
            self.issue(match, question, before.get(question.player.seat, {}) if lasting else {})

    def issue(self, match: Match, question: Question, kept: Mapping[Hashable, str]) -> None:
        seat, copies = question.player.seat, Counter[Hashable]()
        seen = observation_of(match, seat)
        current = self._current[seat] = {}
        for option in question.shape.options or [question.shape.limits()]:
            copies[look := seen.key(option)] += 1
            name = (question.timing, question.prompt, look, copies[look])
            if name not in kept:
                self._issued[seat] += 1
            current[name] = kept.get(name, f"{self._prefix}{self._issued[seat]}")
