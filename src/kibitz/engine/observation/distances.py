"""How many steps a space is from each thing on a map that a player might be making for."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

from kibitz.engine.observation.maps import Key, Lookups, Terrain

FAR = 24
MOST_LANDMARKS, MOST_OF_A_KIND = 8, 8  # What is commoner than that is near to everywhere.
MOST_REMEMBERED = 100_000

Links = Mapping[Hashable, Sequence[Hashable]]
Landmark = tuple[Hashable, list[Hashable]]


def landmarks(
    terrain: Terrain, lookups: Lookups, words: Iterable[tuple[str, str]], key: Key
) -> list[Landmark]:
    """Where each rare kind of piece is, and the spaces that attributes hold, such as `words`."""
    board, found = terrain.board, defaultdict[Hashable, list[Hashable]](list)
    kind = type(next(iter(board)))
    for label, holder in lookups.get(kind, ()):
        found[label.words] += [each for each in holder if type(each) is kind and each in board]
    for name, word in words:
        found[name] += [word] if word in board else []
    for space, piece in board._each_standing():
        found[key(terrain.kind_of(piece))].append(space)
    for space, piece in terrain.kinds.items():
        found[key(piece)].append(space)
    return [each for each in found.items() if 0 < len(each[1]) <= MOST_OF_A_KIND][:MOST_LANDMARKS]


class Distances:
    """Along a board's links, whatever stands in the way."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, Hashable], tuple[Links, dict[Hashable, int]]] = {}
        self._size = 0

    def to_nearest(self, links: Links, start: Hashable, goals: list[Hashable]) -> int:
        if (known := self._known.get((id(links), start))) is None:
            if self._size > MOST_REMEMBERED:
                self._known, self._size = {}, 0
            # Holding the links keeps their id from being used again.
            known = self._known[id(links), start] = links, _steps_from(links, start)
            self._size += len(known[1])
        steps = known[1]
        return min([steps.get(goal, FAR) for goal in goals])


def _steps_from(links: Links, start: Hashable) -> dict[Hashable, int]:
    steps, edge = {start: 0}, [start]
    for space in edge:
        for near in links.get(space, ()) if steps[space] < FAR else ():
            if near not in steps:
                steps[near] = steps[space] + 1
                edge.append(near)
    return steps
