"""A table's own time, in the game's milliseconds. It runs only while someone is there."""

from collections.abc import Callable


class Stopwatch:
    def __init__(self, seconds: Callable[[], float], pace: float) -> None:
        self._seconds, self.pace = seconds, pace
        self._reading = 0.0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def now(self) -> int:
        run = 0 if self._since is None else self._seconds() - self._since
        return int(self._reading + 1000 * self.pace * run)

    def set(self, reading: int) -> None:
        self._reading = reading
        self._since = self._seconds() if self.running else None

    def run(self, running: bool) -> None:
        if running != self.running:
            self._reading = self.now
            self._since = self._seconds() if running else None

    def seconds_until(self, reading: float) -> float:
        return max(reading - self.now, 0) / 1000 / self.pace
