"""Friends far away: HTTPS through a real Caddy, blind playtests, and links that recover."""

from functools import partial
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from proxying import behind_caddy

from browser.conftest import PACE
from browser.screens import DESKTOP, PHONE, Screen
from kibitz.table.rooms import connections
from kibitz.table.transport import sockets


@pytest.fixture
def public(tmp_path):
    with behind_caddy(tmp_path, pace=PACE) as server:
        yield server


@pytest.fixture
def arrive(chromium, public):
    """A browser that has never been here, and takes Caddy's own certificate."""
    trusting = partial(chromium.new_context, ignore_https_errors=True)
    browser, screens = SimpleNamespace(new_context=trusting, contexts=[]), []

    def open_screen(size, link):
        screens.append(Screen(browser, public, False, size, False, True))
        screens[-1].page.goto(link)
        return screens[-1]

    yield open_screen
    faults = [fault for screen in screens for fault in screen.faults]
    for screen in screens:
        screen.close()
    assert not faults


def test_two_browsers_play_a_whole_game_through_https_and_a_reload(public, arrive):
    host = arrive(DESKTOP, f"/#key={public.key}")
    host.button("Goofspiel").click()
    host.page.get_by_label("Seat 2", exact=True).select_option(":friend")
    host.page.locator("summary", has_text="Options").click()
    host.page.locator("[name=cards]").fill("4")
    host.button("Open the table").click()
    link = host.page.get_by_label("Anyone with this link").input_value()
    assert link.startswith(f"{public.url}/tables/")

    guest = arrive(PHONE, "/")
    expect(guest.page.get_by_role("heading", name="Games here are by invitation")).to_be_visible()
    expect(guest.page.locator(".game")).to_have_count(0)
    guest.join(table := link.rpartition("/")[2], "Mina")
    assert host.click_a_move() and guest.click_a_move()
    hand = guest.page.locator(".mine [data-lit]")
    expect(hand).to_have_count(3)
    guest.page.reload()
    expect(hand).to_have_count(3)
    assert guest.broken_pictures() == host.broken_pictures() == []
    while [host.click_a_move(), guest.click_a_move()] == [True, True]:
        pass
    for screen in (host, guest):
        expect(screen.page.get_by_role("region", name="The result")).to_be_visible()
    assert guest.summary(table)["table"]["result"]["people"] == [0, 1]
    assert [cookie["secure"] for cookie in guest.context.cookies()] == [True]


def test_a_blind_playtest_goes_from_the_lobby_to_the_feedback_page(public, arrive):
    host = arrive(DESKTOP, f"/#key={public.key}")
    host.button("Tic-Tac-Toe").click()
    host.page.get_by_label("Seat 2", exact=True).select_option("random")
    host.page.get_by_text("Blind playtest").click()
    host.page.get_by_label("Most visitors").fill("1")
    host.button("Make the link").click()
    link = host.page.get_by_label("Each visitor to this link").input_value()

    guest = arrive(PHONE, link)
    expect(guest.page.locator(".rulebook")).not_to_be_empty()
    guest.audit([PHONE])
    guest.page.get_by_label("Your name").fill("Zoë")
    guest.button("Start playing").click()
    guest.page.wait_for_url("**/tables/*")
    guest.play()
    guest.button("Give feedback").click()
    guest.page.locator("textarea").first.fill("The corners matter")
    guest.page.get_by_role("button", name="Send").click()
    expect(guest.page.get_by_text("Thank you")).to_be_visible()

    expect(arrive(PHONE, link).page.get_by_role("alert").first).to_contain_text("all the players")
    host.page.reload()
    expect(host.page.get_by_text("1 of 1 visitor, 1 finished, 1 form")).to_be_visible()
    expect(host.page.get_by_text("The corners matter")).to_be_visible()


class Network:
    """A page's sockets. One that is `cut` carries nothing either way, and never closes."""

    def __init__(self, screen):
        self.links, self.cut, self.heard, self.lost = 0, 0, [], []
        screen.page.route_web_socket("**/socket", self._connect)

    def _connect(self, page_end):
        self.links += 1
        number, server_end = self.links, page_end.connect_to_server()

        def carry(to, message):
            if number > self.cut:
                self.heard.append(message)
                to.send(message)
            else:
                self.lost.append(message)

        page_end.on_message(partial(carry, server_end))
        server_end.on_message(partial(carry, page_end))

    def count(self, kind):
        return sum(message.startswith(f'{{"type":"{kind}"') for message in self.heard)


@pytest.mark.parametrize("slept", [False, True])
def test_a_dead_link_is_found_and_the_move_on_it_counts_once(server, browse, monkeypatch, slept):
    monkeypatch.setattr(sockets, "BEAT_SECONDS", 0.1)
    screen = browse(server, size=PHONE)
    network, page = Network(screen), screen.page
    page.clock.install()
    table = screen.sit_down("tic-tac-toe", ["me", "me"])
    assert screen.aim()
    while not network.count("beat"):
        page.wait_for_timeout(50)
    network.cut = network.links
    assert screen.click_a_move()
    if slept:  # Its timers stood still, and only the time of day has moved.
        page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 6)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    else:
        page.clock.run_for(11_000)
    expect(page.locator("[data-lit]")).to_have_count(8)
    assert any('"answer"' in message for message in network.lost)
    assert network.links > network.cut and server.lobby.rooms[table].moves == 1


def test_a_page_that_is_sent_patches_shows_what_a_reloaded_one_does(server, browse, monkeypatch):
    monkeypatch.setattr(connections, "LONGEST_WHOLE", 0)
    network = Network(screen := browse(server))
    screen.sit_down("four-in-a-row", ["me", "me"])
    assert screen.play(most_clicks=4) == 4 and screen.aim() and network.count("patch") >= 4
    seen = screen.page.locator(".felt").aria_snapshot()
    screen.page.reload()
    screen.aim()
    assert screen.page.locator(".felt").aria_snapshot() == seen
