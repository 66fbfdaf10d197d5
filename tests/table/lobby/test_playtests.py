"""Blind playtests: one link, a table for each visitor, and a cap."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import Server, write_games

from kibitz.studio.cleanup import tidy

QUICK = """
    class Quick(Game):
        prize = option(1)

        def turn(self, player):
            self.ask(player, "Go?", ["go"])
            player.score += self.prize
            self.end("went")
"""
GAMES = {"quick": QUICK}
SEATS = [{}, {"bot": "random"}]


def make_link(server, **wish):
    wish = {"game": "quick", "seats": SEATS, "cap": 2, **wish}
    made = server.host().http.post("/api/playtests", json=wish).raise_for_status().json()
    assert made["link"] == f"{server.url}/playtests/{made['id']}"
    return f"/api/playtests/{made['id']}"


def sit_down(person, link, name=""):
    return person.http.post(f"{link}/tables", json={"name": name})


def test_each_visitor_plays_the_setup_that_was_shared_and_the_host_reads_their_form(tmp_path):
    [folder] = write_games(tmp_path, quick=QUICK)
    with Server(tmp_path / "data", folders=[folder]) as server:
        link = make_link(server, options={"prize": 7})
        tidy(server.lobby.settings)
    assert not [*tmp_path.glob("data/games/*/.unneeded")]
    (folder / "rules.py").write_text("broken(")
    with Server(tmp_path / "data", folders=[folder]) as server:
        ann, host = server.person(), server.host().http
        assert ann.http.get(link).json()["game"]["options"] == {"prize": 7}
        page = ann.visit(sit_down(ann, link, "Ann").json()["id"])
        assert [seat["bot"] for seat in page.state["table"]["seats"]] == [None, "random"]
        assert "Only the host" in page.ask("reseat", seat=1, to="open")
        assert ann.http.delete(f"/api/tables/{page.table}").status_code == 403
        assert page.answer("go") is None and page.result["scores"] == [7, 0]
        questions = ann.http.get(f"/api/tables/{page.table}/summary").json()["questions"]
        form = {"seat": 0, "answers": ["Too short"] * len(questions)}
        ann.http.post(f"/api/tables/{page.table}/feedback", json=form).raise_for_status()
        assert sit_down(server.person(), link).json()["id"] != page.table
        [listed] = host.get("/api/playtests").json()["playtests"]
        assert [listed[name] for name in ("visitors", "finished", "forms")] == [2, 1, 1]

        host.delete(link).raise_for_status()
        assert "closed" in server.person().http.get(link).text
        assert sit_down(server.person(), link).status_code == 404
        assert '"Ann","yes"' in host.get("/api/feedback/answers.csv?game=quick").text


def test_the_cap_holds_for_a_crowd_and_a_browser_gets_one_table(parlour):
    link, ann = make_link(parlour, cap=3), parlour.person()
    crowd = [parlour.person() for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        [table] = {reply.json()["id"] for reply in pool.map(sit_down, [ann] * 3, [link] * 3)}
        replies = list(pool.map(sit_down, crowd, [link] * 5))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 400, 400, 400]
    assert ann.http.get(link).json()["table"] == sit_down(ann, link).json()["id"] == table
    parlour.host().http.delete(f"/api/tables/{table}").raise_for_status()
    assert "all the players" in sit_down(late := parlour.person(), link).text
    assert late.http.get(link).json()["game"] is None


@pytest.mark.parametrize(
    "wish, said",
    [
        ({"cap": 0}, "cap"),
        ({"seats": [{}, {}]}, "one seat for the visitor"),
        ({"seats": [{}, {"bot": "search:99999"}]}, "no bot"),
        ({"options": {"prise": 2}}, "prize"),
        ({"game": "quack"}, "quick"),
    ],
)
def test_a_playtest_that_cannot_be_played_is_refused(parlour, wish, said):
    wish = {"game": "quick", "seats": SEATS, "cap": 2, **wish}
    reply = parlour.host().http.post("/api/playtests", json=wish)
    assert reply.is_client_error and said in reply.json()["error"]
