"""Running a folder's scenario tests, with pytest only for those that need it."""

import ast
import inspect
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any
from xml.etree import ElementTree

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.shell import install_command
from kibitz.engine.base.watchdog import loading
from kibitz.engine.state.faults import Fault, Place, fault_from
from kibitz.folder.loading import GameFolder
from kibitz.folder.modules import TEST_PREFIX, BrokenRules, FolderModules, Rewrite

_LONGEST_VALUE = 300
_PYTEST_SECONDS = 300


@dataclass
class Scenarios:
    """Tests by name."""

    passed: list[str] = field(default_factory=list)
    failed: list[tuple[str, Fault]] = field(default_factory=list)


def run_scenarios(folder: GameFolder) -> Scenarios:
    modules = FolderModules(folder.path, Rewrite(_explain_asserts, {"@sides": _sides}))
    modules.modules.update(folder.modules)  # So that a test and its Scenario share classes.
    results = Scenarios()
    for file in sorted(folder.path.glob(f"{TEST_PREFIX}*.py")):
        _run_file(file, modules, results)
    return results


def _run_file(file: Path, modules: FolderModules, results: Scenarios) -> None:
    top = Place(str(file), 1)
    if fault := _attempt(lambda: modules.load(file.stem), top):
        results.failed.append((file.name, fault))
        return
    module = modules.modules[file.stem]
    tests = dict(_tests_in(module))
    is_marked = hasattr(module, "pytestmark")
    if others := [name for name, test in tests.items() if is_marked or not _is_plain(test)]:
        _run_in_pytest(file, others, results)
    for name, test in tests.items():
        if name in others:
            continue
        if fault := _attempt(test, top):
            results.failed.append((name, fault))
        else:
            results.passed.append(name)


def _run_in_pytest(file: Path, names: list[str], results: Scenarios) -> None:
    """For tests with fixtures or marks, or in a class."""
    top, listed = Place(str(file), 1), ", ".join(names)
    if find_spec("pytest") is None:
        why = f"Only pytest can run {listed}. To install it, run: {install_command('pytest')}"
        return results.failed.append((file.name, Fault(why, (top,))))
    with TemporaryDirectory() as place:
        report = Path(place, "report.xml")
        command = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", "--tb=native"]
        command += [f"--junitxml={report}", *(f"{file}::{name}" for name in names)]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, cwd=file.parent, capture_output=True, timeout=_PYTEST_SECONDS)
        cases = list(ElementTree.parse(report).iter("testcase")) if report.exists() else []
    if not cases:
        why = f"pytest did not finish {listed}. Run `pytest` in the game's folder to see why."
        results.failed.append((file.name, Fault(why, (top,))))
    for case in cases:
        name, troubles = case.get("name", ""), [*case.iter("failure"), *case.iter("error")]
        for trouble in troubles[:1]:
            lines = re.findall(rf'{re.escape(file.name)}", line (\d+)', trouble.text or "")
            at = top._replace(line=int(lines[-1]) if lines else 1)
            results.failed.append((name, Fault(trouble.get("message", ""), (at,))))
        if not troubles and case.find("skipped") is None:
            results.passed.append(name)


def _tests_in(module: ModuleType) -> Iterator[tuple[str, Any]]:
    for name, value in list(vars(module).items()):
        if name.startswith("Test" if isinstance(value, type) else "test") and callable(value):
            yield name, value


def _is_plain(test: Any) -> bool:
    if not inspect.isfunction(test) or hasattr(test, "pytestmark"):
        return False
    runs_later = inspect.iscoroutinefunction(test) or inspect.isgeneratorfunction(test)
    parameters = inspect.signature(test).parameters.values()
    return not runs_later and all(each.default is not each.empty for each in parameters)


def _attempt(action: Callable[[], object], fallback: Place) -> Fault | None:
    try:
        with loading():
            action()
    except KeyboardInterrupt:
        raise
    except BrokenRules as broken:
        return broken.faults[0]
    except BaseException as error:  # What pytest.raises throws is no Exception.
        fault = fault_from(error, fallback)
        if isinstance(error, AssertionError | BadInput):
            return fault._replace(message=str(error) or "This is not true.")
        if isinstance(error, ModuleNotFoundError) and error.name == "pytest":
            return fault._replace(message="pytest is not installed. Plain asserts do not need it.")
        return fault
    return None


def _explain_asserts(tree: ast.Module) -> ast.Module:
    """Make `assert a == b` say what both sides were. No name in source can start with @."""
    for node in ast.walk(tree):
        match node:
            case ast.Assert(test=ast.Compare(comparators=[right]) as test, msg=None):
                test.left = ast.NamedExpr(ast.Name("@left", ast.Store()), test.left)
                test.comparators = [ast.NamedExpr(ast.Name("@right", ast.Store()), right)]
                sides: list[ast.expr] = [ast.Name(side, ast.Load()) for side in ("@left", "@right")]
                node.msg = ast.Call(ast.Name("@sides", ast.Load()), sides, [])
    return ast.fix_missing_locations(tree)


def _sides(left: object, right: object) -> str:
    first, second = (
        text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
        for text in (repr(left), repr(right))
    )
    return f"This is not true: the left side is {first}, and the right side is {second}."
