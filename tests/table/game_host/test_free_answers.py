import pytest
from serving import Person, Server

from kibitz.folder.loading import load_game
from kibitz.table.game_host.boxes import kinds_of, minutes_in

from manual import blocks_of, write


def test_a_forged_or_stale_attempt_is_refused_and_only_a_widgets_files_are_served(tmp_path):
    for block in blocks_of("docs/widgets.md"):
        write(block, tmp_path)
    with Server(tmp_path / "data", folders=[tmp_path / "darts"]) as server:
        person = Person(server.url, server.key)
        page = person.visit(person.open("darts", ["me", "me"]))
        page.ask("sit", seat=0)
        key = page.wait_for(lambda _: page.question) and page.question["key"]

        def throw(tick, x, asked=key):
            made = {"inputs": [[tick, "throw"]], "end": {"x": x, "over": True}}
            return page.ask("answer", seat=0, keys=[], asked=asked, made=made)

        assert "do not give that result" in throw(3, 50)
        assert "no longer on offer" in throw(50, 50, asked="0")
        assert "not a complete answer" in page.ask("answer", seat=0, keys=[key], number=50)
        assert throw(50, 50) is None and "no longer on offer" in throw(50, 50)
        assert page.state["game"]["view"]["players"][0]["score"] == 50
        assert "cannot be taken back" in page.ask("undo", seat=0)
        files = f"/boxes/{page.state['table']['box']['copy']}/files"
        names = ("widget.js", "rules.py", "%2e%2e/darts/widget.js")
        assert [person.http.get(f"{files}/{name}").status_code for name in names] == [200, 404, 404]
        page.close()


@pytest.mark.parametrize(
    ("said", "minutes"),
    [("20-30 minutes", 30), ("1 to 2 hours", 120), ("half an hour", 30), ("", None)],
)
def test_the_lobby_reads_a_playing_time(said, minutes):
    assert minutes_in(said) == minutes


def test_the_lobby_tells_kinds_of_game_from_their_rules():
    assert kinds_of(load_game("tic-tac-toe")) == ["board"]
    assert kinds_of(load_game("scoop-speed")) == ["cards", "real time"]
    assert "co-operative" in kinds_of(load_game("countryside"))
