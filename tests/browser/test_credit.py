"""Moves, endings and feedback are credited to whoever made them, and are not lost."""

import csv

from playwright.sync_api import expect
from serving import write_games

from browser.screens import PHONE
from kibitz.folder.loading import load_game
from kibitz.kit.looks import QUESTIONS
from kibitz.table.base import limits
from kibitz.table.storage.finished_games import people_of


def send_feedback(screen, words):
    screen.button("Give feedback").click()
    expect(screen.page.get_by_label(QUESTIONS[0])).to_have_value("")
    screen.page.get_by_label(QUESTIONS[0]).fill(words)
    screen.button("Send my answers").click()
    expect(screen.button("Send my changes")).to_be_visible()


def answers(host, game):
    sheet = host.person.http.get("/api/feedback/answers.csv", params={"game": game})
    return list(csv.DictReader(sheet.content.decode("utf-8-sig").splitlines()))


def test_a_bot_makes_a_collage_only_when_asked_twice_and_gets_the_credit(server, browse):
    screen = browse(server, size=PHONE)
    page = screen.page
    table = screen.sit_down("manga-monopoly", ["me", "random", "random"], options={"laps": 1})
    page.locator(".offer button").first.click()
    while (point := screen.aim()) and not page.locator(".stand-in").count():
        page.mouse.click(*point)
    page.locator(".tray button").first.click()
    screen.button("Let a bot do this for me").click()
    screen.button("Cancel").click()
    expect(page.locator(".easel button:visible")).to_have_count(1)

    screen.button("Let a bot do this for me").click()
    screen.button("Let the bot do it").click()
    page.locator(".writing input").fill("Mine")
    page.keyboard.press("Enter")
    screen.button("Cog's collage").click()
    screen.button("Bolt's collage").click()
    screen.button("Confirm 2").click()
    result = page.get_by_role("region", name="The result")
    expect(result).to_contain_text("A bot made some of the moves in Player 1's seat.")
    expect(screen.panel("Chat")).to_contain_text("A bot made a move for Player 1.")
    assert screen.summary(table)["table"]["result"]["helped"] == [0]


def test_a_game_that_a_bot_won_is_not_the_persons_win(server, browse):
    screen = browse(server)
    screen.sit_down("pig", ["me", "me"], options={"target": 10})
    screen.panel("Seats")
    screen.button("Give to a bot: seat 2").click()
    screen.button("Give to a bot: seat 1").click()
    expect(screen.page.locator("#prompt")).to_contain_text("A bot wins for Player")


def test_deleting_a_table_keeps_its_feedback_unless_that_is_asked_for(serve, browse):
    host = browse(serve(), host=True)
    page = host.page
    for words in ("Keep this", "Drop this"):
        host.sit_down("tic-tac-toe", ["me", "random"])
        host.play()
        send_feedback(host, words)
        page.goto("/")
        page.get_by_role("button", name="Delete Tic-Tac-Toe").click()
        page.get_by_label("Delete its feedback too").set_checked(words == "Drop this")
        host.button("Delete").click()
        expect(page.locator(".tables li")).to_have_count(0)
    assert [row[QUESTIONS[0]] for row in answers(host, "tic-tac-toe")] == ["Keep this"]

    page.goto("/feedback")
    expect(page.locator(".said")).to_contain_text("Keep this")
    host.audit()
    host.button("Delete its feedback").click()
    host.button("Delete").click()
    expect(page.locator(".said")).to_have_count(0)


def test_a_full_chat_refuses_a_line_aloud_and_still_keeps_notices(serve, browse, monkeypatch):
    monkeypatch.setattr(limits, "CHAT_LINES", 3)
    host, friend = browse(server := serve()), browse(server)
    table = host.sit_down("tic-tac-toe", ["me", "friend"])
    friend.join(table, "Mina")
    message = friend.panel("Chat").get_by_label("Message")
    for line in ("One", "Two", "Three", "Four"):
        expect(message).to_have_value("")
        message.fill(line)
        message.press("Enter")
    expect(friend.page.locator("#toasts")).to_contain_text("chat is full")
    expect(message).to_have_value("Four")

    host.panel("Seats")
    host.button("Free the seat: seat 2").click()
    host.button("Free the seat").click()
    browse(server).join(table, "Sam")
    notices = ["Seat 2 is open to anyone with the link.", "Sam takes seat 2."]
    expect(friend.page.locator(".chat .news")).to_have_text(notices)
    stored = server.lobby.database.engine.connect()
    with stored:
        texts = stored.exec_driver_sql("SELECT text FROM chat").scalars().all()
    assert texts == ["One", "Two", "Three", *notices]


def test_a_game_that_one_person_ends_says_who_in_the_figures_too(serve, browse):
    host, friend = browse(server := serve(), host=True), browse(server)
    table = host.sit_down("tic-tac-toe", ["me", "friend"])
    friend.join(table, "Mina")
    host.click_a_move()
    host.panel("Seats")
    host.button("Propose to stop").click()
    friend.button("Play on").click()
    host.end_the_game()
    expect(friend.page.locator("#prompt")).to_have_text("Player 1 ended the game")
    send_feedback(friend, "Too soon")
    [row] = answers(host, "tic-tac-toe")
    assert (row["Ending"], row["Ended by"]) == ("ended-by-host", "Player 1")
    [group] = people_of(load_game("tic-tac-toe"), server.lobby.settings.data).groups
    assert [game.ending for game in group.games] == ["ended-by-host"] and not group.played_out


TALK = """
    class Talk(Game):
        def setup(self):
            self.said = 0

        def turn(self, player):
            word = self.ask(player, "Well?", ["yes", "no"])
            self.say("{player} says {word}", player=player, word=word)
            self.said += 1
            if self.said == 4:
                self.end("done", winners=[player])
"""


def test_whoever_takes_a_freed_seat_gets_neither_the_earlier_moves_nor_the_form(
    serve, browse, tmp_path
):
    server = serve(folders=write_games(tmp_path, talk=TALK))
    host, first, second = browse(server, host=True), browse(server), browse(server)
    table = host.sit_down("talk", ["me", "friend"])
    first.join(table, "Mina")
    host.button("Yes").click()
    first.button("Yes").click()
    expect(host.button("Yes")).to_be_visible()
    host.panel("Seats")
    host.button("Free the seat: seat 2").click()
    host.button("Free the seat").click()
    second.join(table, "Sam")
    host.button("Yes").click()
    second.button("No").click()

    expect(host.page.get_by_role("region", name="The result")).to_contain_text(
        "Sam took over from Mina."
    )
    host.page.reload()
    log = host.panel("Log")
    expect(log).to_contain_text("Mina says yes")
    expect(log).to_contain_text("Sam says no")
    expect(log).not_to_contain_text("Sam says yes")
    send_feedback(first, "I had to go")
    send_feedback(second, "I came late")
    assert [(row["Name"], row[QUESTIONS[0]], row["Won"]) for row in answers(host, "talk")] == [
        ("Mina", "I had to go", "left the seat"),
        ("Sam", "I came late", "after taking over"),
    ]
