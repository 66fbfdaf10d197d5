"""Nobody is let in: tokens, Host and Origin, the content policy, and the stated limits."""

import json
import re
import socket
import time

import pytest
from serving import PATIENCE, Person, Server
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.protocol import State
from websockets.sync.client import connect
from websockets.uri import parse_uri

from kibitz.table.base import limits
from kibitz.table.base.auth import Visitor
from kibitz.table.base.settings import Settings
from kibitz.table.rooms import connections
from kibitz.table.transport import server
from kibitz.table.transport.guards import TOO_FAST, is_our_host

from helpers import ROOT

NEW_TABLE = {"game": "pig", "seats": [{}, {}]}


def test_tokens_keys_and_seeds_cannot_be_guessed_and_tokens_are_not_stored(parlour, tmp_path):
    tokens = {parlour.person().http.post("/api/tokens").json()["token"] for _ in range(3)}
    assert len(tokens) == 3 and min(map(len, [*tokens, parlour.key])) >= 32
    assert max(Settings(tmp_path).seeds() for _ in range(5)) > 2**40
    ann, _ = parlour.seat("pig")
    data = parlour.lobby.settings.data
    stored = b"".join(file.read_bytes() for file in data.glob("tables.sqlite*"))
    assert ann.table.encode() in stored and ann.person.token.encode() not in stored
    assert (data.stat().st_mode | (data / "host-key").stat().st_mode) & 0o077 == 0


def test_a_request_needs_a_token_and_the_hosts_routes_need_the_key(parlour):
    ann, _ = parlour.seat("pig")
    tokenless, keyless = Person(parlour.url, token="short"), Person(parlour.url, key="k" * 32)
    assert tokenless.http.post("/api/tables", json=NEW_TABLE).status_code == 403
    assert "no token" in tokenless.visit(ann.table).last["message"]
    assert keyless.http.post("/api/records", content="{}").status_code == 403
    you = keyless.visit(ann.table).state["you"]
    assert (you["seats"], you["host"], you["runs"]) == ([], False, False)


def test_the_host_runs_a_table_but_does_not_hold_its_seats(parlour):
    ann, _ = parlour.seat("pig")
    host = parlour.host().visit(ann.table)
    assert host.state["you"]["runs"] and host.ask("sit", seat=0) == "That is not your seat."


def test_the_record_and_its_seed_stay_on_the_server_until_the_game_is_over(parlour):
    ann, _ = parlour.seat("pig")
    for route in ("record.json", "summary", "frame?step=0&everything=true"):
        assert parlour.host().http.get(f"/api/tables/{ann.table}/{route}").status_code == 403
    assert "seed" not in "".join([*ann.heard, ann.person.http.get("/api/tables").text])


