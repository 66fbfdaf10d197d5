"""The commands do not all start from one edition, so each says which it uses."""

import pytest

from kibitz.table.transport import server

FEW_GAMES = ["--jobs", 1, "--plan", "random/explore=5,random/confirm=5"]


@pytest.mark.parametrize(
    ("command", "flags", "used", "other"),
    [
        ("play", ["--data", "data", "--no-browser", "--port", 0], "revised", "default"),
        ("playtest", FEW_GAMES, "default", "revised"),
        ("playtest", [*FEW_GAMES, "--edition", "revised"], "revised", "default"),
        ("print", ["--only", "parts"], "default", "revised"),
    ],
)
def test_a_command_names_its_edition(cli, monkeypatch, command, flags, used, other):
    monkeypatch.setattr(server, "_run", lambda app, listener: listener.close())
    result = cli(command, "quantum-orcas", *flags)
    assert f"This is the {used} edition. For another, add --edition {other}." in result.out


def test_a_game_with_one_edition_says_nothing_of_it(cli):
    result = cli("playtest", "pig", *FEW_GAMES)
    assert "Pig" in result.out and "edition" not in result.out
