"""Small things that a table must not leave hanging."""

from itertools import count

import pytest
from serving import Server

from kibitz.kit.looks import QUESTIONS


def ended(page):
    assert page.ask("stop", insist=True) is None
    page.wait_for(lambda now: now["table"]["result"])
    return page


def test_a_deleted_rematch_can_be_opened_again(parlour):
    (page,) = parlour.seat("pig", 1, ["random"])
    assert ended(page).ask("rematch") is None
    again = page.catch_up().state["table"]["rematch"]
    page.person.http.delete(f"/api/tables/{again}").raise_for_status()
    assert page.catch_up().state["table"]["rematch"] is None
    assert page.ask("rematch") is None
    assert page.catch_up().state["table"]["rematch"] not in (None, again)


def test_a_proposal_to_stop_goes_when_nobody_is_left_to_agree(parlour):
    ann, ben = parlour.seat("pig")
    assert ann.ask("stop") is None
    assert ben.catch_up().state["table"]["stopping"] == [0]
    assert ben.ask("reseat", seat=1, to="bot") is None
    assert ann.catch_up().state["table"]["stopping"] == []


def test_a_freed_seat_goes_back_to_the_bot_that_had_it(parlour):
    (page,) = parlour.seat("pig", 1, ["hold-20"])
    for to in ("open", "bot"):
        assert page.ask("reseat", seat=1, to=to) is None
    assert page.catch_up().state["table"]["seats"][1]["bot"] == "hold-20"


def test_a_blank_form_is_not_taken(parlour):
    (page,) = parlour.seat("crazy-eights", 1, ["random"])
    form = {"seat": 0, "answers": [" "] * len(QUESTIONS)}
    reply = ended(page).person.http.post(f"/api/tables/{page.table}/feedback", json=form)
    assert "is empty" in reply.json()["error"]


@pytest.mark.parametrize(("path", "status"), [("/nowhere", 404), ("/lab/reports/1", 403)])
def test_a_browser_at_a_wrong_address_gets_a_page(parlour, path, status):
    reply = parlour.person().http.get(path, headers={"accept": "text/html"})
    assert (reply.status_code, reply.text[:15]) == (status, "<!doctype html>")
    assert "Go to the lobby" in reply.text


def test_a_table_from_another_command_brings_its_game_to_the_lobby(tmp_path):
    (tmp_path / "data-cards").mkdir()  # Its name begins with that of the data folder.
    (sheet := tmp_path / "data-cards/cards.csv").write_text("name\nImp\n")
    with Server(tmp_path / "data", folders=[sheet], in_process=True) as server:
        table = server.host().open(sheet.name, ["me"])
    with Server(tmp_path / "data", in_process=True) as server:
        page = server.host().visit(table).catch_up()
        assert page.person.http.get("/api/cards").json()["games"] == [sheet.name]
        for name in ("Orc", "Elf"):
            before = page.state["table"]["box"]["copy"]
            sheet.write_text(f"name\n{name}\n")
            page.wait_for(lambda now, before=before: now["table"]["box"]["copy"] != before)


def test_a_bot_moves_though_it_falls_due_between_two_looks_at_the_clock(tmp_path):
    ticking = (tick / 2000 for tick in count()).__next__  # Each look finds it 50 ms later.
    with Server(tmp_path, in_process=True, seconds=ticking, pace=100) as server:
        page = (host := server.host()).visit(
            host.open("pig", ["random"] * 2, options={"target": 40})
        )
        assert page.wait_for(lambda now: now["table"]["result"])
