"""What a game's code does with its cards, which settles how a doubtful column is read."""

import ast
from contextlib import suppress
from functools import cached_property
from pathlib import Path


class CardUsage:
    """The code is only read when a sheet raises a doubt."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def reads(self, column: str) -> bool:
        """As in `card.count`, and not `hand.count(card)`."""
        return column in self._attributes

    def quotes(self, text: str) -> bool:
        """As in `card.cost == "X"`."""
        return text in self._texts

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        nodes: list[ast.AST] = []
        for file in self._folder.glob("*.py"):
            if not file.name.startswith("test_"):
                with suppress(OSError, SyntaxError, ValueError):  # Loading it will say why.
                    nodes += ast.walk(ast.parse(file.read_bytes()))
        return nodes

    @cached_property
    def _attributes(self) -> set[str]:
        called = {node.func for node in self._nodes if isinstance(node, ast.Call)}
        return {
            node.attr
            for node in self._nodes
            if isinstance(node, ast.Attribute)
            and node not in called
            and not (isinstance(node.value, ast.Name) and node.value.id == "self")
        }

    @cached_property
    def _texts(self) -> set[str]:
        values = (node.value for node in self._nodes if isinstance(node, ast.Constant))
        return {value for value in values if isinstance(value, str)}
