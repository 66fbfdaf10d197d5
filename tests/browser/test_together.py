"""Several people at one table."""

from playwright.sync_api import expect

from browser.screens import PHONE

MARKUP = '<img src="x" onerror="console.error(1)"><b>hi</b> &amp;'


class Wire:
    """A page's socket, on which the test can hold back what the page sends."""

    def __init__(self, screen):
        self.held = None
        screen.page.route_web_socket("**/socket", self._connect)

    def _connect(self, page_end):
        self.page_end, self.server_end = page_end, page_end.connect_to_server()
        page_end.on_message(self._carry)

    def _carry(self, message):
        (self.server_end.send if self.held is None else self.held.append)(message)

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self.server_end.send(message)


def test_two_browsers_play_through_a_reload_and_go_on_to_a_rematch(server, browse):
    first, second = browse(server), browse(server, size=PHONE)
    table = first.sit_down("goofspiel", ["me", "friend"], options={"cards": 4})
    second.join(table, "Mina")
    assert first.click_a_move() and second.click_a_move()
    hand = second.page.locator(".mine [data-lit]")
    expect(hand).to_have_count(3)
    seen = second.page.locator(".mine").aria_snapshot()
    second.page.reload()
    expect(hand).to_have_count(3)
    assert second.page.locator(".mine").aria_snapshot() == seen
    while [first.click_a_move(), second.click_a_move()] == [True, True]:
        pass
    scores = first.summary(table)["table"]["result"]["scores"]
    for screen in (first, second):
        shown = screen.page.get_by_label("Final scores").get_by_role("listitem")
        assert set(shown.all_text_contents()) == {f"Player 1 {scores[0]}", f"Mina {scores[1]}"}

    first.button("Rematch").click()
    expect(first.page.get_by_role("heading", name="Waiting for Mina")).to_be_visible()
    second.page.get_by_role("link", name="Join the rematch").click()
    expect(hand).to_have_count(4)
    expect(second.page.locator(".mine")).to_have_attribute("aria-label", "Seat 1, Mina")
    assert first.page.url == second.page.url and table not in first.page.url


def test_in_a_race_the_first_click_takes_the_card_and_the_second_takes_nothing(serve, browse):
    server = serve(pace=1)
    quick, slow = browse(server), browse(server, size=PHONE)
    wire, options = (
        Wire(slow),
        {
            "grab_ms": 60_000,
            "cards_turned": 3,
        },
    )
    table = quick.sit_down("diez", ["me", "friend"], options=options)
    slow.join(table, "Mina")
    lit = slow.page.locator("[data-lit]")
    expect(lit).to_have_count(3)
    expect(slow.page.get_by_role("timer")).to_be_visible()
    card = lit.last.get_attribute("aria-label")
    wire.hold()
    lit.last.click()
    quick.page.locator("[data-lit]").last.click()
    expect(lit).to_have_count(2)
    wire.release()
    expect(slow.page.locator("#toasts")).to_contain_text("no longer")
    expect(quick.page.locator(".mine").get_by_label(card, exact=True)).to_be_visible()
    expect(slow.page.locator(".mine .card img")).to_have_count(0)
    other = lit.last.get_attribute("aria-label")
    lit.last.click()
    expect(slow.page.locator(".mine").get_by_label(other, exact=True)).to_be_visible()


def test_a_move_that_was_lost_with_the_link_is_sent_again(server, browse):
    screen = browse(server)
    wire = Wire(screen)
    screen.sit_down("tic-tac-toe", ["me", "me"])
    lit = screen.page.locator("[data-lit]")
    expect(lit).to_have_count(9)
    wire.hold()
    lit.first.click()
    expect(lit).to_have_count(0)
    assert len(wire.held) == 1
    wire.held = None
    wire.page_end.close()
    expect(lit).to_have_count(8)
    expect(screen.page.locator(".banner")).to_have_count(0)


