"""A designer edits their rules while the page is open."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from kibitz.folder.catalogue import BUNDLED
from kibitz.studio import app


def test_the_page_follows_the_folder(serve, browse, cli, tmp_path, monkeypatch):
    def edit(old, new):
        rules.write_text(rules.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    rules = shutil.copytree(BUNDLED / "crazy-eights", tmp_path / "eights") / "rules.py"
    server, pages = serve(), []
    monkeypatch.setattr(app, "host", lambda it, page, *_: (it.close(), pages.append(page)))
    wish = "--players", 2, "--bots", "random", "--seed", 1, "--data", server.lobby.settings.data
    with ThreadPoolExecutor() as aside:  # Playwright has this thread's event loop.
        assert aside.submit(cli, "play", "eights", *wish).result().status == 0
    screen = browse(server, host=True)
    (page := screen.page).goto(pages[0])
    screen.play(most_clicks=2)

    edit("self.playable(player)", "self.playble(player)")
    expect(page.locator(".problem")).to_contain_text("rules.py, line")
    expect(page.locator(".problem code")).to_contain_text("self.playble(player)")
    tools = screen.panel("Design")
    screen.audit()
    edit("playble(player)", "playable(player)")
    edit("Play a card", "Shed a card")
    expect(page.locator("#prompt")).to_contain_text("Shed a card")
    expect(page.locator(".problem")).to_have_count(0)

    tools.get_by_label("Moves played").fill("0")
    expect(page.get_by_text("Rewound to the start.")).to_be_visible()
    screen.button("One move forward").click()
    expect(page.get_by_text("Rewound to move 1 of")).to_be_visible()
    tools.get_by_label("See through").select_option("1")
    expect(page.get_by_text("You are seeing through Bolt's seat.")).to_be_visible()
    screen.button("Back to my seat").click()
    screen.button("Save this position as a test").click()
    expect(page.locator("#toasts")).to_contain_text("test_position_1.py")
    page.get_by_role("button", name="Play on").click()
    expect(page.get_by_text("Rewound to")).to_have_count(0)
    assert rules.with_name("test_position_1.py").is_file()
