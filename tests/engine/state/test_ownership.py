"""Only the engine assigns to a match, so that its state can change shape in one place."""

import ast

from kibitz.engine.base.package import ROOT
from kibitz.engine.rules.match import Match

SLOTS = {name for kind in Match.__mro__ for name in getattr(kind, "__slots__", ())}


def assignments(source):
    return [
        ast.unparse(node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and not isinstance(node.ctx, ast.Load)
        and node.attr in SLOTS
        and ast.unparse(node.value).endswith(("match", "state", "twin", "world"))
    ]


def test_nothing_outside_the_engine_assigns_to_a_match():
    assert assignments("self.match.turns += 1; match.log = []") == ["self.match.turns", "match.log"]
    files = [file for file in ROOT.rglob("*.py") if ROOT / "engine" not in file.parents]
    assert [(file, each) for file in files for each in assignments(file.read_text("utf-8"))] == []
