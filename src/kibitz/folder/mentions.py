"""The names and texts in a game's rules, which tell what it may do before it has done it."""

import ast
from pathlib import Path
from typing import NamedTuple

from kibitz.engine.effects.vocabulary import POINTS
from kibitz.folder.loading import GameFolder


class Mentions(NamedTuple):
    attributes: set[str]
    texts: set[str]
    names: set[str]


def tree_of(folder: GameFolder, module: str) -> ast.Module:
    return ast.parse(Path(str(folder.modules[module].__file__)).read_bytes())


def mentions_in(folder: GameFolder) -> Mentions:
    nodes = [node for name in folder.rule_modules for node in ast.walk(tree_of(folder, name))]
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    cells = [getattr(card, column) for card in set(folder.cards) for column in card._notations]
    said = {word for cell in cells for trait in cell.traits for word in trait.split()}
    return Mentions(
        {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        | ({"score"} if said.intersection(POINTS) else set()),
        {value for value in constants if isinstance(value, str)},
        {node.id for node in nodes if isinstance(node, ast.Name)},
    )
