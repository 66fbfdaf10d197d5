"""The manual's code runs, its links lead somewhere, and its answers are the games' own."""

import re
import shlex
import subprocess

import pytest
from PIL import Image
from printed import pages_of
from typer.main import get_command

import kibitz
from kibitz import kit
from kibitz.cli.main import app
from kibitz.folder.catalogue import BUNDLED

from helpers import KIBITZ, ROOT
from manual import PAGES, blocks_of, text_of, write

DAY_ONE, TUTORIAL = ROOT / "docs/day-one.md", ROOT / "docs/tutorial.md"
JUDGING = (
    "training=30000,second-training=30000,second-training-seed=1,learned/explore=20,"
    "learned/confirm=60,census=20,screening-1=100,screening-2=80,"
    "adapting-1=8000,adapting-2=8000,confirming=150"
)
PLANS = {
    (DAY_ONE, "playtest"): "random/explore=20,random/confirm=20",
    (TUTORIAL, "playtest"): JUDGING,
    (TUTORIAL, "balance"): f"{JUDGING},prices=1,price-games=300,price-training=20000",
}


def name_of(page):
    return f"{page.parent.name}/{page.name}"


def run_tests(block, tests):
    assert tests
    exec(block.code + "".join(f"\n{test}()" for test in tests), {})


def squeezed(code):
    return " ".join(code.split())


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if p not in (DAY_ONE, TUTORIAL) and any(b.file for b in blocks_of(p))],
    ids=name_of,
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


def open_a_table(arguments):
    """On this computer only."""
    own = [each for each in arguments if each != "--share"]
    command = [*KIBITZ, *own, "--no-browser", "--data", "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("/tables/" in line for line in server.stdout)
        finally:
            server.kill()


def follow(page, cli, folder):
    """Save each file and run each command, in order. Gives what the commands printed.

    Quoted output must come from the command before it, though its figures may differ.
    """
    printed = []
    for block in blocks_of(page):
        if block.file:
            write(block, folder)
        elif block.language == "text":
            assert without_figures(block.code) in without_figures(printed[-1]), printed[-1]
        elif block.language == "sh":
            for line in block.code.splitlines():
                _, name, *arguments = shlex.split(line, comments=True)
                if name == "play":
                    open_a_table([name, *arguments])
                    continue
                plan = PLANS.get((page, name))
                result = cli(name, *arguments, *(["--plan", plan, "--jobs", 1] if plan else []))
                assert result.status == 0, result.out + result.err
                printed.append(result.out + result.err)
    return printed


def without_figures(text):
    return re.sub(r"[-+]?\d[\d,.]*", "N", squeezed(text))


def test_the_tutorial_leads_from_a_spreadsheet_to_a_repriced_card(cli, tmp_path, brief_checks):
    _, _, checked, _, balanced, mended, _ = follow(TUTORIAL, cli, tmp_path)
    assert "rulebook" not in checked
    assert "Change its cost from 1 to 4." in squeezed(balanced)
    assert "Cake is too strong" not in squeezed(mended)
    assert any("After 8 rounds" in squeezed(page.text) for page in pages_of("picnic.pdf"))

    assert cli("new", "again", "--from", "cards.csv").status == 0
    kept = text_of(tmp_path / "picnic/rules.py").partition("class Guest")[0]
    assert kept + "class Holder" in text_of(tmp_path / "again/rules.py")


def test_day_one_runs_and_its_look_goes_with_it(cli, tmp_path):
    follow(DAY_ONE, cli, tmp_path)
    result = cli("print", "cards.csv")
    assert (result.status, result.err) == (0, "")
    assert 'layout = "creature"' in text_of(tmp_path / "my-game/design.toml")


def test_the_press_takes_the_template_and_the_pitch_on_its_page(cli, tmp_path):
    assert cli("new", "mine").status == 0
    Image.new("RGB", (60, 40)).save(tmp_path / "mine/table.jpg")
    for block in blocks_of("docs/press.md"):
        if file := {"toml": "mine/design.toml", "typst": "mine/card.typ"}.get(block.language):
            write(block._replace(file=file), tmp_path)
    assert cli("print", "mine", "--only", "cards", "--backs", "duplex").status == 0
    assert cli("export", "mine", "--to", "sell-sheet", "--out", "pitch.pdf").status == 0
    assert "Nobody is ever out" in squeezed(pages_of("pitch.pdf")[0].text)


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
