"""What the host reads of people's games: on the feedback page, as CSV, and in a playtest."""

import csv
import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from crown import eventually, play_crown, write_crown
from serving import Person, Server

from kibitz.folder.loading import load_game
from kibitz.kit.looks import QUESTIONS
from kibitz.sheets.formats.writing import as_text
from kibitz.table.storage.finished_games import people_of
from kibitz.table.storage.home import FILE

ANSWERS = ['=HYPERLINK("x")', "8/10", 'Zoë said "no",\nthen; 日本語', "<b>bold</b>"]
QUICKLY = ("--bots", "random", "--time", 1, "--jobs", 1)


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """One game under older rules. Then four among people, one with a bot, and one unfinished."""
    place = tmp_path_factory.mktemp("evening")
    folder = Path(write_crown(place, "option(2,", "option(10,"))
    with Server(place / "data", folders=[folder], pace=50) as server:
        host, guest = Person(server.url, server.key), Person(server.url)
        old = load_game(str(folder)).fingerprint
        play_crown(guest, "take", answers=["Too short"])
        write_crown(place)
        with_bot = play_crown(guest, "take", seats=("me", "random"))
        play_crown(guest, "take")
        play_crown(guest, "wait", "wait", "take")
        play_crown(guest, "wait", "stop")
        flagged = play_crown(guest, "wait", "-why wait?", "take", answers=ANSWERS)
        play_crown(guest, "my secret plan")
        yield SimpleNamespace(**locals(), data=place / "data")


def get(person, path, **query):
    reply = person.http.get(f"/api/feedback{path}", params=query)
    assert reply.status_code == 200, reply.text
    return reply


@pytest.mark.parametrize("path", ["", "/versions", "/figures", "/answers.csv", "/moments.csv"])
def test_only_the_host_may_read_it(evening, path):
    query = {"game": "game", "table": evening.flagged}
    assert evening.guest.http.get(f"/api/feedback{path}", params=query).status_code == 403


def test_answers_and_flags_are_kept_by_rules_version(evening):
    assert get(evening.host, "").json() == {
        "games": [{"id": "game", "name": "Crown", "games": 6}],
        "flags_to_come": 1,
    }
    reply = get(evening.host, "/versions", game="game")
    new, old = reply.json()["versions"]
    assert (new["fingerprint"], old["fingerprint"]) == (reply.json()["current"], evening.old)
    assert old["tables"][0]["forms"][0]["answers"][0] == [QUESTIONS[0], "Too short"]
    (moment,) = new["tables"][0]["moments"]
    assert (moment["seat"], moment["step"], moment["note"]) == (1, 1, "-why wait?")
    assert new["groups"] == [evening.flagged, evening.with_bot]
    assert "secret plan" not in reply.text


def test_an_unplayed_game_is_explained(evening):
    reply = evening.host.http.get("/api/feedback/answers.csv", params={"game": "../pig"})
    assert reply.status_code == 404 and "Nobody has finished" in reply.text


@pytest.mark.parametrize(("name", "separator"), [("comma", ","), ("semicolon", ";")])
def test_the_csv_keeps_text_as_text(evening, name, separator):
    def rows_of(sheet):
        content = get(evening.host, f"/{sheet}.csv", game="game", separator=name).content
        assert content.startswith(b"\xef\xbb\xbf")
        text = io.StringIO(content.decode("utf-8-sig"), newline="")
        return list(csv.DictReader(text, delimiter=separator))

    new, old = rows_of("answers")
    assert [new[q] for q in QUESTIONS[:4]] == [f"'{ANSWERS[0]}", "'8/10", *ANSWERS[2:]]
    assert (new["Won"], new["Turns"], new["Bots sat in"]) == ("no", "2", "no")
    assert (old["Won"], old["Rules version"]) == ("yes", f"v{evening.old}")
    (flag,) = rows_of("moments")
    assert flag["Note"] == "'-why wait?"
    assert flag["Replay"].endswith(f"/replays/{evening.flagged}?step=1&seat=1")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *[(text, f"'{text}") for text in ("+1", " @A1", "\tx", "\uff1d1+1", "1-2", "3:30")],
        *[(text, text) for text in ("7", "1-2 more cards", "good:\n- dice", "a = b", "")],
        ("\0=1+1", "'=1+1"),
        ("fine;=1+1", "fine;'=1+1"),
        ("fine\n@SUM(A1)", "fine\n'@SUM(A1)"),
    ],
)
def test_a_cell_is_marked_only_if_a_spreadsheet_would_change_it(text, cell):
    assert as_text(text) == cell


