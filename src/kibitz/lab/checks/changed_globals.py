"""A game leaves its files' globals, classes and default arguments as it found them."""

from collections.abc import Iterator, Sequence
from types import FunctionType, ModuleType
from typing import Any

from kibitz.bots.base.specs import RANDOM, BotSpec
from kibitz.engine.components.cards import Card
from kibitz.engine.state.faults import Fault
from kibitz.folder.lint import CHANGED_GLOBAL
from kibitz.lab.checks.cases import Case
from kibitz.lab.checks.tracing import first_change

_DEPTH = 6


def check(case: Case) -> Fault | None:
    fresh, seats = case.reloaded(), case.setup.players
    before = _shared_values(fresh)
    # Personas share tables: this needs only that the code of each has run.
    mixed = [case.personas[at : at + seats] for at in range(0, len(case.personas), seats)]
    for bots in [(RANDOM,), *mixed]:
        fresh.match(bots).play()
        after = _shared_values(fresh)
        for name in after:
            if before.get(name) != after[name]:
                return _blame(case.reloaded(), bots, name)
    return None


def _blame(case: Case, bots: Sequence[BotSpec], name: str) -> Fault:
    place = first_change(case.match(bots).play, lambda: _shared_values(case, only=name))
    return case.fault(f"This changes `{name}`, which {CHANGED_GLOBAL}", place)


def _shared_values(case: Case, only: str | None = None) -> dict[str, object]:
    return {
        name: _outline(value, _DEPTH)
        for module in case.folder.modules.values()
        for name, value in _members(vars(module), module.__name__, "")
        if only in (None, name)
    }


def _members(namespace: Any, module: str, prefix: str) -> Iterator[tuple[str, object]]:
    for name, value in list(namespace.items()):
        is_engines = name.startswith("__") or (prefix and name in (*vars(Card), "_interpreter"))
        if is_engines or isinstance(value, ModuleType):
            continue
        if isinstance(value, type):
            if value.__module__ == module and not prefix:
                yield from _members(vars(value), module, f"{name}.")
        elif isinstance(value, FunctionType):
            if value.__module__ == module:
                own = {each: part for each, part in vars(value).items() if each != "_action"}
                yield prefix + name, (value.__defaults__, value.__kwdefaults__, own)
        else:
            yield prefix + name, value


def _outline(value: Any, depth: int) -> object:
    if not depth:
        return None
    if isinstance(value, dict):
        return [_outline(pair, depth) for pair in value.items()]
    if isinstance(value, list | tuple):
        return [_outline(part, depth - 1) for part in value]
    if type(value).__repr__ is object.__repr__:  # type: ignore[comparison-overlap]
        return id(value), _outline(getattr(value, "__dict__", None), depth - 1)
    return repr(value)
