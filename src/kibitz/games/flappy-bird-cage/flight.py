"""One tick of flight, in pixels up from the floor. flight.js is the same, for the browser."""

from collections.abc import Mapping
from typing import NamedTuple

HEIGHT = 600
BIRD = 12  # From its middle to each side.
SPEED = 2
FLAP, GRAVITY_TICKS, FASTEST_FALL = 6, 3, 5
LONGEST_GLIDE = (FLAP + FASTEST_FALL) * GRAVITY_TICKS

FIRST_PIPE, PIPE_WIDTH = 300, 64
GAP_HEIGHTS = (370, 470, 80, 300, 180, 420)
FAIR_GAPS = 2  # The next lies too low to fall to in time.

LOW_MOUTH, HIGH_MOUTH = 150, 490
LOOPS_TO_REST = 3


class Bird(NamedTuple):
    """`glide` is the ticks since its last flap, and `idle` the loops since then."""

    x: int = 0
    y: int = 350
    glide: int = FLAP * GRAVITY_TICKS
    score: int = 0
    idle: int = 0
    over: bool = False

    @property
    def is_out(self) -> bool:
        return self.y >= HEIGHT + BIRD


def fly(bird: Bird, flaps: bool) -> tuple[int, int, int]:
    """A flap throws the bird upward. It then slows, and falls ever faster, up to a limit."""
    glide = 0 if flaps else min(bird.glide + 1, LONGEST_GLIDE)
    return bird.x + SPEED, bird.y + FLAP - glide // GRAVITY_TICKS, glide


def gap_height(pipe: int) -> int:
    return GAP_HEIGHTS[pipe % len(GAP_HEIGHTS)]


class Cage(NamedTuple):
    gap: int
    spacing: int

    def tick(self, bird: Bird, pressed: Mapping[str, object]) -> Bird:
        """The score says which pipe is next. The roof is open only on the way to the unfair gap."""
        x, y, glide = fly(bird, "flap" in pressed)
        pipe = FIRST_PIPE + bird.score * self.spacing
        has_passed = x - BIRD >= pipe + PIPE_WIDTH
        is_in_a_gap = x + BIRD > pipe and not has_passed
        hits_a_pipe = is_in_a_gap and abs(y - gap_height(bird.score)) > self.gap // 2 - BIRD
        has_a_roof = bird.score != FAIR_GAPS or is_in_a_gap
        if has_a_roof:
            y = min(y, HEIGHT - BIRD)
        over = hits_a_pipe or y <= BIRD or y >= HEIGHT + BIRD
        return Bird(x, y, glide, bird.score + has_passed, over=over)


def loop(bird: Bird, pressed: Mapping[str, object]) -> Bird:
    """A bird that sinks into the lower pipe drops out of the upper one."""
    x, y, glide = fly(bird, "flap" in pressed)
    idle = 0 if "flap" in pressed else bird.idle
    if y > LOW_MOUTH - BIRD:
        return Bird(x, min(y, HIGH_MOUTH + BIRD), glide, bird.score, idle)
    idle += 1
    return Bird(x, HIGH_MOUTH + BIRD, glide, bird.score + 1, idle, over=idle == LOOPS_TO_REST)
