"""Everything that the manual lets a program or a game rely on, a line each."""

import inspect
import re
import tempfile
from enum import EnumType
from importlib import import_module
from pathlib import Path
from typing import get_args

from typer.main import get_command

from kibitz.cli.main import app
from kibitz.studio.app import make_studio
from kibitz.table.base.settings import Settings
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.transport.commands import Command

MODULES = ("kibitz", "kibitz.kit", "kibitz.testing", "kibitz.notebook", "kibitz.rl")
# Kibitz makes these and hands them out, so the manual shows no way to build one.
HANDED_OUT = {"Zone", "Supply", "Choice", "Hand", "Die", "LoadedGame", "Report", "BalanceTable"}
DOCS = Path(__file__).parents[2] / "docs"


def _shown():
    """The words of the manual's code."""
    pages = set(DOCS.glob("*.md")) - {DOCS / "architecture.md", DOCS / "developing.md"}
    text = " ".join(page.read_text(encoding="utf-8") for page in sorted(pages))
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.S))))


def _arguments(name, function, shown):
    """An argument's line changes if a call that gave it could stop working."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return
    for place, each in enumerate(p for p in parameters if p.name not in ("self", "cls")):
        is_optional, is_named = each.default is not each.empty, each.name in shown
        if is_optional and not is_named and each.kind is each.KEYWORD_ONLY:
            continue
        how = {
            each.POSITIONAL_ONLY: f"at {place}",
            each.POSITIONAL_OR_KEYWORD: f"{each.name}, at {place}" if is_named else f"at {place}",
            each.KEYWORD_ONLY: each.name,
            each.VAR_POSITIONAL: "*",
            each.VAR_KEYWORD: "**",
        }[each.kind]
        yield f"{name}({how})"
        if is_optional:
            yield f"{name}({how}) is optional"


def _members(kind):
    source = inspect.getsource(kind) if not issubclass(kind, tuple) else ""
    assigned = re.findall(r"\bself\.(\w+)(?=(?:, self\.\w+)*(?:: [^=\n]+)? = )", source)
    return {*vars(kind), *inspect.get_annotations(kind), *assigned}


def _python():
    shown = _shown()
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            is_enum = isinstance(value, EnumType)
            if callable(value) and not is_enum and name not in HANDED_OUT:
                for line in _arguments(path, value, shown):
                    if name != "Betting" or re.search(r"at [012]\)", line):
                        yield line
            kinds = value.__mro__ if inspect.isclass(value) else ()
            for kind in (kind for kind in kinds if kind.__module__.startswith("kibitz")):
                for member in _members(kind):
                    if member.startswith("_") or (list in kinds and hasattr(list, member)):
                        continue
                    # The manual names a kind of hand in words, and games spell it in capitals.
                    if member in shown or is_enum:
                        yield f"{path}.{member}"
                        if inspect.isfunction(method := getattr(value, member, None)):
                            yield from _arguments(f"{path}.{member}", method, shown)


def _commands():
    for name, command in get_command(app).commands.items():
        yield f"kibitz {name}"
        for each in command.params:
            is_flag = each.opts[0].startswith("-")
            yield from (f"kibitz {name} {opt if is_flag else opt.upper()}" for opt in each.opts)


def _routes():
    with tempfile.TemporaryDirectory() as data:
        lobby = Lobby(Settings(Path(data)))
        paths = make_studio(lobby).openapi()["paths"]
        lobby.close()
    yield from (f"{method.upper()} {path}" for path in paths for method in paths[path])
    kinds = [Command]
    for kind in kinds:
        kinds += kind.__subclasses__()
        if field := kind.model_fields.get("type"):
            yield from (
                f"socket {get_args(field.annotation)[0]} {name}" for name in kind.model_fields
            )


def surface():
    return {*_python(), *_commands(), *_routes()}
