"""What was written against a release keeps working, and what it stored still opens."""

import json
import shutil
from pathlib import Path

import pytest
from release.surface import surface
from serving import Person, Server
from stored import released_data

from kibitz import __version__
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.saved_games import open_record

HERE = Path(__file__).parent
ADD = "To promise these too, run tests/release/keep.py. Otherwise make them private."


def kept(pattern):
    paths = sorted(HERE.glob(f"*.*.*/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(HERE)))


def test_the_public_names_arguments_flags_and_routes_are_the_pinned_ones():
    pinned, present = set((HERE / "surface.txt").read_text().splitlines()), surface()
    assert sorted(pinned - present) == [], "These were promised, and must stay."
    assert sorted(present - pinned) == [], ADD


def test_every_game_has_a_golden_record_of_this_version():
    assert sorted(file.stem for file in HERE.glob(f"{__version__}/records/*")) == bundled_ids()


@kept("records/*.json")
def test_a_golden_record_replays_to_the_same_end(path):
    saved = open_record(path)
    assert saved.replay.divergence is None
    assert saved.replay.match.outcome.ending == json.loads(path.read_text())["ending"]


@kept("*/rules.py")
def test_a_game_folder_still_checks_and_prints(cli, brief_checks, tmp_path, path):
    folder = shutil.copytree(path.parent, tmp_path / path.parent.name)
    assert cli("check", folder, "--players", 2, "--jobs", 1).status == 0
    assert cli("print", folder, "--out", "game.pdf").status == 0


@kept("design")
def test_a_design_still_prints_and_its_free_table_replays(cli, path):
    assert cli("print", path, "--out", "cards.pdf").status == 0
    replayed = cli("replay", path.with_suffix(".json"), "--game", path, "--json")
    assert (replayed.status, replayed.json["warnings"]) == (0, [])


@kept("data")
def test_a_stored_data_folder_opens_whole(tmp_path, path):
    with Server(released_data(tmp_path, path)) as server:
        for name, table in json.loads((path / "expected.json").read_text()).items():
            page = Person(server.url, token=table["token"]).visit(table["id"]).catch_up()
            assert (page.state["table"]["status"], page.state["you"]["seat"]) == (name, 0)
            assert (page.log, page.result) == (table["log"], table["result"])
            assert "Good luck, Zoë ♠" in page.chat and page.state["table"]["trouble"] is None
            page.close()
        http, game = server.host().http, {"game": "crazy-eights"}
        assert "Yes, a lot" in http.get("/api/feedback/answers.csv", params=game).text
        assert len(http.get("/api/feedback/moments.csv", params=game).text.splitlines()) > 1
        assert len(http.get("/api/lab/reports", params=game).json()["reports"]) == 1