def test_a_spectator_sees_no_hand_and_what_people_type_stays_text(server, browse):
    player, watcher = browse(server), browse(server, size=PHONE)
    table = player.sit_down("crazy-eights", ["friend", "me"])
    (player_two := browse(server)).join(table, "<i>Mina</i>")
    expect(player_two.page.locator(".mine")).to_contain_text("<i>Mina</i>")
    watcher.page.goto(f"/tables/{table}")
    expect(watcher.page.locator("#prompt")).to_have_text("Waiting for <i>Mina</i>")
    expect(watcher.page.get_by_text("Watching")).to_be_visible()
    expect(watcher.page.locator(".place").get_by_label("a face-down card")).to_have_count(10)
    expect(watcher.page.locator("[data-lit], [data-move]")).to_have_count(0)

    chat = watcher.panel("Chat")
    chat.get_by_label("Your name").fill("<u>Sam</u>")
    chat.get_by_label("Message").fill(MARKUP)
    watcher.page.keyboard.press("Enter")
    expect(player.page.locator(".tabs")).to_contain_text("1 unread")
    expect(player.panel("Chat").get_by_role("listitem").last).to_have_text(
        f"<u>Sam</u> (watching) {MARKUP}"
    )
    expect(player.page.locator(".chat :is(img, u), .place b i, .unread")).to_have_count(0)
    watcher.audit()
    expect(player.panel("Seats")).to_contain_text("1 spectator")
    player.audit()


def test_an_absent_players_seat_goes_to_a_bot_and_back_and_all_agree_to_stop(server, browse):
    host, friend = browse(server), browse(server)
    table = host.sit_down("tic-tac-toe", ["friend", "me"])
    friend.join(table, "Mina")
    expect(friend.page.locator("[data-lit]")).to_have_count(9)
    friend.page.goto("about:blank")
    expect(host.panel("Seats")).to_contain_text("Mina away")
    host.button("Give to a bot: seat 1").click()
    expect(host.page.locator("[data-lit]")).to_have_count(8)
    friend.page.goto(f"/tables/{table}")
    friend.button("Take my seat back").click()
    expect(host.button("Give to a bot: seat 1")).to_be_visible()
    host.click_a_move()
    expect(friend.page.locator("[data-lit]")).to_have_count(7)

    host.button("Propose to stop").click()
    friend.button("Agree to stop").click()
    expect(host.page.locator("#prompt")).to_have_text("The game was stopped by agreement")


def test_a_move_can_be_undone_from_behind_the_cover(server, browse):
    screen = browse(server, size=PHONE)
    screen.sit_down("crazy-eights", ["me", "me"], options={"hand_size": 12})
    screen.button("I am Player 1: show my cards").click()
    screen.page.locator(
        ".mine [data-lit]:not([aria-label^='8'], [aria-label^=eight i])"
    ).last.press("Enter")
    screen.button("Undo Player 1's move").click()
    screen.button("I am Player 1: show my cards").click()
    expect(screen.page.locator(".mine .card")).to_have_count(12)


def test_at_one_screen_a_cover_hides_each_hand_from_the_next_player(server, browse):
    screen = browse(server, size=PHONE)
    page, options = screen.page, {"hand_size": 12}
    screen.sit_down("crazy-eights", ["me", "me"], options=options)
    for name in ("Player 1", "Player 2"):
        expect(page.get_by_role("heading", name=f"Pass the screen to {name}")).to_be_visible()
        expect(page.locator(".card")).to_have_count(0)
        screen.button(f"I am {name}: show my cards").click()
        expect(page.locator(".mine")).to_contain_text(name)
        expect(page.locator(".mine").get_by_label("a face-down card")).to_have_count(0)
        expect(page.locator(".rivals").get_by_label("a face-down card").first).to_be_attached()
        while screen.aim() and not page.locator(".cover").count():
            screen.click_a_move()
    screen.audit()
