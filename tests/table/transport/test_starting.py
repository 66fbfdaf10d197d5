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
from kibitz.table.transport import addresses, server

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


def have_adapters(monkeypatch, adapters):
    found = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1", 0, 0))]
        )
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)


def test_share_listens_everywhere_and_prints_the_home_networks_address(start, monkeypatch):
    found = ["127.0.0.1", "169.254.0.7", "172.17.0.1", "192.168.1.20", "10.0.0.5"]
    have_adapters(monkeypatch, {f"eth{at}": ip for at, ip in enumerate(found)})
    started = start("--share")
    assert (started.host, started.invitations) == ("0.0.0.0", f"http://192.168.1.20:{started.port}")
    assert f"Open http://127.0.0.1:{started.port}/#key=" in started.out
    assert f"Others on your network can open {started.invitations}\n" in started.out


def test_share_says_so_if_there_is_no_network(start, monkeypatch):
    have_adapters(monkeypatch, {"lo": "127.0.0.1", "docker0": "172.17.0.1"})
    said = start("--share").out
    assert "on no network" in said and "Others on your network" not in said


VIRTUAL = {
    "vboxnet0": "192.168.56.1",
    "vmnet8": "192.168.116.2",
    "docker0": "172.17.0.1",
    "br-0123456789ab": "192.168.32.2",
    "tailscale0": "100.101.102.103",
    "utun4": "192.168.200.7",
    "bridge100": "192.168.64.2",
    "wg0": "192.168.7.2",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.99.2",
    "Hyper-V Virtual Ethernet Adapter": "192.168.144.2",
    "Tailscale Tunnel": "100.70.1.2",
    "Ethernet 3": "192.168.56.1",
    "Ethernet 4": "100.70.1.3",
}


@pytest.mark.parametrize("ip", ["192.168.1.20", "10.4.0.17", "172.20.10.2", "198.51.100.9"])
@pytest.mark.parametrize("name", ["wlp3s0", "en0", "br0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_a_real_adapter_comes_before_any_virtual_one(monkeypatch, name, ip):
    for adapters in (VIRTUAL | {name: ip}, {name: ip} | VIRTUAL):
        have_adapters(monkeypatch, adapters)
        assert addresses.network_address() == ip


def test_invitations_carry_the_address_that_is_given(start, monkeypatch):
    have_adapters(monkeypatch, {"en0": "192.168.1.20"})
    started = start("--address", "Den.Example.Test")
    assert (started.host, started.invitations) == (
        "0.0.0.0",
        f"http://den.example.test:{started.port}",
    )


def test_with_a_public_url_only_the_proxy_can_connect(start):
    started = start("--public-url", "https://Games.Example.Test:443/")
    assert (started.host, started.invitations) == ("127.0.0.1", "https://games.example.test")
    assert "Open https://games.example.test/#key=" in started.out
    assert f"at http://127.0.0.1:{started.port}." in started.out


@pytest.mark.parametrize(
    "flags",
    [
        *[["--address", bad] for bad in ("", "den:80", "http://den", "a b", "0.0.0.0", "::1")],
        *[["--public-url", f"https://{bad}"] for bad in ("", "a.test/x", "u@a.test", "a.test?x")],
        ["--public-url", "http://a.test"],
        ["--public-url", "a.test"],
        ["--public-url", "https://a.test", "--share"],
    ],
    ids=" ".join,
)
def test_an_address_that_cannot_work_is_refused(cli, tmp_path, flags):
    result = cli("serve", "--data", "data", *flags)
    assert result.status == 2 and flags[0] in result.err and not (tmp_path / "data").exists()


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


def test_a_folders_notes_and_faults_are_told_in_the_terminal(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(server, "_run", lambda *_: None)
    rules = f"\nCARDS = read_cards('cards.csv')\n{RULES}"
    [folder] = write_games(tmp_path, noted=rules)
    (folder / "cards.csv").write_bytes("name\nCrème brûlée\n".encode("cp1252"))
    result = cli("serve", folder, "--data", "data", "--port", 0, "--no-browser")
    assert result.status == 0 and result.err.count("Note: ") == 1 and "cards.csv" in result.err
    (folder / "rules.py").write_text("\nbroken(")
    result = cli("serve", folder, "--data", "data", "--port", 0, "--no-browser")
    assert result.status == 1 and f"{folder / 'rules.py'}, line 2" in result.err
