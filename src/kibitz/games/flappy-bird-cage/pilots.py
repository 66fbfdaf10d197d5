"""How bots fly."""

from flight import FAIR_GAPS, FASTEST_FALL, GRAVITY_TICKS, LONGEST_GLIDE, Bird, gap_height

from kibitz import Choice

Flap = dict[str, tuple[()]] | None

SAG = 22  # How far below the middle of a gap a bot lets the bird sink, at its fastest fall.
LOOP_HEIGHT, LOOP_LENGTH = 300, 150


def flap_if(wanted: bool) -> Flap:
    return {"flap": ()} if wanted else None


def aim_for_the_gap(bird: Bird, choice: Choice) -> Flap:
    """Flaps if two more ticks at this speed would take the bird too far below the gap's middle."""
    fall = FASTEST_FALL - (LONGEST_GLIDE - bird.glide) // GRAVITY_TICKS
    return flap_if(bird.y - 2 * fall < gap_height(bird.score) - SAG - 2 * FASTEST_FALL)


def think_again(bird: Bird, choice: Choice) -> Flap:
    """Flies the fair gaps, and then straight up."""
    return flap_if(True) if bird.score == FAIR_GAPS else aim_for_the_gap(bird, choice)


def flap_until_bored(bird: Bird, choice: Choice) -> Flap:
    return flap_if(bird.x < LOOP_LENGTH and bird.y < LOOP_HEIGHT)
