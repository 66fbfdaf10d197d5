"""Telling a position that is lost for good from a game that is only slow."""

from collections import defaultdict

from kibitz.engine.base.chance import PROBES, stream
from kibitz.engine.base.errors import Pause
from kibitz.engine.base.wording import count
from kibitz.engine.decisions.directors import RandomDirector
from kibitz.engine.replay.game_tree import StepTree, TooWide
from kibitz.engine.rules.match import Match
from kibitz.engine.state.observers import EachStep
from kibitz.engine.state.outcomes import STALLED
from kibitz.engine.state.snapshots import Snapshot, position_key, restore, take_snapshot

NO_OPTIONS, EXHAUSTED, CONTINUED = "no options", "exhaustive search", "continuations"
CONTINUATIONS = 5
CONTINUATION_TURNS = 300
MOST_BRANCHES = 300


def diagnose(match: Match, seed: int) -> str | None:
    """How a capped match was shown to be a dead end, or None if it can still end or score."""
    if match.turns < match.turn_cap or match.decisions >= match.decision_cap:
        return None  # It was stopped inside a step, where no snapshot can be taken.
    try:
        start = take_snapshot(match)
        if _continues(match, start, seed):
            return None
        return _search(match, start)
    except Exception:
        return None  # Whatever crashes beyond the cap has at least not stood still.


def _standing(match: Match) -> tuple[list[int], list[float]]:
    return match.scores, match.objectives


def _continues(match: Match, start: Snapshot, seed: int) -> bool:
    random = stream(seed, PROBES)
    world = Match(match.setup, RandomDirector(random, random))
    scores = _standing(match)

    def stop_at_a_score() -> None:
        if _standing(world) != scores:
            raise Pause

    world.observe(EachStep(stop_at_a_score))
    world.limit(
        match.turns + CONTINUATION_TURNS, match.decisions + match.steps + match.decision_cap
    )
    for _ in range(CONTINUATIONS):
        restore(world, start)
        try:
            outcome = world.run()
        except Pause:
            return True
        if outcome is None or outcome.ending != STALLED or _standing(world) != scores:
            return True
    return False


def _search(match: Match, start: Snapshot) -> str | None:
    walk = StepTree(match.setup)
    world, frontier, seen, branches = walk.match, [start], set(), 0
    try:
        while frontier:
            for _ in walk.branches(frontier.pop()):
                if world.outcome is not None or _standing(world) != _standing(match):
                    return None
                if (branches := branches + 1) > MOST_BRANCHES:
                    return CONTINUED
                if (position := position_key(world)) not in seen:
                    seen.add(position)
                    frontier.append(take_snapshot(world))
    except TooWide:
        return CONTINUED
    return EXHAUSTED


def describe(match: Match) -> list[str]:
    """Plain facts about a position. Those that all dead ends share point to their cause."""
    sizes: defaultdict[tuple[str, bool], set[int]] = defaultdict(set)
    for zone in match.zones:
        if not zone._is_backstage:
            sizes[zone.name, zone.owner is not None].add(len(zone))
    facts = [
        f"{'every' if owned else 'the'} {name} {_holds(*counts)}"
        for (name, owned), counts in sizes.items()
        if len(counts) == 1
    ]
    return facts + [f"no {supply.name} are left" for supply in match.supplies if not supply]


def _holds(size: int) -> str:
    return f"holds {count(size, 'card')}" if size else "is empty"
