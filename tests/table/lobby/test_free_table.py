"""The table for a spreadsheet with no rules."""

import json
import re
from collections import Counter
from contextlib import suppress
from random import Random
from typing import get_args

import pytest
from designing import card_rows, save_workbook
from serving import Server

from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.setups import configure
from kibitz.folder.designs.free_table import TAKEN, Deed, Gesture
from kibitz.folder.designs.stock import Line, deliveries_in, restocked
from kibitz.folder.loading import load_game
from kibitz.table.base.messages import MoveRequest
from kibitz.table.game_host.answers import event_for
from kibitz.table.game_host.live_game import LiveGame

BLANK = Gesture("nothing")._asdict()


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "design").mkdir()
    return save_workbook(tmp_path / "design/cards.xlsx", card_rows(12))


@pytest.fixture
def pages(sheet, tmp_path):
    with Server(tmp_path / "data", folders=[sheet], in_process=True) as server:
        yield server.seat(sheet.name)


def view(page):
    return page.catch_up().state["game"]["view"]


def piles(page):
    return view(page)["game"]["piles"]


def hand(page):
    seen = view(page)
    return [card["name"] for card in seen["players"][seen["seat"]]["hand"]]


def do(page, deed, on=None, key=None, **details):
    """`on` is a pile as it was seen. Without it, the move is about the player's hand."""
    seen = view(page)
    about = {"pile": on["id"], "stamp": on["stamp"]} if on else {}
    made = BLANK | {"deed": deed, "stamp": seen["players"][seen["seat"]]["stamp"]} | about | details
    return page.ask("answer", seat=seen["seat"], keys=[key or seen["question"]["key"]], made=made)


def names_heard(page):
    return set(re.findall(r"Card\d{4}", "".join(page.catch_up().heard)))


def save(sheet, rows, page):
    before = page.state["table"]["box"]["copy"]
    save_workbook(sheet, rows)
    page.wait_for(lambda now: now["table"]["box"]["copy"] != before and now["game"]["running"])
    assert page.state["table"]["design"]["paused"] is None


def test_two_who_grab_one_card_get_one_move_and_one_refusal(pages):
    (deck,) = piles(pages[0])
    keys = [view(page)["question"]["key"] for page in pages]
    replies = [do(page, "give", deck, keys[at], card=11, to=at) for at, page in enumerate(pages)]
    assert replies[0] is None
    assert TAKEN in replies[1]
    assert [len(hand(page)) for page in pages] == [1, 0]
    assert do(pages[1], "roll", key=keys[1], amount=1, to=6) is None  # It gets in nobody's way.


def test_a_card_is_sent_only_to_those_who_have_seen_it(pages):
    ann, ben = pages
    assert do(ann, "deal", piles(ann)[0], amount=3) is None
    assert (names_heard(ann), names_heard(ben)) == ({*hand(ann)}, {*hand(ben)})
    hidden, shown, _ = hand(ann)
    assert do(ann, "show", card=1, to=1) is None
    assert do(ann, "place", card=0, x=500, y=300) is None
    assert names_heard(ben) == {*hand(ben), shown}
    assert do(ben, "flip", piles(ben)[1]) is None
    assert names_heard(ben) == {*hand(ben), shown, hidden}
    known = names_heard(ann)
    assert do(ben, "search", piles(ben)[0]) is None
    assert len(names_heard(ben)) == 11
    assert names_heard(ann) == known
    assert ann.log[-1] == "Player 2 looks through the cards pile"


def test_a_move_can_be_undone_unless_it_showed_something(pages):
    ann, _ = pages
    assert do(ann, "give", piles(ann)[0], card=11, to=0) is None
    assert ann.ask("undo", seat=0) is not None
    assert do(ann, "place", card=0, x=500, y=300) is None
    assert ann.ask("undo", seat=0) is None
    assert (len(hand(ann)), len(piles(ann))) == (1, 1)


