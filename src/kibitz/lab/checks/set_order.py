"""No result depends on the order of a set, which differs from one run of Python to the next.

The rules are loaded with sets whose order the check controls, and played with both orders.
"""

import ast
from collections.abc import Iterator
from typing import Any

from kibitz.engine.components.values import to_json
from kibitz.engine.replay.records import digest
from kibitz.engine.state.faults import Fault, Place, caller
from kibitz.folder.modules import Rewrite
from kibitz.lab.checks.cases import Case

_HOOK = "__order_sets__"


class SetOrder:
    """Sorts every set, but backwards on the lines in `reversed_at`."""

    def __init__(self, reversed_at: list[Place | None]) -> None:
        self.reversed_at = reversed_at
        self.used_at: dict[Place | None, None] = {}

        def iterate(members: Any) -> Iterator[Any]:
            plain = (
                set.__iter__(members) if isinstance(members, set) else frozenset.__iter__(members)
            )
            self.used_at[place := caller()] = None
            return iter(sorted(plain, key=_sort_key, reverse=place in self.reversed_at))

        def pop(members: Any) -> Any:
            for member in members:
                members.remove(member)
                return member
            raise KeyError("pop from an empty set")

        self.kinds: dict[type, type] = {
            set: type("set", (set,), {"__iter__": iterate, "pop": pop}),
            frozenset: type("frozenset", (frozenset,), {"__iter__": iterate}),
        }

    def take_over(self, value: Any) -> Any:
        kind = self.kinds.get(type(value))
        return kind(value) if kind else value


def _with_sets_wrapped(tree: ast.Module) -> ast.Module:
    rewritten: ast.Module = _WrapSets().visit(tree)
    return ast.fix_missing_locations(rewritten)


def _sort_key(member: Any) -> str:
    try:
        return repr(to_json(member))
    except Exception:
        return repr(member)


class _WrapSets(ast.NodeTransformer):
    def _wrap(self, node: ast.expr) -> ast.expr:
        self.generic_visit(node)
        return ast.copy_location(ast.Call(ast.Name(_HOOK, ast.Load()), [node], []), node)

    visit_Set = visit_SetComp = visit_Call = visit_BinOp = _wrap

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.MatchValue:
        return node


def check(case: Case) -> Fault | None:
    expected, places = _play(case, [])
    for place in places:
        if _play(case, [place])[0] != expected:
            return case.fault(
                "The game depends on the order of a set, which changes from run to run. "
                "Use a list, or sorted(...).",
                place,
            )
    return None


def _play(case: Case, reversed_at: list[Place | None]) -> tuple[object, list[Place | None]]:
    order = SetOrder(reversed_at)
    rewrite = Rewrite(_with_sets_wrapped, {_HOOK: order.take_over})
    match = case.reloaded(rewrite).match().keep(answers=True)
    match.play()
    return (digest(match), match.answers), list(order.used_at)