def test_peoples_figures_stand_beside_bots_that_play_once(evening):
    def figures(table):
        return get(evening.host, "/figures", table=table).json()

    first = figures(evening.flagged)
    assert first["waiting"] and first["columns"] == ["Only people: 4 games"]
    eventually(lambda: not figures(evening.flagged)["waiting"])
    both = figures(evening.flagged)
    rows = {row["label"]: [tuple(cell.values()) for cell in row["cells"]] for row in both["rows"]}
    assert both["columns"][1].endswith("bots: 1,000 games")
    # Turns 1, 2 and 3 have a standard error of 0.577, and Student's t for them is 4.303.
    assert rows["Turns"][0] == ("2", "3 games; 0 to 4.48")
    assert rows["Seat 1 wins, ties split"][0] == ("67%", "2 of 3; 21% to 94%")
    assert [value for value, _ in rows["Ending: agreed-stop"]] == ["25%", "0%"]
    mixed = figures(evening.with_bot)
    assert mixed["columns"] == ["People, with bots sitting in: 1 game", both["columns"][1]]


def test_a_playtest_has_peoples_games_apart_from_the_bots(evening, cli):
    found = cli("playtest", evening.folder, *QUICKLY, "--data", evening.data, "--json").json
    people, mixed, old = found["people"]["groups"]
    assert (people["games"], people["played_out"], people["with_bots"]) == (4, 3, False)
    assert people["endings"] == {"agreed-stop": 1, "crowned": 3}
    assert [won["estimate"] for won in people["seat_wins"]] == [2 / 3, 1 / 3]
    assert (mixed["games"], mixed["with_bots"], mixed["same_rules"]) == (1, True, True)
    assert (old["fingerprint"], old["same_rules"]) == (evening.old, False)
    assert list(found["samples"][0]["endings"]) == ["crowned"]
    told = cli("playtest", evening.folder, *QUICKLY, "--data", evening.data).out
    for text in (told, Path("report.html").read_text()):
        assert f"Other rules (version {evening.old[:8]}), 2 players, waits=10" in text
        assert "People, with bots sitting in: 1 game" in text
        assert text.count("Only random bots") == 2


def test_another_folder_of_the_same_name_has_none_of_them(evening, tmp_path):
    other = load_game(write_crown(tmp_path, "option(2,", "option(7,"))
    assert people_of(other, evening.data) == ([], None)


@pytest.fixture
def closed_data(evening, tmp_path):
    """A data folder as a stopped server leaves it, with a name that a URI must escape."""
    (data := tmp_path / "my #1 100% data").mkdir()
    live, copy = sqlite3.connect(evening.data / FILE), sqlite3.connect(data / FILE)
    with closing(live), closing(copy):
        live.backup(copy)
    return data


def change(data, statement):
    with closing(sqlite3.connect(data / FILE)) as db, db:
        db.execute(statement)


def contents(data):
    return {file.name: file.read_bytes() for file in data.iterdir()}


def test_reading_changes_nothing(evening, closed_data):
    change(closed_data, "DELETE FROM alembic_version")
    before, folder = contents(closed_data), load_game(str(evening.folder))
    assert [len(group.games) for group in people_of(folder, closed_data).groups] == [4, 1, 1]
    assert contents(closed_data) == before
    shutil.rmtree(closed_data)
    assert "holds no tables" in people_of(folder, closed_data).trouble
    assert not closed_data.exists()


@pytest.mark.parametrize(
    "statement",
    [
        "DROP TABLE events",
        "UPDATE tables SET result = '{'",
        "UPDATE tables SET result = NULL",
        "UPDATE tables SET options = '{\"waits\": []}'",
        "UPDATE tables SET result = json_set(result, '$.turns', 'many')",
    ],
)
def test_damage_is_told_and_raises_nothing(evening, closed_data, statement):
    change(closed_data, statement)
    groups, trouble = people_of(load_game(str(evening.folder)), closed_data)
    assert not groups and f"{FILE} cannot be read" in trouble


def test_a_damaged_data_folder_does_not_fail_a_playtest(evening, cli, tmp_path):
    (tmp_path / FILE).write_bytes(b"not a database" * 100)
    result = cli("playtest", evening.folder, *QUICKLY, "--data", tmp_path)
    assert result.status == 0
    assert "People's games are left out" in result.out and "not a database" in result.out
