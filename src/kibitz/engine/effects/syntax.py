"""An effect as a tree. It says how the parts are joined, and not yet what their words mean."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

ARTICLES = ("a", "an")
HAVING = ("have", "has")


class Word(NamedTuple):
    """`text` is in small letters. `start` and `end` place it in the cell."""

    text: str
    typed: str
    number: int | None
    start: int
    end: int

    @property
    def is_signed(self) -> bool:
        return self.number is not None and not self.text[0].isdigit()


Words = tuple[Word, ...]


def as_typed(words: Words) -> str:
    return " ".join(word.typed for word in words)


@dataclass(frozen=True)
class Phrase:
    """The first words are `implied` where they carry over, as in "gain 2 ore and 1 coin"."""

    words: Words
    implied: int = 0

    @property
    def is_lasting(self) -> bool:
        """As are "your mines have +1 yield" and "your forges cost 1 less"."""
        *_, verb, amount, last = *[self.words[0]] * 2, *self.words
        if amount.number is None or len(self.words) < 4:
            return False
        return verb.text in HAVING or (
            verb.text in ("cost", "costs") and last.text in ("less", "more")
        )


@dataclass(frozen=True)
class Steps:
    """One after another. `joint` is "and", or "then" for parts that a semicolon divides."""

    parts: tuple["Node", ...]
    joint: str


@dataclass(frozen=True)
class Choice:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class May:
    body: "Node"


@dataclass(frozen=True)
class Paid:
    cost: "Node"
    body: "Node"


@dataclass(frozen=True)
class If:
    condition: Phrase
    body: "Node"
    otherwise: "Node | None"


@dataclass(frozen=True)
class ForEach:
    body: "Node"
    count: Phrase


@dataclass(frozen=True)
class ByOthers:
    """Done by `who`, such as each rival. It is `spelt_out` where a colon follows them."""

    who: Phrase
    body: "Node"
    spelt_out: bool


@dataclass(frozen=True)
class When:
    """`keyword` is "when", "whenever" or "at", or empty where the column implies it."""

    keyword: str
    event: Phrase
    body: "Node"


Node = Phrase | Steps | Choice | May | Paid | If | ForEach | ByOthers | When


def parts_of(node: Node) -> list[Node]:
    """In the order in which they were typed."""
    if isinstance(node, Steps | Choice):
        return [*node.parts]
    return [part for part in vars(node).values() if isinstance(part, Node)]


def nodes_in(node: Node) -> Iterator[Node]:
    yield node
    for part in parts_of(node):
        yield from nodes_in(part)


def depth_of(node: Node) -> int:
    """A plain list of steps is no deeper than its steps."""
    deepest = max(map(depth_of, parts_of(node)), default=0)
    return deepest if isinstance(node, Phrase | Steps) else deepest + 1


def is_lasting(node: Node) -> bool:
    if isinstance(node, If | ForEach):
        return is_lasting(node.body)
    return (
        is_lasting(node.parts[0])
        if isinstance(node, Steps)
        else isinstance(node, Phrase) and node.is_lasting
    )
