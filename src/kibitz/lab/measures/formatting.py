"""Figures as words."""

import re
from collections.abc import Sequence
from decimal import Decimal

from kibitz.engine.base.wording import count
from kibitz.lab.measures.milestones import REACHED, milestone_of
from kibitz.lab.stats.estimates import Estimate


def percent(share: float) -> str:
    """Never rounded to 0% or 100% unless it is just that."""
    for digits in range(0 if 0.1 <= abs(share) <= 0.99 or share in (-1, 0, 1) else 1, 6):
        text = f"{share * 100:.{digits}f}"
        if share in (-1, 0, 1) or abs(float(text)) not in (0, 100):
            return f"{text}%"
    return f"{share:.6%}"


def figure(value: float) -> str:
    if abs(value) >= 1e15:
        return f"{Decimal(value):.2e}" if isinstance(value, int) else f"{value:.2e}"
    if abs(value) >= 100 or float(value).is_integer():
        return f"{value:,.0f}"
    return f"{value:.{1 if abs(value) >= 10 else 2 if abs(value) >= 0.01 else 4}f}"


def span(estimate: Estimate, as_percent: bool = True) -> str:
    if estimate.interval is None:
        return "too few games for an interval"
    return " to ".join(map(percent if as_percent else figure, estimate.interval))


def listing(parts: Sequence[str]) -> str:
    return " and ".join([", ".join(parts[:-1]), parts[-1]] if len(parts) > 1 else parts)


def games_in_100(lead: float) -> str:
    """A difference of two shares, to follow "wins". To say "points" would suggest the score."""
    if not (size := round(abs(lead) * 100)):
        return "no more games"
    return f"{count(size, 'fewer game' if lead < 0 else 'more game')} in 100"


def points(lead: float) -> str:
    return f"{games_in_100(lead)} than the others"


def signed_points(lead: float) -> str:
    return f"{round(100 * lead):+d}" if round(100 * lead) else "0"


def ranged_points(lead: Estimate) -> str:
    return f"{signed_points(lead.value)} ({' to '.join(map(signed_points, lead.interval or ()))})"


def prompt_text(prompt: str) -> str:
    return "“" + re.sub(r"\{[^}]*\}", "…", prompt) + "”"


def setting_text(name: str, value: object) -> str:
    return f"{name}={str(value).lower() if isinstance(value, bool) else value}"


def metric_label(name: str) -> str:
    labels = {
        "stall_rate": "Never end",
        "tie_rate": "Ties",
        "seat_gap": "Seat gap",
        "win_rate": "Won",
    }
    labels |= {"turns": "Turns", "minutes": "Minutes", "score": "Score"}
    if milestone := milestone_of(name):
        return f"{'Reach' if name.startswith(REACHED) else 'Turns to'} “{milestone}”"
    return f"Wins for a {name[5:]} seat" if name.startswith("wins:") else labels.get(name, name)
