"""From the lobby to a table."""

import io

import segno
from playwright.sync_api import expect

from browser.screens import PHONE
from kibitz.folder.catalogue import bundled_ids


def test_a_table_is_opened_and_a_friend_joins_with_only_a_name(server, browse):
    host = browse(server, host=True)
    page = host.page
    page.goto("/")
    expect(page.locator(".game")).to_have_count(len(bundled_ids()))
    page.get_by_label("Find a game").fill("chef CHECK")
    expect(page.locator(".game")).to_have_count(1)
    host.button("Chef Check").click()
    expect(page.get_by_label("Edition")).to_have_value("revised")
    page.get_by_role("combobox", name="Players").select_option("3")
    page.get_by_label("Name for seat 1").fill("Hana")
    page.get_by_label("Seat 2", exact=True).select_option(label="A friend, by link")
    page.get_by_label("Seat 3", exact=True).select_option("random")
    options, hand_size = page.locator("summary", has_text="Options"), page.get_by_label("dealt")
    options.click()
    host.audit()

    hand_size.fill("99")
    options.click()
    host.button("Open the table").click()
    expect(hand_size).to_be_focused()
    hand_size.fill("2.5")
    host.button("Open the table").click()
    expect(page.locator("dialog .error")).to_contain_text("whole number")
    host.forgive("status of 400")
    hand_size.fill("5")
    host.button("Open the table").click()

    link = page.get_by_label("Anyone with this link").input_value()
    assert link == page.url and server.key not in link
    code = page.get_by_alt_text("A QR code of the link").get_attribute("src")
    segno.make(link, micro=False).save(wanted := io.BytesIO(), kind="svg", scale=6, light="#fff")
    assert host.person.http.get(code).content == wanted.getvalue()
    assert host.broken_pictures() == []
    page.get_by_text("Edition and options").click()
    expect(page.locator(".sheet .pairs")).to_contain_text("EditionRevisedHand size5")
    host.audit()

    friend = browse(server, size=PHONE, stranger=True)
    friend.page.goto(link)
    friend.page.get_by_label("Your name").fill("Mina")
    friend.audit()
    friend.button("Take a seat").click()
    for screen, seat in ((host, "Seat 1, Hana"), (friend, "Seat 2, Mina")):
        mine = screen.page.locator(".place.mine")
        expect(mine).to_have_attribute("aria-label", seat)
        expect(mine.locator(".card")).to_have_count(5)


def test_the_lobby_filters_games_and_lists_and_deletes_ones_own_tables(server, browse):
    screen = browse(server)
    page, table = screen.page, screen.person.open("pig", ["me", "friend"])
    page.goto("/")
    expect(page.locator(".tables li")).to_contain_text(["Waiting for players"])
    expect(page.get_by_label("Open a record")).to_have_count(0)
    screen.audit()
    page.get_by_label("Group size").select_option("3")
    expect(screen.button("Tic-Tac-Toe")).to_have_count(0)
    screen.button("Pig").click()
    expect(page.locator(".seating li")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(screen.button("Pig")).to_be_focused()

    page.get_by_role("button", name="Delete Pig").click()
    screen.audit()
    screen.button("Cancel").click()
    assert len(screen.person.http.get("/api/tables").json()["tables"]) == 1
    page.get_by_role("button", name="Delete Pig").click()
    screen.button("Delete").click()
    expect(page.locator(".tables li")).to_have_count(0)
    page.goto(f"/tables/{table}")
    expect(page.get_by_role("main")).to_contain_text("There is no such table")
    screen.audit()


def test_the_hosts_key_leaves_the_address_bar(server, browse):
    screen = browse(server, stranger=True)
    screen.page.goto(f"/#key={server.key}")
    expect(screen.page.get_by_label("Open a record")).to_be_attached()
    assert screen.page.url == f"{server.url}/"


def test_the_search_knows_kinds_and_group_sizes_and_outlasts_a_reload(server, browse):
    page = browse(server).page
    page.goto("/")
    page.get_by_label("Find a game").fill("card game for 4 players")
    for _ in range(2):
        expect(page.locator(".game", has_text="Chef Check")).to_be_visible()
        expect(page.locator(".game", has_text="Four in a Row")).to_have_count(0)
        expect(page.locator(".game", has_text="Chip Duel")).to_have_count(0)
        page.reload()


def test_the_form_keeps_its_options_and_names_them_as_it_shows_them(server, browse):
    host = browse(server)
    page = host.page
    page.goto("/")
    host.button("Chef Check").click()
    page.locator("summary", has_text="Options").click()
    (hand_size := page.get_by_label("dealt")).fill("2.5")
    page.get_by_label("Edition").select_option(index=0)
    expect(hand_size).to_have_value("2.5")
    host.button("Open the table").click()
    expect(page.locator("dialog .error")).to_contain_text("dealt")
    host.forgive("status of 400")
    hand_size.press("3")
    hand_size.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
