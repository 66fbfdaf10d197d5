"""Stepping through a finished game, a record or a lab witness."""

import json
from pathlib import Path
from random import Random

from serving import any_answer

from kibitz.studio import app

GAMES = {
    "fragile": """
        class Fragile(Game):
            def turn(self, player):
                player.score += self.ask(player, "How far?", [1, 2])
                self.ratio = 1 / (4 - player.score)
                if player.score > 4:
                    self.end("far")
    """
}


def frame(person, table, step, **view):
    reply = person.http.get(f"/api/tables/{table}/frame", params={"step": step, **view})
    assert reply.status_code == 200, reply.text
    return reply.json()


def hand_of(scene, seat):
    return [card["words"] for card in scene["players"][seat]["zones"][0]["cards"]]


def test_a_replay_shows_each_step_as_each_seat_saw_it(parlour):
    pages, random, seen = parlour.seat("crazy-eights"), Random(0), []
    pages.append(parlour.person().visit(table := pages[0].table))
    for _ in range(6):
        seen.append([(page.catch_up().scene, page.log) for page in pages])
        (seat,) = pages[0].state["game"]["waiting"]
        pages[seat].ask("answer", seat=seat, **any_answer(pages[seat].question, random))
    pages[0].ask("stop", insist=True)
    anyone = parlour.person()
    assert pages[0].result["steps"] == 6
    for step, views in enumerate(seen):
        for view, (scene, log) in zip([{"seat": 0}, {"seat": 1}, {}], views, strict=True):
            shown = frame(anyone, table, step, **view)
            assert shown["scene"] == {**scene, "question": None}
            assert [text for _, _, text in shown["lines"]] == log
    open_hands = frame(anyone, table, 0, everything=True)["scene"]
    for seat in (0, 1):
        assert hand_of(open_hands, seat) == hand_of(seen[0][seat][0], seat)
    assert frame(anyone, table, 10**20) == frame(anyone, table, 6)
    for query in ("step=0&seat=2", "step=0&seat=-1", "step=x", ""):
        assert anyone.http.get(f"/api/tables/{table}/frame?{query}").status_code == 400


def test_a_downloaded_record_replays_in_the_terminal_and_at_the_table(parlour, cli):
    ann, ben = parlour.seat("pig", options={"target": 1})
    page = ann
    while not page.result:
        page = ann if ann.catch_up().question else ben.catch_up()
        page.answer(page.question["options"][0]["label"])
    text = ann.person.http.get(f"/api/tables/{ann.table}/record.json").text
    Path("game.json").write_text(text)
    assert "holds and banks" in cli("replay", "game.json").out
    host = parlour.host()
    copy = host.http.post("/api/records", content=text).json()["id"]
    assert frame(host, copy, 99) == frame(host, ann.table, 99)


def test_a_lab_witness_opens_at_the_table(parlour, cli, monkeypatch):
    folder = parlour.lobby.settings.folders[0]
    report = cli("playtest", folder, "--bots", "random", "--time", 1, "--jobs", 1, "--json").json
    (witness,) = [found["witness"] for found in report["findings"] if found["kind"] == "crash"]
    pages = []
    monkeypatch.setattr(app, "host", lambda lobby, page, *_: (lobby.close(), pages.append(page)))
    assert cli("play", witness["record"], "--data", parlour.lobby.settings.data).status == 0
    host, table = parlour.host(), pages[0].removeprefix("/replays/")
    result = host.http.get(f"/api/tables/{table}/summary").json()["table"]["result"]
    assert (result["fault"]["file"], result["fault"]["line"]) == ("rules.py", witness["line"])
    last = frame(host, table, result["steps"])["scene"]
    assert "4" in [player["score"] for player in last["players"]]


def test_an_uploaded_record_is_checked_and_its_path_is_never_followed(parlour, tmp_path):
    ann, _ = parlour.seat("fragile")
    ann.answer("1")
    ann.ask("stop", insist=True)
    record = ann.person.http.get(f"/api/tables/{ann.table}/record.json").json()
    assert record["game"] == "fragile"
    (tmp_path / "rules.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for content, reason in [
        ("{", "not complete JSON"),
        (json.dumps(record | {"game": str(tmp_path)}), "not in this lobby"),
        (json.dumps(record | {"answers": [[0, [7]]]}), "not on offer"),
        (json.dumps(record | {"players": 9}), "2 players"),
    ]:
        assert reason in parlour.host().http.post("/api/records", content=content).json()["error"]
    assert not (tmp_path / "ran").exists()
