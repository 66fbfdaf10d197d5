"""A hash of a game's rules and cards that ignores comments, layout, prose and Python's version."""

import ast
import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence

from kibitz.engine.components.cards import Card, columns_of, face_of
from kibitz.sheets.formats.files import SUFFIXES


def fingerprint(outlines: Mapping[str, str], cards: Iterable[Card]) -> str:
    code = sorted(outlines.items())
    return hashlib.sha256(ascii([code, list(map(face_of, cards))]).encode()).hexdigest()[:16]


def play_fingerprint(
    code: Sequence[str], cards: Iterable[Card], is_read: Callable[[str], bool]
) -> str:
    """Unlike the other, it also ignores columns of text that no rule or effect may read."""
    faces = [
        [
            cell
            for name, cell in columns_of(card).items()
            if name == "name" or type(cell) is not str or is_read(name) or card._notations
        ]
        for card in cards
    ]
    return hashlib.sha256(ascii([code, faces]).encode()).hexdigest()[:16]


def outline(tree: ast.Module) -> str:
    """A hash of what a file's code does."""
    return hashlib.sha256(ascii(_outline(tree)).encode()).hexdigest()


def _outline(node: object) -> object:
    if isinstance(node, list):
        return [_outline(part) for part in node if not _is_docstring(part)]
    if isinstance(node, str) and node.lower().endswith(SUFFIXES):
        return f"{node.rpartition('.')[0]}.csv"  # The cards count, and not how they were saved.
    if not isinstance(node, ast.AST):
        return node
    # Newer Pythons add fields, empty or off in code that older ones can read.
    parts = [
        (name, _outline(part))
        for name, part in ast.iter_fields(node)
        if part not in (None, []) and name != "kind" and (name, part) != ("is_lazy", 0)
    ]
    return type(node).__name__, parts


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