@pytest.mark.parametrize(
    "host, alone, shared",
    [
        ("127.0.0.1:8357", True, True),
        ("localhost:8357", True, True),
        ("[::1]:8357", True, True),
        ("192.168.1.20:8357", False, True),
        ("elsewhere.test:8357", False, False),
        ("127.0.0.1.elsewhere.test", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_only_this_computers_names_are_ours(host, alone, shared):
    assert (is_our_host(host, share=False), is_our_host(host, share=True)) == (alone, shared)


def test_another_sites_host_or_origin_is_refused(parlour):
    http, address = parlour.host().http, f"ws://127.0.0.1:{parlour.port}/api/tables/any/socket"
    assert http.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    assert http.post("/api/tokens", headers={"Origin": parlour.url}).status_code == 200
    for origin in ("http://elsewhere.test", "null", "http://127.0.0.1"):
        assert http.post("/api/tokens", headers={"Origin": origin}).status_code == 403
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, origin=origin, proxy=None)


def test_every_kind_of_response_has_a_content_security_policy(parlour):
    ann, _ = parlour.seat("pig")
    picture = f"/boxes/{ann.state['table']['box']['copy']}/{ann.scene['players'][0]['token']}.svg"
    for path in ("/", f"/tables/{ann.table}", "/static/main.js", "/api/tables", "/lost", picture):
        headers = ann.person.http.get(path).headers
        policy = headers["content-security-policy"]
        assert re.match("default-src '(self|none)';", policy) and "script-src" not in policy
        assert headers["x-content-type-options"] == "nosniff"


def test_no_route_serves_a_file_by_its_path(parlour):
    ann, _ = parlour.seat("pig")
    box = f"/boxes/{ann.state['table']['box']['copy']}"
    for path in (f"{box}/rules.py", f"{box}/files/rules.py", "/static/%2e%2e/limits.py", "/docs"):
        assert ann.person.http.get(path).status_code == 404


def test_a_malformed_command_is_refused_and_the_link_stays_up(parlour):
    ann, _ = parlour.seat("pig")
    answer = {"type": "answer", "id": "1", "seat": 0, "keys": []}
    slips = [{"type": "dance"}, {"seat": "0"}, {"seat": 10**40}, {"keys": "1"}, {"spare": 1}]
    for message in ["", "[]", "[" * 5000, b"\xff", *[json.dumps(answer | s) for s in slips]]:
        ann.socket.send(message)
        assert ann.until(lambda heard: "id" in heard)["type"] == "refused"
    assert ann.answer("roll") is None


def test_a_message_past_the_size_limit_is_refused(parlour):
    ann, ben = parlour.seat("pig")
    too_much = " " * (limits.MESSAGE_BYTES + 1)
    assert ann.person.http.post("/api/tables", content=too_much).status_code == 413
    with pytest.raises(ConnectionClosed, match="1009"):
        ben.socket.send(too_much)
        ben.until(lambda _: False)
    assert ann.answer("roll") is None


def test_a_page_that_sends_too_fast_is_refused_and_then_dropped(parlour, monkeypatch):
    table = parlour.person().open("pig", ["me", "friend"])
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 3)
    page = parlour.person().visit(table)
    assert [page.ask("chat", text="") for _ in range(5)] == [None] * 3 + [TOO_FAST] * 2
    page.send("chat", text="")
    assert page.until(lambda message: message["type"] == "closed")["message"] == TOO_FAST


def test_open_tables_and_pages_are_limited(parlour, monkeypatch):
    ann, host = parlour.person(), parlour.host()
    table = ann.open("pig", ["me", "friend"])
    page = ann.visit(table)
    for limit, refusal in [
        ("OPEN_TABLES_A_GUEST", lambda: ann.http.post("/api/tables", json=NEW_TABLE).text),
        ("OPEN_TABLES", lambda: host.http.post("/api/tables", json=NEW_TABLE).text),
        ("SOCKETS_A_TABLE", lambda: host.visit(table).last["message"]),
    ]:
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, 1)
            assert re.search("1 (tables|pages)", refusal())
    monkeypatch.setattr(limits, "SOCKETS", 1)
    with connect(f"ws://127.0.0.1:{parlour.port}/api/tables/{table}/socket", proxy=None) as extra:
        assert "1 pages are open" in extra.recv(PATIENCE)
    assert page.ask("chat", text="still here") is None


def test_a_table_at_its_most_moves_stops(parlour, monkeypatch):
    ann, _ = parlour.seat("pig")
    monkeypatch.setattr(limits, "EVENTS_A_TABLE", 0)
    ann.answer("roll")
    assert ann.result["ending"] == "agreed-stop"


def test_a_page_that_has_stopped_reading_is_dropped_rather_than_queued_for():
    guest = connections.Guest(Visitor("", frozenset(), is_host=False))
    for _ in range(2 * connections.MOST_UNSENT):
        guest.send("notice", message="")
    assert guest.outbox.qsize() == 1 and guest.outbox.get_nowait() is None


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    for name, most in vars(limits).items():
        if name.isupper():
            assert f"{most:,}" in manual or f"{most // 10**6} MB" in manual, name


def test_a_page_that_answers_no_ping_is_seen_to_have_left(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "PING_SECONDS", 1)
    with Server(tmp_path) as pinging, socket.create_connection(("127.0.0.1", pinging.port)) as link:
        table = (ann := pinging.person()).open("pig", ["me", "friend"])
        page = ClientProtocol(parse_uri(f"ws://127.0.0.1:{pinging.port}/api/tables/{table}/socket"))
        page.send_request(page.connect())
        link.sendall(b"".join(page.data_to_send()))
        link.settimeout(PATIENCE)
        while page.state is not State.OPEN:
            page.receive_data(link.recv(4096))
        page.send_text(json.dumps({"type": "hello", "token": ann.token}).encode())
        link.sendall(b"".join(page.data_to_send()))
        until = time.monotonic() + PATIENCE
        while table not in pinging.lobby._pacers or pinging.lobby.rooms[table].guests:
            assert time.monotonic() < until
            time.sleep(0.05)
