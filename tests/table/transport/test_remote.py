"""`serve --public-url`, through a real Caddy: what someone with no key can and cannot do."""

import asyncio
import re
from typing import get_args

import httpx
import pytest
from PIL import Image
from proxying import behind_caddy
from serving import Clock, Person, write_games

from kibitz.table.base import limits
from kibitz.table.transport.commands import TableCommand
from kibitz.table.transport.design_commands import DesignCommand

ARTY = {
    "rules": """
        CARDS = read_cards("cards.csv")

        class Holder(Player):
            hand = zone(seen_by="owner")

        class Arty(Game[Holder]):
            def setup(self):
                for player, card in zip(self.players, CARDS):
                    player.hand.add([card])

            def turn(self, player):
                self.ask(player, "Go?", ["go"])
    """,
    "cards_csv": "name,art\nFox,fox.png\nOwl,owl.png\n",
}
OK, FORBIDDEN = 200, 403

# Each route's answer to a stranger who has no invitation, and to a player at the table.
ROUTES = {
    **{f"GET {page}": (OK, OK) for page in ("/", "/feedback", "/lab", "/cards", "/tables/{table}")},
    "GET /replays/{table}": (OK, OK),
    "GET /playtests/{playtest}": (OK, OK),
    "GET /cards/{picture}.svg": (404, 404),  # Only the host's page is told these pictures' names.
    "POST /api/tokens": (OK, OK),
    "POST /api/session": (OK, OK),
    "GET /api/tables": (OK, OK),
    "GET /api/tables/{table}/invitation": (404, OK),
    "GET /api/tables/{table}/invitation.svg": (404, OK),
    "GET /api/tables/{table}/summary": (404, FORBIDDEN),
    "GET /api/tables/{table}/frame": (404, FORBIDDEN),
    "GET /api/tables/{table}/record.json": (404, FORBIDDEN),
    "POST /api/tables/{table}/feedback": (404, FORBIDDEN),
    "DELETE /api/tables/{table}": (404, FORBIDDEN),
    "GET /api/playtests/{playtest}": (404, 404),
    "POST /api/playtests/{playtest}/tables": (404, 404),
    "GET /boxes/{copy}/files/{name}": (FORBIDDEN, OK),
    "GET /boxes/{copy}/{picture}.svg": (FORBIDDEN, OK),
    "GET /boxes/{copy}/rulebook": (FORBIDDEN, OK),
}
BODIES = {"feedback": {"seat": 0, "answers": []}}

# What each command is sent with, by someone who has the link but no seat.
COMMANDS = {
    "answer": {"seat": 0, "keys": []},
    "undo": {"seat": 0},
    "hold": {"seat": 0, "on": True},
    "flag": {"seat": 0},
    "sit": {"seat": 0},
    "see": {"seat": 0},
    "reseat": {"seat": 0, "to": "open"},
    "join": {"name": "Eve"},
    "stop": {"insist": True},
    "rewind": {"moves": 0},
    **{kind: {} for kind in ("start", "rematch", "play-on", "save-position")},
    "chat": {"text": "Hello"},
}


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    [game] = write_games(folder, arty=ARTY)
    (game / "widget.js").write_text("export function draw() {}")
    for name in ("fox", "owl", "felt"):
        Image.new("RGB", (8, 8), len(name)).save(game / f"{name}.png")
    with behind_caddy(folder, folders=[game], seconds=(clock := Clock())) as server:
        server.clock = clock
        yield server


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """All of these people come from one address."""
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 10**6)


@pytest.fixture
def pages(public):
    """The host's and Ben's."""
    host = public.host()
    ann = host.visit(host.open("arty", ["me", "friend"]))
    ben = public.person().visit(ann.table)
    assert ben.ask("join", name="Ben") is None
    yield ann.catch_up(), ben
    ann.close(), ben.close()


def box_of(page):
    return f"/boxes/{page.state['table']['box']['copy']}"


def own_card(page):
    return page.scene["players"][page.state["you"]["seat"]]["zones"][0]["cards"][0]["picture"]


