"""The statements of a game's rules, and which of them some games did not reach."""

import ast
from collections.abc import Iterator
from pathlib import Path

from kibitz.engine.state.faults import Place
from kibitz.folder.loading import GameFolder

# Only bots and the log call these, so that they are not called is no dead rule.
_NOT_RULES = ("objective", "team", "role", "__str__", "__repr__")


def unreached(folder: GameFolder, reached: set[Place]) -> list[Place]:
    return _outermost([first for first, span in _statements(folder) if not span & reached])


def _statements(folder: GameFolder) -> Iterator[tuple[tuple[Place, int], set[Place]]]:
    """Each statement in a function of the rules: where it starts and ends, and all its lines."""
    for name in folder.rule_modules:
        file = str(folder.path / f"{name}.py")
        for function in ast.walk(ast.parse(Path(file).read_bytes())):
            if not isinstance(function, ast.FunctionDef) or function.name in _NOT_RULES:
                continue
            if function.decorator_list:  # A property or a cached function may be for bots alone.
                continue
            for node in ast.walk(function):
                if isinstance(node, ast.stmt) and node is not function and _does_something(node):
                    last = node.end_lineno or node.lineno
                    span = {Place(file, line) for line in range(node.lineno, last + 1)}
                    yield (Place(file, node.lineno), last), span


def _does_something(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Constant)
    if isinstance(node, ast.AnnAssign):
        return node.value is not None
    return not isinstance(node, ast.Raise | ast.Pass | ast.Nonlocal)


def _outermost(statements: list[tuple[Place, int]]) -> list[Place]:
    """The first line of each run of dead statements."""
    firsts: list[Place] = []
    reach = Place("", 0)
    for place, last in sorted(statements):
        if place.file != reach.file or place.line > reach.line + 1:
            firsts.append(place)
            reach = place
        reach = Place(place.file, max(last, reach.line))
    return firsts
