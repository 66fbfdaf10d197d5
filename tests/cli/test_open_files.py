"""A result is not lost when its file is open in Excel, or in a PDF viewer."""

from pathlib import Path

import pytest

QUICK = ["--jobs", 1, "--bots", "random"]
BALANCE_PLAN = (
    "random/explore=10,training=2000,learned/explore=10,learned/confirm=10,census=5,screening-1=5"
)
COMMANDS = {
    "games.csv": ["simulate", "pig", "--games", 2, *QUICK],
    "report.html": ["playtest", "pig", "--plan", "random/explore=4", *QUICK],
    "balance.csv": ["balance", "my-game", "--plan", BALANCE_PLAN, "--jobs", 1],
    "versions.html": ["compare", "pig", "--vary", "target=5,6", "--games", 4, *QUICK],
    "game.pdf": ["print", "tic-tac-toe", "--only", "rulebook"],
    "game.vtt": ["export", "tic-tac-toe", "--to", "vtt"],
}


@pytest.fixture
def held(monkeypatch):
    """The names of the files that Windows would refuse to replace or delete."""
    names, replace, unlink = set(), Path.replace, Path.unlink

    def free(path):
        if path.name in names:
            raise PermissionError(13, "Access is denied")
        return path

    monkeypatch.setattr(Path, "replace", lambda path, target: replace(path, free(target)))
    monkeypatch.setattr(Path, "unlink", lambda path, **how: unlink(free(path), **how))
    return names


@pytest.mark.parametrize("name", COMMANDS)
def test_the_result_goes_beside_it_and_the_command_says_where(cli, held, name):
    first, second, third = (Path(name.replace(".", f"{n}.")) for n in ("", " (2)", " (3)"))
    cli("new", "my-game")
    first.write_text("open")
    second.write_text("earlier")
    held.add(name)
    result = cli(*COMMANDS[name], "--out", name)
    assert result.status == 0 and f"{name} is open in another program" in result.err
    assert third.name in result.err and third.name in " ".join(result.out.split())
    assert (first.read_text(), second.read_text()) == ("open", "earlier")
    assert third.read_bytes() and not list(Path().glob(".*.part"))


def test_an_open_card_image_is_named_and_cleared_up_by_the_next_export(cli, held):
    def export(*names):
        Path("cards.csv").write_text("\n".join(["Name,Cost", *(f"{name},1" for name in names)]))
        return cli("export", "cards.csv", "--to", "png", "--out", "cards")

    export("Ant", "Bee")
    held.update(file.name for file in Path("cards").glob("*.png"))
    result = export("Ant")
    assert result.status == 0 and result.err.count("is out of date") == len(held)
    held.clear()
    export("Ant")
    left = " ".join(file.name.lower() for file in Path("cards").iterdir())
    assert "ant" in left and "bee" not in left and "(2)" not in left
