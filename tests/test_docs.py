"""The manual's code runs, its links lead somewhere, and its answers are the games' own."""

import re
import shlex

import pytest
from typer.main import get_command

import kibitz
from kibitz import kit
from kibitz.cli.main import app
from kibitz.folder.catalogue import BUNDLED

from helpers import ROOT, findings_of, playtest
from manual import PAGES, blocks_of, text_of, write


def name_of(page):
    return f"{page.parent.name}/{page.name}"


def run_tests(block, tests):
    assert tests
    exec(block.code + "".join(f"\n{test}()" for test in tests), {})


def squeezed(code):
    return " ".join(code.split())


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(b.file for b in blocks_of(page))], ids=name_of
)
def test_the_games_on_a_page_pass_their_checks(cli, tmp_path, brief_checks, page):
    files = [block for block in blocks_of(page) if block.file]
    for block in files:
        write(block, tmp_path)
    for folder in {block.file.partition("/")[0] for block in files}:
        result = cli("check", f"./{folder}", "--jobs", 1)
        assert result.status == 0, result.out + result.err


def test_other_python_is_a_test_that_passes_or_is_quoted_from_code_that_runs():
    blocks = [block for page in PAGES for block in blocks_of(page)]
    sources = [*(ROOT / "src").rglob("*.py"), *(ROOT / "examples").rglob("*.py")]
    running = squeezed(" ".join([*map(text_of, sources), *(b.code for b in blocks if b.file)]))
    for block in blocks:
        if block.language == "python" and (
            tests := re.findall(r"^def (test_\w+)", block.code, re.M)
        ):
            if not block.file and "kibitz.rl" not in block.code:
                run_tests(block, tests)
        elif block.language == "python":
            assert squeezed(block.code) in running, block.code


def test_the_pettingzoo_example_runs():
    pytest.importorskip("pettingzoo", reason="PettingZoo is not made for this Python")
    [block] = [b for page in PAGES for b in blocks_of(page) if "kibitz.rl" in b.code]
    run_tests(block, re.findall(r"^def (test_\w+)", block.code, re.M))


def test_the_tutorials_flaw_is_found_and_mended(cli, tmp_path):
    assert cli("new", "picnic").status == 0
    plan, gaps = "training=20000,learned/explore=40,learned/confirm=150", []
    for is_mend in (False, True):
        for block in blocks_of("docs/tutorial.md"):
            if block.file and (block.language == "diff") == is_mend:
                write(block, tmp_path)
        found = findings_of(playtest(str(tmp_path / "picnic"), plan))
        gaps.append(found["seat-advantage"].estimate.value if "seat-advantage" in found else 0)
    assert gaps[0] > 0.8 and gaps[1] < 0.3


@pytest.mark.parametrize("example", sorted((ROOT / "examples").iterdir()), ids=name_of)
def test_an_example_is_short_and_passes_its_checks(cli, brief_checks, example):
    assert len(text_of(example / "rules.py").splitlines()) <= 120
    assert cli("check", example, "--jobs", 1).status == 0


def test_the_reference_has_every_public_name_and_command():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`(.+?)`", text_of("docs/api.md")))))
    classes = (kibitz.Game, kibitz.Zone, kibitz.Board, kibitz.Grid, kibitz.Choice)
    members = {name for kind in classes for name in vars(kind) if not hasattr(list, name)}
    public = {*kibitz.__all__, *kit.__all__, *(name for name in members if name[0] != "_")}
    assert public - words == set()
    commands = text_of("docs/commands.md")
    for name, command in get_command(app).commands.items():
        flags = [flag for each in command.params for flag in each.opts if flag.startswith("--")]
        assert f"`{name}" in commands and [flag for flag in flags if flag not in commands] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere_and_commands_parse(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists() and (not anchor or anchor in anchors_of(linked)), (target, anchor)
    for line in re.findall(r"^ *kibitz (\w.*)", text_of(page).replace("\\\n", " "), re.M):
        name, *arguments = shlex.split(line, comments=True)
        assert get_command(app).commands[name].make_context(name, arguments).params


def test_every_answer_is_gathered_as_its_game_gives_it():
    gathered = squeezed(text_of("docs/games.md"))
    for page in BUNDLED.glob("*/playtest.md"):
        answer = re.search(r"\*\*In short:\*\*(.*?)\n\n", text_of(page), re.S)[1]
        assert squeezed(answer) in gathered
