"""Running a folder's Python files, apart from every other folder's."""

import ast
import builtins
import itertools
import linecache
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.state.error_hints import explain
from kibitz.engine.state.faults import Fault, Place
from kibitz.folder.fingerprints import outline
from kibitz.folder.lint import find_slips
from kibitz.folder.quieting import quieted

MOST_BYTES = 2_000_000
TEST_PREFIX = "test_"

Change = Callable[[ast.Module], ast.Module]

_serial = itertools.count()


class Rewrite(NamedTuple):
    """A change to each file's syntax tree, and the globals that the changed code needs."""

    change: Change
    names: Mapping[str, object]


class BrokenRules(Failure):
    """A game's files cannot be used as they are."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.faults))


class FolderModules:
    """The modules of one folder. Among them `from rules import ...` means this folder's rules."""

    def __init__(self, folder: Path, rewrite: Rewrite | None = None) -> None:
        self.folder = folder
        self.rewrite = rewrite or Rewrite(quieted, {})
        self.modules: dict[str, ModuleType] = {}
        self.outlines: dict[str, str] = {}
        self._prefix = f"kibitz_game_{next(_serial)}_"
        self._builtins = {**vars(builtins), "__import__": self._import, "print": _print_aside}

    def has(self, name: str) -> bool:
        return name.isidentifier() and (self.folder / f"{name}.py").is_file()

    def load(self, name: str) -> ModuleType:
        if name not in self.modules:
            file = str(self.folder / f"{name}.py")
            self.outlines[name], code = _compile(file, _read(file), self.rewrite.change)
            module = self.modules[name] = ModuleType(self._prefix + name)
            vars(module).update(self.rewrite.names, __file__=file, __builtins__=self._builtins)
            sys.modules[module.__name__] = module  # Dataclasses look their module up there.
            exec(code, vars(module))
        return self.modules[name]

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        if name != "kibitz" and self.has(name):
            return self.load(name)
        return builtins.__import__(name, globals, locals, fromlist, level)


def _print_aside(*values: object, **how: Any) -> None:
    """A designer's debugging lines must not land in the middle of `--json` output."""
    print(*values, **{"file": sys.stderr, **how})


def _read(file: str) -> bytes:
    try:
        if Path(file).stat().st_size > MOST_BYTES:
            raise BadInput(f"{file} is over {MOST_BYTES // 10**6} MB. Move its data to a sheet.")
        source = Path(file).read_bytes()
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}.") from None
    linecache.checkcache(file)
    return source


@lru_cache(maxsize=256)
def _compile(file: str, source: bytes, change: Change) -> tuple[str, CodeType]:
    """A file's outline and its code. `check` loads a folder afresh many times."""
    tree = _parse(file, source)
    if not Path(file).name.startswith(TEST_PREFIX) and (slips := find_slips(tree, file)):
        raise BrokenRules(*slips)
    return outline(tree), compile(change(tree), file, "exec", dont_inherit=True)


def _parse(file: str, source: bytes) -> ast.Module:
    try:
        if b"\0" in source:
            raise UnicodeError
        source.decode()
        tree = ast.parse(source, file)
        compile(tree, file, "exec", dont_inherit=True)
    except UnicodeError:
        raise BadInput(f"{file} is not UTF-8 text. Save it from your editor as UTF-8.") from None
    except (SyntaxError, RecursionError, MemoryError) as error:
        is_syntax = isinstance(error, SyntaxError)
        message = explain(error) if is_syntax else "The code is nested too deeply. Simplify it."
        place = Place(file, getattr(error, "lineno", None) or 1)
        raise BrokenRules(Fault(message, (place,))) from None
    return tree
