"""Every card that setup made is always in exactly one of the game's zones."""

from collections import Counter

from kibitz.engine.components.walker import everything_in
from kibitz.engine.components.zones import Zone
from kibitz.engine.rules.match import Match
from kibitz.engine.state.faults import Fault, Place
from kibitz.lab.checks.cases import Case
from kibitz.lab.checks.tracing import first_change


class Audit:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.at_setup: dict[str, int] = {}

    def problem(self) -> str | None:
        match = self.match
        if not match.turns:
            self.at_setup = match.minted.copy()
        for name, number in match.minted.items():
            if 0 < self.at_setup.get(name, 0) < number:
                return (
                    f"Another {name} is made during play, so the deck grows. Use `add` in setup, "
                    "with a spare zone if need be, and `move_all` to gather cards for a new round."
                )
        attributes = [
            value for holder in (match.game, *match.players) for value in vars(holder).values()
        ]
        held = [zone for zone in everything_in(attributes) if isinstance(zone, Zone)]
        lying = Counter(card.name for zone in held for card in zone)
        for name, number in match.minted.items():
            if lying[name] != number:
                return (
                    f"Cards are {'lost' if lying[name] < number else 'doubled'}: the game has "
                    f"{number} of {name}, but its zones hold {lying[name]}. Never assign to a "
                    "zone; empty it with move_all(to=...)."
                )
        return None


def check(case: Case) -> Fault | None:
    match = case.match()
    audit, steps = Audit(match), 0
    while match.outcome is None:
        match.step()
        if problem := audit.problem():
            return case.fault(problem, _blame(case, steps))
        steps += 1
    return None


def _blame(case: Case, good_steps: int) -> Place | None:
    match = case.match()
    audit = Audit(match)
    for _ in range(good_steps):
        match.step()
        audit.problem()
    return first_change(match.step, audit.problem)
