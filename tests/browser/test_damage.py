"""A damaged database is called damaged, and nothing more is lost to it."""

import pytest
from playwright.sync_api import expect
from serving import Server
from stored import FILE, files_in, scribble_on


@pytest.fixture
def data(tmp_path, browse):
    """A data folder in which a game has been played."""
    with Server(tmp_path / "tables", pace=20) as server:
        screen = browse(server, host=True)
        screen.sit_down("tic-tac-toe", ["me", "random"])
        screen.play()
        screen.page.goto("about:blank")
    return tmp_path / "tables"


@pytest.mark.parametrize(
    "harm",
    [lambda file: file.write_bytes(b""), lambda file: scribble_on(file, "events")],
    ids=["emptied", "a page"],
)
def test_serve_refuses_it_changes_nothing_and_says_how_to_restore_it(data, cli, harm):
    harm(data / FILE)
    before = files_in(data)
    assert any(name.startswith("games/") for name in before)
    result = cli("serve", "--data", data, "--no-browser", "--port", 0)
    assert result.status == 2 and "it is damaged" in result.err and "To restore it" in result.err
    after = files_in(data)
    assert {name: after[name] for name in before} == before


@pytest.mark.parametrize("is_emptied", [True, False], ids=["emptied", "a page"])
def test_damage_under_a_running_server_is_not_blamed_on_the_disk(
    data, serve, browse, caplog, is_emptied
):
    server = serve()
    screen = browse(server)
    screen.sit_down("tic-tac-toe", ["me", "me"])
    expect(screen.page.locator("[data-lit]")).to_have_count(9)
    server.lobby.database.engine.dispose()  # SQLite forgets the pages that it has in memory.
    if is_emptied:
        (data / FILE).write_bytes(b"")
    else:
        scribble_on(data / FILE, "events")
    screen.click_a_move()
    toasts = screen.page.locator("#toasts")
    expect(toasts).to_contain_text("database is damaged")
    expect(toasts).to_contain_text("from a backup")
    expect(toasts).not_to_contain_text("disk")
    assert "To restore it" in caplog.text
