"""Command lines for the reader to paste, written for the shell that Kibitz was started from."""

import os
import re
import shlex
import sys
from functools import cache
from importlib.util import find_spec
from typing import Literal

Shell = Literal["sh", "cmd", "powershell"]

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")
_WINDOWS_SHELLS: dict[str, Shell] = {"powershell": "powershell", "pwsh": "powershell", "bash": "sh"}


def kibitz_command(*words: str) -> str:
    """scripts/kibitz names itself in KIBITZ_COMMAND, since it puts no `kibitz` on the PATH."""
    return command_line(os.environ.get("KIBITZ_COMMAND", "kibitz"), *words)


def install_command(package: str) -> str:
    """It names this Python, because a bare `pip` may belong to another. uv's have no pip."""
    if find_spec("pip"):
        return command_line(sys.executable, "-m", "pip", "install", package)
    return command_line("uv", "pip", "install", "--python", sys.executable, package)


def command_line(*words: str) -> str:
    if (shell := users_shell()) == "sh":
        return shlex.join(words)
    line = " ".join(w if _PLAIN_ON_WINDOWS.fullmatch(w) else _quoted(w, shell) for w in words)
    # PowerShell would only echo a quoted program.
    return f"& {line}" if shell == "powershell" and line.startswith('"') else line


def _quoted(word: str, shell: Shell) -> str:
    """Both of Windows' shells read double quotes, so most lines work in either."""
    word = re.sub(r'(\\*)("|$)', r"\1\1\2", word) if shell == "cmd" else word
    word = re.sub(r"[$`“”„]", r"`\g<0>", word) if shell == "powershell" else word
    return '"' + word.replace('"', '""') + '"'


@cache
def users_shell() -> Shell:
    if sys.platform != "win32":
        return "sh"
    import shellingham

    try:
        return _WINDOWS_SHELLS.get(shellingham.detect_shell()[0], "cmd")
    except OSError:
        return "cmd"
