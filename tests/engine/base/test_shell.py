import os
import subprocess
import sys

import pytest

from kibitz.engine.base import shell
from kibitz.engine.base.shell import command_line, install_command, kibitz_command


@pytest.mark.parametrize(
    "word, cmd, powershell",
    [
        (r"C:\games\pig", r"C:\games\pig", r"C:\games\pig"),
        ("Ann's game", '"Ann\'s game"', '"Ann\'s game"'),
        ("tie_rate<0.1", '"tie_rate<0.1"', '"tie_rate<0.1"'),
        ("a=1,b=2", '"a=1,b=2"', '"a=1,b=2"'),
        ("$5 Bill", '"$5 Bill"', '"`$5 Bill"'),
        ('The "Boss"', '"The ""Boss"""', '"The ""Boss"""'),
        ("my game\\", r'"my game\\"', r'"my game\"'),
    ],
)
def test_windows_shells_get_quotes_that_they_read(monkeypatch, word, cmd, powershell):
    for name, quoted in {"cmd": cmd, "powershell": powershell}.items():
        monkeypatch.setattr(shell, "users_shell", lambda name=name: name)
        assert kibitz_command("play", word) == f"kibitz play {quoted}"


def test_powershell_is_told_to_run_a_quoted_program(monkeypatch):
    monkeypatch.setattr(shell, "users_shell", lambda: "powershell")
    assert command_line(r"C:\My Python\python", "-V") == r'& "C:\My Python\python" -V'


@pytest.mark.parametrize("found, expected", [("pwsh", "powershell"), ("bash", "sh"), ("nu", "cmd")])
def test_on_windows_the_shell_is_looked_for(monkeypatch, found, expected):
    monkeypatch.setattr("shellingham.detect_shell", lambda: (found, f"{found}.exe"))
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell.users_shell.__wrapped__() == expected


def test_sh_gets_each_word_back():
    words = ["Ann's game", "$5 `Bill`", "a<b", "*"]
    line = command_line("printf", r"%s\n", *words)
    assert subprocess.check_output(line, shell=True, text=True).splitlines() == words


def test_a_command_starts_as_kibitz_was_started(monkeypatch):
    monkeypatch.setitem(os.environ, "KIBITZ_COMMAND", "my tools/kibitz")
    assert kibitz_command("games") == "'my tools/kibitz' games"


def test_a_package_goes_into_this_python_with_pip_or_without(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/tools/python")
    monkeypatch.setattr(shell, "find_spec", lambda _: True)
    assert install_command("pytest") == "/tools/python -m pip install pytest"
    monkeypatch.setattr(shell, "find_spec", lambda _: None)
    assert install_command("pytest") == "uv pip install --python /tools/python pytest"
