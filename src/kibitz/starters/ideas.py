"""Dealing a design prompt."""

import tomllib
from typing import NamedTuple

from kibitz.engine.base.chance import CHANCE, check_seed, derive_seed, shuffle, stream
from kibitz.engine.base.package import ROOT

LISTS = ROOT / "starters/ideas.toml"


class Mechanic(NamedTuple):
    name: str
    about: str


class Idea(NamedTuple):
    mechanics: list[Mechanic]
    theme: str
    goal: str
    constraint: str


def deal_idea(seed: int) -> Idea:
    check_seed(seed)
    lists = tomllib.loads(LISTS.read_text(encoding="utf-8"))

    def deal(name: str, count: int = 1) -> list[str]:
        pile = list(lists[name])
        shuffle(pile, stream(derive_seed(seed, name), CHANCE))
        return pile[:count]

    mechanics = [Mechanic(name, lists["mechanics"][name]) for name in deal("mechanics", 2)]
    return Idea(mechanics, deal("themes")[0], deal("goals")[0], deal("constraints")[0])
