"""Everything that a program or a game may rely on, a line each."""

import inspect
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


def _arguments(name, function):
    """An argument's line changes if a call that gave it could stop working."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return
    for place, each in enumerate(p for p in parameters if p.name not in ("self", "cls")):
        how = {
            each.POSITIONAL_ONLY: f"at {place}",
            each.POSITIONAL_OR_KEYWORD: f"{each.name}, at {place}",
            each.KEYWORD_ONLY: each.name,
            each.VAR_POSITIONAL: "*",
            each.VAR_KEYWORD: "**",
        }[each.kind]
        yield f"{name}({how})"
        if each.default is not each.empty:
            yield f"{name}({how}) is optional"


def _python():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            yield from (
                _arguments(path, value)
                if callable(value) and not isinstance(value, EnumType)
                else ()
            )
            kinds = value.__mro__ if inspect.isclass(value) else ()
            for kind in (kind for kind in kinds if kind.__module__.startswith("kibitz")):
                for member in {*vars(kind), *inspect.get_annotations(kind)}:
                    if member.startswith("_") or (list in kinds and hasattr(list, member)):
                        continue
                    yield f"{path}.{member}"
                    if inspect.isfunction(method := getattr(value, member, None)):
                        yield from _arguments(f"{path}.{member}", method)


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
