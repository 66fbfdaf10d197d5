"""`kibitz new`."""

import errno
import re
import shlex
from pathlib import Path

import pytest

from kibitz.folder.catalogue import BUNDLED, bundled_ids
from kibitz.folder.loading import load_game

TEMPLATES = [
    "cards",
    "race",
    "bidding",
    "coop",
    "deck-builder",
    "engine-builder",
    "worker-placement",
]
PLAN = "random/explore=300,random/confirm=600"


def files_in(folder):
    files = [file for file in Path(folder).rglob("*") if "__pycache__" not in file.parts]
    return {str(file.relative_to(folder)): file.is_file() and file.read_bytes() for file in files}


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_is_a_whole_game_that_passes_its_checks(cli, monkeypatch, template):
    monkeypatch.setattr("kibitz.lab.checks.suite.GAMES_IN_ALL", 3)
    monkeypatch.setattr("kibitz.lab.checks.suite.CRASH_GAMES_IN_ALL", 10)
    assert cli("new", "night-market", "--template", template).status == 0
    checked = cli("check", "night-market", "--jobs", 1, "--json")
    assert set(checked.json["checks"].values()) == {"passed"} and not checked.err
    assert "scenarios" in checked.json["checks"] and not checked.json["warnings"]
    rulebook = Path("night-market/rulebook.md").read_text(encoding="utf-8")
    headings = ["Night Market", "Overview", "Components", "Setup", "Play", "Winning"]
    assert re.findall(r"(?m)^#+ (.*)", rulebook) == headings
    played = cli("playtest", "night-market", "--plan", PLAN, "--jobs", 1, "--json").json
    assert [each["title"] for each in played["findings"] if each["severity"] != "note"] == []


@pytest.mark.parametrize(
    ("where", "title", "class_name"),
    [
        ("my-game", "My Game", "MyGame"),
        ("king's  road", "King's Road", "KingsRoad"),
        ("7 seas", "7 Seas", "Game7Seas"),
        ("cafe\u0301_OK", "Café OK", "CaféOK"),
        ("囲碁", "囲碁", "囲碁"),
        ("class", "Class", "Class"),
        ("none", "None", "NoneGame"),
        ("game", "Game", "GameGame"),
        ("animal", "Animal", "AnimalGame"),
        ('"{a}" \\1 🎲', '"{a}" \\1 🎲', "a1"),
        ("-_-", "My Game", "MyGame"),
        ("pig", "Pig", "Pig"),
        ("deep/er/down/", "Down", "Down"),
    ],
)
def test_any_name_gives_a_game_that_the_printed_commands_find(cli, where, title, class_name):
    printed = cli("new", "--", where).out
    commands = [shlex.split(line, comments=True) for line in re.findall(r"  kibitz .*", printed)]
    assert [command[1] for command in commands] == ["play", "playtest", "check"]
    ((name,),) = {tuple(command[2:]) for command in commands}
    game = load_game(name)
    assert not name.startswith("-") and game.path == Path(where).resolve()
    assert (game.name, game.rules.__name__) == (title, class_name)


@pytest.mark.parametrize("game", bundled_ids())
def test_a_copy_differs_from_its_bundled_game_only_in_its_title(cli, game):
    assert cli("new", "mine", "--from", game).status == 0
    original, copy = files_in(BUNDLED / game), files_in("mine")
    assert copy.keys() == original.keys() and load_game("mine").name == "Mine"
    changed = {
        line
        for name in copy
        if copy[name] != original[name]
        for line in {*copy[name].splitlines()} - {*original[name].splitlines()}
    }
    assert changed - {b'    title = "Mine"'} == {b"# Mine"}


def test_the_empty_folder_that_a_shell_is_in_is_filled_in_place(cli, tmp_path):
    (tmp_path / ".git").mkdir()
    assert cli("new", ".").status == 0
    assert Path("rules.py").exists() and [*Path().glob(".*")] == [Path(".git")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["full"], "full is not empty"),
        (["full/notes.txt"], "is a file"),
        (["full/notes.txt/game"], "cannot be made"),
        (["a/" + "b" * 300], "cannot be made"),
        ([" "], "Name a folder"),
        (["a", "--template", "rase"], "Did you mean 'race'"),
        (["a", "--from", "pog"], "Did you mean 'pig'"),
        (["a", "--from", "pig", "--template", "race"], "not both"),
    ],
)
def test_a_refusal_changes_nothing(cli, tmp_path, arguments, message):
    Path("full").mkdir()
    Path("full/notes.txt").write_text("mine")
    result = cli("new", *arguments)
    assert result.status == 2 and message in result.err and not result.out
    assert files_in(tmp_path) == {"full": False, "full/notes.txt": b"mine"}


@pytest.mark.parametrize(
    ("where", "step"), [("a/b", "write_bytes"), (".", "write_bytes"), (".", "rename")]
)
def test_a_full_disk_leaves_nothing_half_written(cli, tmp_path, monkeypatch, where, step):
    real = getattr(Path, step)

    def fail_at_the_rules(path, argument):
        if path.name == "rules.py":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, argument)

    monkeypatch.setattr(Path, step, fail_at_the_rules)
    result = cli("new", where)
    assert result.status == 2 and "No space left" in result.err and files_in(tmp_path) == {}
