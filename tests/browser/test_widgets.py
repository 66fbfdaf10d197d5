"""The manual's games with free answers, played through their real controls."""

from playwright.sync_api import expect

from manual import blocks_of, write


def table_for(page, game, serve, browse, tmp_path):
    for block in blocks_of(page):
        write(block, tmp_path)
    return browse(serve(folders=[tmp_path / game]))


def test_an_attempt_runs_in_the_widget_and_is_scored_by_the_rules(serve, browse, tmp_path):
    screen = table_for("docs/widgets.md", "darts", serve, browse, tmp_path)
    table, dart = screen.sit_down("darts", ["me", "random"]), screen.page.locator(".widget button")
    for _ in range(2):
        screen.button("Start").click()
        expect(dart).to_contain_text("At")
        dart.click()
    screen.button("Start").wait_for()
    screen.button("Let a bot do this for me").click()
    screen.button("Let the bot do it").click()
    expect(screen.page.get_by_role("region", name="The result")).to_be_visible()
    answers = screen.person.http.get(f"/api/tables/{table}/record.json").json()["answers"]
    assert len(answers) == 6 and all("throw" in text for _, [text] in answers)


def test_a_caption_survives_a_reload_and_stays_text(serve, browse, tmp_path):
    screen = table_for("docs/kinds-of-game.md", "captions", serve, browse, tmp_path)
    screen.sit_down("captions", ["me", "random", "random"])
    box, caption = screen.page.locator(".writing input"), "<b>{scene}</b> =1+1"
    box.fill(caption)
    screen.page.reload()
    expect(box).to_have_value(caption)
    screen.audit()
    box.press("Enter")
    expect(screen.panel("Log")).to_contain_text(caption)


def test_a_sealed_caption_that_is_undone_comes_back(serve, browse, tmp_path):
    screen = table_for("docs/kinds-of-game.md", "captions", serve, browse, tmp_path)
    screen.sit_down("captions", ["me", "me", "random"])
    screen.page.get_by_role("button", name="show my cards").click()
    box = screen.page.locator(".writing input")
    box.fill("Second thoughts")
    box.press("Enter")
    screen.page.get_by_role("button", name="Undo Player 1").click()
    screen.page.get_by_role("button", name="I am Player 1").click()
    expect(box).to_have_value("Second thoughts")