def test_no_run_of_moves_loses_a_card_or_a_counter(sheet):
    random, made = Random(1), Counter()
    play = LiveGame(configure(load_game(str(sheet)).rules), 1)
    deeds = ["place", "place", *(deed for deed in get_args(Deed) if deed != "roll")]
    for _ in range(2000):
        game, deed, seat = play.match.game, random.choice(deeds), random.randrange(2)
        on = random.choice([game.players[seat], *game.piles])
        to = random.choice([pile.id for pile in game.piles] or [0]) if deed == "stack" else 1
        move = Gesture(deed, getattr(on, "id", -1), on.stamp, random.randint(-1, 1), to)
        move = move._replace(is_up=random.random() < 0.5, amount=random.choice([-1, 1]))
        asked = MoveRequest(seat, play.keys.of(seat), None, move._asdict(), False)
        with suppress(BadInput):
            play.apply(event_for(play, asked._replace(time=play.offer.earliest(seat))))
            made[deed] += 1
        assert play.fault is None
        assert all(len(pile.cards) == len(pile.counters) > 0 for pile in game.piles)
        places = [pile.cards for pile in game.piles] + [each.hand for each in game.players]
        assert sum(map(len, places)) == 12
    assert all(made[deed] for deed in deeds)


def test_rows_may_be_added_sorted_renamed_and_dropped_and_hands_stay(pages, sheet):
    ann, ben = pages
    assert do(ann, "deal", piles(ann)[0], amount=3) is None
    assert do(ann, "shuffle", piles(ann)[0]) is None
    assert do(ann, "give", piles(ann)[0], card=5, to=0) is None
    anns, bens, rows = hand(ann), hand(ben), card_rows(14)[::-1]
    save(sheet, rows, ann)
    assert (hand(ann), hand(ben), len(piles(ann)[0]["cards"])) == (anns, bens, 7)
    assert ann.log[-1] == "The sheet adds 2 cards under the cards pile"
    assert do(ben, "give", piles(ben)[0], card=0, to=1) is None
    assert hand(ben)[-1] in ("Card0012", "Card0013")
    bens = hand(ben)
    next(row for row in rows if row[0] == anns[0])[0] = "Renamed"
    save(sheet, rows, ann)
    assert hand(ann) == ["Renamed", *anns[1:]]
    save(sheet, [row for row in rows if row[0] != anns[1]], ann)
    assert (hand(ann), hand(ben)) == (["Renamed", *anns[2:]], bens)


@pytest.mark.parametrize("seed", range(20))
def test_deliveries_always_add_up_to_the_sheet(seed):
    random, stock = Random(seed), ""

    def sheet():
        names = random.choices("abcdef", k=random.randint(1, 6))
        return [Line(random.choice("xy"), name, random.randint(1, 3)) for name in names]

    before = sheet()
    for moves in range(1, 6):
        stock = restocked(stock, before, after := sheet(), moves)
        held = Counter()
        for delivery in deliveries_in(stock, after):
            held.subtract(delivery.withdrawn)
            assert min(held.values(), default=0) >= 0
            held.update(slot for slots in delivery.decks.values() for slot in slots)
        assert +held == {at: line.copies for at, line in enumerate(after)}
        before = after


def test_a_sheet_that_goes_wrong_is_named_and_play_goes_on(pages, sheet):
    ann, _ = pages
    save_workbook(sheet, [["Imp", "", 1, 1, "", "lots"]])
    refusal = ann.wait_for(lambda now: now["table"]["design"]["refusal"])["table"]["design"]
    assert re.match(r"cards\.xlsx.*row 2", refusal["refusal"]["message"])
    assert do(ann, "roll", amount=2, to=6) is None


def test_its_record_replays_after_the_sheet_has_grown(pages, sheet, cli, tmp_path):
    ann, _ = pages
    assert do(ann, "deal", piles(ann)[0], amount=2) is None
    save(sheet, card_rows(13), ann)
    assert do(ann, "give", piles(ann)[0], card=0, to=0) is None
    assert ann.ask("stop", insist=True) is None
    ann.wait_for(lambda now: now["table"]["result"])
    record = ann.person.http.get(f"/api/tables/{ann.table}/record.json").raise_for_status().json()
    (tmp_path / "game.json").write_text(json.dumps(record))
    replayed = cli("replay", "game.json", "--game", sheet)
    assert replayed.status == 0, replayed.err
    assert "takes Card0012" in replayed.out
