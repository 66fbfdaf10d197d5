"""What `kibitz serve` does before it takes its first request."""

import asyncio
import json
import os
import socket
import time
from types import SimpleNamespace

import pytest
from serving import write_games

from kibitz.studio import report_store
from kibitz.studio.cleanup import DAYS_KEPT
from kibitz.table.base.settings import Settings
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.storage.copies import keep_copy, place_of_copy
from kibitz.table.storage.rows import Seat
from kibitz.table.transport import server

RULES = """
class Short(Game):
    def turn(self, player):
        self.ask(player, "Go?", ["go"])
"""


@pytest.fixture
def start(cli, monkeypatch):
    """Runs `serve` up to where it would wait. Whatever host it asks for, it gets loopback."""
    asked, create_server = SimpleNamespace(), socket.create_server

    def on_loopback(address, **how):
        asked.host = address[0]
        return create_server(("127.0.0.1", 0), **how)

    def note(app, listener):
        asked.invitations, asked.port = app.state.shared_address, listener.getsockname()[1]

    def run(*arguments):
        result = cli("serve", "--data", "data", "--no-browser", *arguments)
        assert result.status == 0, result.err
        asked.out = result.out
        return asked

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(server, "_run", note)
    return run


def test_without_share_only_this_computer_can_connect(start):
    started = start()
    assert (started.host, started.invitations) == ("127.0.0.1", None)
    assert "Only this computer can connect" in started.out


def test_share_listens_everywhere_and_prints_the_home_networks_address(start, monkeypatch):
    found = ["127.0.0.1", "169.254.0.7", "172.17.0.1", ("::1", 0, 0), "192.168.1.20", "10.0.0.5"]
    card = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in found])
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [card])
    started = start("--share")
    assert (started.host, started.invitations) == ("0.0.0.0", f"http://192.168.1.20:{started.port}")
    assert f"Open http://127.0.0.1:{started.port}/#key=" in started.out
    assert f"Others on your network can open {started.invitations}\n" in started.out


def test_share_says_so_if_there_is_no_network(start, monkeypatch):
    monkeypatch.setattr(server.ifaddr, "get_adapters", list)
    said = start("--share").out
    assert "on no network" in said and "Others on your network" not in said


def age(folder):
    for place in [folder, *folder.rglob("*")]:
        os.utime(place, (long_ago := time.time() - (DAYS_KEPT + 1) * 24 * 3600, long_ago))


def test_old_copies_go_unless_something_needs_them(start, tmp_path):
    data, [folder] = tmp_path / "data", write_games(tmp_path, short=RULES)
    lobby, kept = Lobby(Settings(data, folders=[folder])), {}
    for use in ("table", "report", "crash", "offered", "nothing", "lately"):
        (folder / "notes.md").write_text(use)
        kept[use] = place_of_copy(data, keep_copy(data, folder), "short")
    box = asyncio.run(lobby.shelf.box(kept["table"].parent.name, "short"))
    row = asyncio.run(lobby.draft(box, "short", "", [Seat(), Seat()], None, {}))
    asyncio.run(lobby.open(row, True))
    lobby.close()
    (data / "crashes").mkdir()
    (data / "crashes/crash.json").write_text(json.dumps({"game": str(kept["crash"])}))
    (own := data / "games/my-own-game").mkdir()
    (report := data / report_store.FOLDER / report_store.new_id()).mkdir(parents=True)

    for _ in range(2):
        age(data / "games")
        start()  # The report cannot be read yet, so it might need any copy.
    assert all(place.is_dir() for place in kept.values())

    words = dict.fromkeys(("id", "game", "reference", "fingerprint", "setup", "extent"), "")
    lists = {name: [] for name in ("verdict", "findings", "unsettled", "series")}
    about = {"kind": "playtest", "copy_id": kept["report"].parent.name, "at": 0, "changes": None}
    (report / report_store.SUMMARY).write_text(json.dumps(words | lists | about))
    start()  # However old they are, this only finds that some are not needed.
    assert all(place.is_dir() for place in kept.values())

    age(data / "games")
    keep_copy(data, folder)
    start(str(kept["offered"]))
    left = {file.read_bytes() for file in (data / "games").rglob("*") if file.is_file()}
    assert [use for use in kept if use.encode() not in left] == ["nothing"]
    assert [use for use, place in kept.items() if not (place / "rules.py").exists()] == ["nothing"]
    assert own.is_dir()
