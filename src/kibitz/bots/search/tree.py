"""The tree of a search: what each pick has been worth to the seat that made it."""

from collections.abc import Hashable, Sequence
from itertools import count
from math import inf, log, sqrt
from typing import Any

from kibitz.engine.base.chance import Stream
from kibitz.engine.components.values import face_key
from kibitz.engine.components.walker import UNCHANGING
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import WAIT, Free, One, Picker, Picks, Shape

EXPLORATION = 1.4


class Edge:
    __slots__ = ("after", "mean", "offered", "seat", "total", "visits")

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.visits = self.offered = 0
        self.total = self.mean = 0.0
        self.after = Node()


class Node(dict[Hashable, Any]):
    """What follows each event, or each pick. It remembers how the last options matched up."""

    __slots__ = ("options", "tried", "untried")

    options: Sequence[Any] | None
    tried: list[tuple[int, Edge]]
    untried: list[tuple[int, Hashable]]

    def __init__(self) -> None:
        self.options = None

    def lay_out(self, options: Sequence[Any]) -> None:
        kinds = set(map(type, options))
        names = options if kinds <= UNCHANGING else map(face_key, options)
        self.tried, self.untried = [], []
        for name, position in dict(zip(names, count())).items():
            if (edge := self.get(name)) is None:
                self.untried.append((position, name))
            else:
                self.tried.append((position, edge))
        self.options = options if kinds <= UNCHANGING else None


class Tree:
    """`at` is where the present playout stands, or None once it has left the tree."""

    def __init__(self, random: Stream) -> None:
        self.random = random
        self.root = Node()
        self.at: Node | None = self.root
        self.path: list[Edge] = []
        self._seat = 0
        self._count = 0
        self._logs = [0.0, log(2)]  # log(n + 1), which is slow to work out, for each n so far
        self._sum = self._squares = 0.0
        self._reach = EXPLORATION

    def restart(self) -> None:
        self.at, self.path = self.root, []

    def observe(self, event: Hashable) -> None:
        if (node := self.at) is not None:
            self.at = node.get(event)
            if self.at is None:
                self.at = node[event] = Node()

    def answer(self, question: Question, shape: Shape[Any]) -> Picks:
        if not shape.options and isinstance(shape, Free):
            self.at = None  # No two such answers lead to the same place.
            return question.at_random(self.random)
        if type(shape) is One and not question.may_wait:
            return (self.pick_one(question.player.seat, question.prompt, shape.options),)
        self._seat = question.player.seat
        self.observe((self._seat, question.prompt))
        return _build(question, shape, self._pick)

    def pick_one(self, seat: int, prompt: str, options: Sequence[Any]) -> int:
        self._seat = seat
        self.observe((seat, prompt))
        return self._pick(options)

    def _pick(self, options: Sequence[Any]) -> int:
        node = self.at
        if node is None or len(options) == 1:
            return int(self.random() * len(options))
        if options != node.options:
            node.lay_out(options)
        if untried := node.untried:
            for _, edge in node.tried:
                edge.offered += 1
            best_position, name = untried.pop(int(self.random() * len(untried)))
            best = node[name] = Edge(self._seat)
            node.tried.append((best_position, best))
            node.tried.sort()
        else:
            reach, logs, best_bound = self._reach, self._logs, -inf
            for position, edge in node.tried:
                edge.offered = offered = edge.offered + 1
                if (bound := edge.mean + reach * sqrt(logs[offered] / edge.visits)) > best_bound:
                    best, best_position, best_bound = edge, position, bound
        self.at = best.after if best.visits else None
        self.path.append(best)
        return best_position

    def learn(self, values: Sequence[float], seat: int) -> None:
        """Credit the path. Exploration is scaled to the spread of `seat`'s values."""
        for edge in self.path:
            edge.visits += 1
            edge.total += values[edge.seat]
            edge.mean = edge.total / edge.visits
        self._count += 1
        self._logs.append(log(self._count + 2))
        self._sum += values[seat]
        self._squares += values[seat] * values[seat]
        mean = self._sum / self._count
        self._reach = EXPLORATION * sqrt(max(self._squares / self._count - mean * mean, 1e-9))

    def favourite(self, question: Question, shape: Shape[Any]) -> Picks:
        """The answer at the root that was tried most, pick by pick."""
        node: Node = self.root.get((question.player.seat, question.prompt), Node())

        def most_tried(options: Sequence[Any]) -> int:
            nonlocal node
            if len(options) == 1:
                return 0
            edges = [(node.get(face_key(option)), at) for at, option in enumerate(options)]
            tried = [(e.visits, e.total, self.random(), at, e.after) for e, at in edges if e]
            if not tried:
                node = Node()
                return int(self.random() * len(options))
            _, _, _, position, node = max(tried, key=lambda entry: entry[:3])
            return position

        return _build(question, shape, most_tried)


def _build(question: Question, shape: Shape[Any], pick: Picker) -> Picks:
    return WAIT if question.may_wait and pick(("act", "wait")) else shape.build(pick)