def test_with_no_key_every_route_is_refused_but_those_that_an_invitation_needs(public, pages):
    ben, paths = pages[1], public.app.openapi()["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    known = {"copy": ben.state["table"]["box"]["copy"], "picture": own_card(ben), "number": 0}
    known |= {"name": "widget.js", "game": "pig", "sheet": "answers", "kind": "pdf"}
    known |= dict.fromkeys(("report", "playtest"), "0" * 16)

    def status(person, route, table):
        method, path = route.split()
        query = {"step": 0, "game": "pig", "table": table}
        body = BODIES.get(path.rpartition("/")[2], {}) if method in ("POST", "PUT") else None
        path = path.format(table=table, **known)
        return person.http.request(method, path, params=query, json=body).status_code

    stranger = Person(public.url, key="k" * 32)
    found = {r: (status(stranger, r, "0" * 16), status(ben.person, r, ben.table)) for r in routes}
    assert len(routes) > 35
    assert found == dict.fromkeys(routes, (FORBIDDEN, FORBIDDEN)) | ROUTES
    assert stranger.http.get("/api/tables").json() == {"tables": []}
    link = ben.person.http.get(f"/api/tables/{ben.table}/invitation").json()
    assert link == {"link": f"{public.url}/tables/{ben.table}", "shared": True}


def test_with_no_key_and_no_seat_every_command_but_chat_is_refused(public, pages):
    kinds = get_args(TableCommand | DesignCommand)
    assert {get_args(kind.model_fields["type"].annotation)[0] for kind in kinds} == set(COMMANDS)
    eve = public.person().visit(pages[0].table)
    refusals = {kind: eve.ask(kind, **details) for kind, details in COMMANDS.items()}
    assert [kind for kind, refusal in refusals.items() if refusal is None] == ["chat"]
    assert not any("cannot be used" in (refusal or "") for refusal in refusals.values())
    assert not re.search("Fox|Owl", "".join(eve.heard))
    assert "no such table" in public.person().visit("0" * 16).last["message"]


def test_only_the_host_opens_a_rematch(pages):
    ann, ben = pages
    assert ann.ask("stop", insist=True) is None
    assert "Only the host" in ben.ask("rematch")
    assert ann.ask("rematch") is None and ben.ask("rematch") is None


def test_a_cards_picture_and_art_reach_only_those_who_have_seen_it(public, pages):
    ann, ben = pages
    box, hidden = box_of(ann), own_card(ann)
    eve = public.person().visit(ann.table)
    assert eve.ask("chat", text=hidden, name=hidden) is None

    def reaches(page):
        paths = [f"{hidden}.svg", *(f"files/{name}.png" for name in ("fox", "owl", "felt"))]
        return [page.person.http.get(f"{box}/{path}").is_success for path in paths]

    assert reaches(ann) == [True, True, True, True]
    assert reaches(ben.catch_up()) == [False, False, True, True]
    assert reaches(eve) == [False, False, False, True]
    replies = [ben.person.http.get(f"{box}/{name}.svg").text for name in (hidden, "0" * 12)]
    assert replies[0] == replies[1]

    ann.ask("stop", insist=True)
    ben.person.http.get(f"/api/tables/{ann.table}/frame?step=0&everything=true").raise_for_status()
    assert reaches(ben) == [True, True, True, True]


def test_cookies_are_secure_and_open_only_what_their_browser_may_see(public, pages):
    ann, ben = pages
    cookies = [
        ann.person.http.post("/api/session").headers["set-cookie"],
        ben.person.http.post("/api/session").headers["set-cookie"],
        ann.person.http.get("/api/lab/reports?game=arty").headers["set-cookie"],
    ]
    for cookie in cookies:
        assert {"Secure", "HttpOnly", "SameSite=strict"} <= set(cookie.split("; "))
        assert public.key not in cookie

    def status(path, cookie):
        headers = {"cookie": cookie.partition(";")[0]}
        return httpx.get(
            public.url + path, headers=headers, verify=False, trust_env=False
        ).status_code

    picture = f"{box_of(ann)}/{own_card(ann)}.svg"
    assert [status(picture, cookie) for cookie in cookies] == [OK, 404, FORBIDDEN]
    assert status("/api/games", cookies[0]) == FORBIDDEN


def test_a_seat_cannot_be_taken_over_until_its_player_has_stayed_away(public, pages):
    ann, ben = pages
    public.clock.now += 10 * limits.AWAY_SECONDS
    assert "cannot be freed" in ann.ask("reseat", seat=1, to="open")
    assert ann.ask("reseat", seat=1, to="bot", bot="random") is None
    assert "cannot be freed" in ann.ask("reseat", seat=1, to="open")
    ben.close()
    ann.wait_for(lambda now: not now["table"]["seats"][1]["present"])
    assert "cannot be freed" in ann.ask("reseat", seat=1, to="open")
    assert "Owl" not in "".join(ann.heard)
    public.clock.now += limits.AWAY_SECONDS
    assert ann.ask("reseat", seat=1, to="open") is None


def test_another_sites_page_or_name_is_refused(public):
    http, direct = public.host().http, Person(public.direct).http
    assert http.post("/api/tokens", headers={"Origin": public.url}).is_success
    assert direct.post("/api/tokens", headers={"Origin": public.url}).is_success
    for origin in ("https://elsewhere.test", public.url.replace("https", "http")):
        assert http.post("/api/tokens", headers={"Origin": origin}).status_code == FORBIDDEN
    assert direct.get("/", headers={"Host": "elsewhere.test"}).status_code == 400


def forwarded(public, address):
    """As the proxy would pass them on."""
    return Person(public.direct, headers={"X-Forwarded-For": address})


def test_limits_hold_for_each_guest_by_the_address_that_the_proxy_gives(public, pages, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_AN_ADDRESS", 1)
    monkeypatch.setattr(limits, "VISITORS_AN_ADDRESS", 1)
    wish = {"game": "arty", "seats": [{}, {"bot": "random"}], "cap": 9}
    link = f"/api/playtests/{public.host().http.post('/api/playtests', json=wish).json()['id']}"
    addresses = ["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2"]
    guests, are_first = [forwarded(public, a) for a in addresses], [True, False, True, True, False]
    visits = [guest.visit(pages[0].table) for guest in guests]
    assert [visit.last["type"] == "state" for visit in visits] == are_first
    assert [guest.http.post(f"{link}/tables", json={}).is_success for guest in guests] == are_first

    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 2)
    for guest in (forwarded(public, "192.0.2.3"), forwarded(public, "192.0.2.4")):
        assert [guest.http.get("/api/tables").status_code for _ in range(3)] == [OK, OK, 429]


def test_a_guest_cannot_choose_their_address(public, parlour, pages, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_AN_ADDRESS", 2)
    through_caddy = Person(public.url, headers={"X-Forwarded-For": "192.0.2.5"})
    assert "from your network" in through_caddy.visit(pages[0].table).last["message"]

    async def ask(server, client, address):
        transport = httpx.ASGITransport(server.config.loaded_app, client=(client, 1))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
            return (
                await http.post("/api/tokens", headers={"X-Forwarded-For": address})
            ).status_code

    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 1)
    for server, client in ((public, "192.0.2.6"), (parlour, "127.0.0.1")):
        assert [asyncio.run(ask(server, client, f"192.0.2.{n}")) for n in (7, 8)] == [OK, 429]
