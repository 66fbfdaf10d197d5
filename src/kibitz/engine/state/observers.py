"""Watching a match from outside, without changing it."""

from collections.abc import Callable


class Observer:
    """Give one to `Match.observe`. It may raise `Pause` before a step, to stop the match there."""

    def before_step(self) -> None:
        """The state is between two steps."""

    def before_pause(self, milliseconds: int) -> None:
        """The rules have called `pause`."""


class EachStep(Observer):
    def __init__(self, call: Callable[[], None]) -> None:
        self.before_step = call  # type: ignore[method-assign]
