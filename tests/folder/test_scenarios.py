"""`kibitz check` runs a folder's scenario tests."""

import sys

import pytest

from helpers import blamed_line, write_game

RULES = """
    class Bid(Card):
        pass

    class Once(Game):
        pile = zone()

        def setup(self):
            self.pile.add(Bid("one"))

        def turn(self, player):
            player.score += self.ask(player, "How many?", [1, 2])
            self.end("done")
"""
START = """
from pathlib import Path
from kibitz.testing import Scenario

def begun():
    table = Scenario(Path(__file__).parent)
    table.start()
    return table

"""


@pytest.fixture
def check(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pytest", None)  # As if it were not installed.

    def run(tests, *flags):
        game = write_game(tmp_path, RULES, **({"test_rules": START + tests} if tests else {}))
        return cli("check", game, "--jobs", 1, *flags)

    return run


def test_passing_tests_share_the_games_classes_and_may_print(check):
    tests = """
import random
from rules import Bid

def test_it():
    print("thinking")
    assert isinstance(begun().game.pile.top, Bid)
"""
    result = check(tests, "--json")
    assert result.status == 0 and result.json["checks"]["scenarios"] == "passed"
    assert result.err == "thinking\n"


def test_with_no_tests_none_are_said_to_pass(check):
    assert "scenarios" not in check("", "--json").json["checks"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("assert begun().scores == [1, 0]", "left side is [0, 0], and the right side is [1, 0]"),
        ("assert begun().ending", "This is not true."),
        ("assert 1 == 2, 'my own words'", "my own words"),
        ("begun().answer(3)", "cannot answer 3"),
        ("begun().answer(thre)", "thre"),
        ("Scenario(Path(__file__).parent, players=9)", "9"),
        ("import pytest", "pytest is not installed"),
        ("raise SystemExit(0)", "SystemExit"),
        ("assert (", "never closed"),
        ("while True: len('')", "loop"),
    ],
)
def test_a_failure_is_named_by_its_line(check, tmp_path, request, line, message):
    if message == "loop":
        request.getfixturevalue("impatience")
    result = check(f"def test_it():\n    {line}  # <- here\n", "--json")
    (problem,) = result.json["problems"]
    assert result.status == 1 and result.json["checks"]["scenarios"] == "failed"
    assert (problem["file"], problem["line"]) == blamed_line(tmp_path / "game")
    assert message in problem["message"]


def test_every_failure_is_shown_with_its_test(check):
    result = check("def test_a():\n    assert 1 > 2\n\ndef test_b():\n    assert 3 in [4]\n")
    assert all(part in result.out for part in ("test_a", "assert 1 > 2", "test_b", "is [4]"))


FOR_PYTEST = """
def test_fixture(tmp_path): assert tmp_path.is_dir()
class TestMany:
    def test_one(self):
        assert begun().scores == {}  # <- here
"""


def test_tests_that_need_pytest_fail_the_check_without_it(check):
    (problem,) = check(FOR_PYTEST, "--json").json["problems"]
    assert "test_fixture, TestMany" in problem["message"] and "pip install" in problem["message"]


@pytest.mark.parametrize("scores", ["[0, 0]", "[1, 0]"])
def test_tests_that_need_pytest_are_run_with_it(check, tmp_path, monkeypatch, scores):
    monkeypatch.setitem(sys.modules, "pytest", pytest)
    report = check(FOR_PYTEST.format(scores), "--json").json
    assert report["checks"]["scenarios"] == ("passed" if scores == "[0, 0]" else "failed")
    for problem in report["problems"]:
        assert (problem["file"], problem["line"]) == blamed_line(tmp_path / "game")
        assert "[0, 0] == [1, 0]" in problem["message"]
