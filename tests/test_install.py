"""Kibitz runs outside its checkout, installed from a wheel or from a git URL."""

import json
import shutil
import subprocess
import sys

import pytest
from printed import text_of
from serving import Person, ServerProcess

from kibitz.folder.catalogue import bundled_ids

from helpers import KIBITZ, ROOT


def run(*command, **how):
    return subprocess.check_output(list(map(str, command)), text=True, **how)


def wheel(source, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source)
    return next(tmp_path.glob("*.whl"))


def git_url(source, tmp_path):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Copy"]):
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


def files_in(package):
    files = (path.relative_to(package) for path in package.rglob("*") if path.is_file())
    return {path for path in files if "__pycache__" not in path.parts}


def check_the_table(site, data):
    """Opening a table runs the migrations, and a picture needs the Typst sources."""
    (site / "kibitz/table/static/installed.txt").write_text("This copy")
    with ServerProcess(data) as server:
        person = Person(server.url, server.key)
        assert person.http.get("/static/installed.txt").text == "This copy"
        assert "/static/main.js" in person.http.get("/").text
        visit = person.visit(person.open("tic-tac-toe", ["me", "me"]))
        state = visit.wait_for(lambda state: state["game"])
        copy, board = state["table"]["box"]["copy"], state["game"]["scene"]["boards"][0]
        assert "<svg" in person.http.get(f"/boxes/{copy}/{board['picture']}.svg").text
        visit.close()


def check_the_press(site):
    with (site / "kibitz/games/tic-tac-toe/rulebook.md").open("a") as rulebook:
        rulebook.write("\nThis copy")
    run(*KIBITZ, "print", "tic-tac-toe", "--out", "game.pdf")
    assert "This copy" in text_of("game.pdf")


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_is_whole_and_works(tmp_path, monkeypatch, package):
    source, site = tmp_path / "source", tmp_path / "site-packages"
    shutil.copytree(ROOT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    install = [sys.executable, "-m", "uv", "pip", "install", "-q", "--python", sys.executable]
    run(
        *install,
        "--no-cache",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        site,
        package(source, tmp_path),
    )
    assert files_in(site / "kibitz") == files_in(source / "src/kibitz")
    shutil.rmtree(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(site))
    listed = json.loads(run(site / "bin" / "kibitz", "games", "--json"))["games"]
    assert [game["id"] for game in listed] == bundled_ids()
    plan = "random/explore=20,random/confirm=40"
    report = json.loads(run(*KIBITZ, "playtest", "quantum-orcas", "--plan", plan, "--json"))
    assert report["findings"][0]["witness"]["file"].startswith(str(site))
    assert "<svg" in (tmp_path / "report.html").read_text()
    check_the_table(site, tmp_path / "tables")
    check_the_press(site)
