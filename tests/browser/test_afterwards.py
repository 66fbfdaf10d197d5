"""After a game: its flags, the feedback form and the replay."""

from playwright.sync_api import expect

from kibitz.kit.looks import QUESTIONS

NOTE = "<b>Too</b> slow"


def test_a_flag_links_into_the_replay_and_feedback_survives_a_reload(server, browse):
    screen = browse(server)
    page = screen.page
    table = screen.sit_down("goofspiel", ["me", "random"], options={"cards": 3})
    screen.click_a_move()
    expect(page.locator(".mine [data-lit]")).to_have_count(2)
    screen.button("Flag this moment").click()
    page.get_by_label("What struck you?").fill(NOTE)
    screen.audit()
    screen.button("Save").click()
    expect(screen.button("Flag this moment")).to_be_focused()
    screen.play()

    expect(page.locator(".feedback textarea")).to_have_count(12)
    screen.audit()
    screen.button("Give feedback").click()
    page.get_by_label(QUESTIONS[0]).fill("=Yes, <i>mostly</i>")
    page.reload()
    expect(page.get_by_label(QUESTIONS[0])).to_have_value("=Yes, <i>mostly</i>")
    page.get_by_label(QUESTIONS[-1]).fill("Bid low.")
    screen.button("Send my answers").click()
    expect(screen.button("Send my changes")).to_be_visible()
    assert screen.summary(table)["answers"]["0"] == ["=Yes, <i>mostly</i>", *[""] * 10, "Bid low."]

    expect(page.locator(".moments")).to_have_text(f"Player 1 flagged turn 2: {NOTE}")
    page.get_by_role("link", name="flagged turn 2").click()
    expect(page.get_by_text("Step 2 of")).to_be_visible()
    expect(page.get_by_label("Whose view")).to_have_value("0")


def test_a_replay_steps_through_a_game_from_any_seat_and_from_its_saved_record(server, browse):
    screen = browse(server, host=True)
    page = screen.page
    screen.sit_down("crazy-eights", ["me", "random"])
    screen.play(2)
    screen.aim()
    screen.end_the_game()
    page.get_by_role("link", name="Replay").click()
    for view, hidden in {"0": [0, 5], "1": [5, 0], "spectator": [5, 5], "all": [0, 0]}.items():
        page.get_by_label("Whose view").select_option(view)
        for seat, count in enumerate(hidden):
            backs = page.locator(f'[data-place="{seat}"]').get_by_label("a face-down card")
            expect(backs).to_have_count(count)
    screen.audit()
    screen.button("Next").click()
    expect(page.get_by_text("Step 1 of")).to_be_visible()
    screen.button("Play").click()
    verdict = page.get_by_role("heading", name="Player 1 ended the game")
    expect(verdict).to_be_visible()
    lines = page.locator(".log p").count()

    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the record").click()
    page.goto("/")
    page.get_by_label("Open a record").set_input_files(saved.value.path())
    screen.button("End").click()
    expect(page.get_by_role("heading", name="The game was stopped early")).to_be_visible()
    expect(page.locator(".log p")).to_have_count(lines)


def test_a_click_meant_for_a_move_does_not_leave_a_table_that_has_just_finished(server, browse):
    screen = browse(server)
    screen.sit_down("pig", ["me", "me"], options={"target": 1})
    assert screen.aim()
    screen.page.evaluate(
        """() => new MutationObserver((_, watcher) => {
          const link = document.querySelector(".result a[href^='/replays']");
          if (!link) return;
          watcher.disconnect();
          const { x, y, width, height } = link.getBoundingClientRect();
          window.hitAtFirst = document.elementFromPoint(x + width / 2, y + height / 2).tagName;
        }).observe(document.body, { subtree: true, childList: true })"""
    )
    screen.play()
    assert screen.page.evaluate("hitAtFirst") == "SECTION"
    screen.page.get_by_role("link", name="Replay").click()
    screen.page.wait_for_url("**/replays/*")
