"""The lobby's rules: joining, watching, stand-ins, stopping, chat and rematches."""

import time

from serving import PATIENCE

from kibitz.table.base import limits

GAMES = {
    "words": {
        "rules": """
            class Holder(Player):
                hand = zone(seen_by="owner")

            class Words(Game[Holder]):
                player_count = 2, 4
                editions = {"revised": {"prize": 2}}
                prize = option(1, between=(1, 9))

                def setup(self):
                    for player in self.players:
                        player.hand.add(Card(f"Secret {player.seat}"))

                def turn(self, player):
                    if self.ask(player, "Say", ["on", "win"]) == "win":
                        player.score = self.prize
                        self.end("won")
        """,
        "personas": """
            @persona
            def patient(game, me, choice):
                return "on"

            @persona
            def quitter(game, me, choice):
                raise SystemExit
        """,
    }
}


def names(page):
    return [seat["name"] for seat in page.catch_up().state["table"]["seats"]]


def let_a_bot_move(parlour, page):
    for _ in range(10 * PATIENCE):
        parlour.clock.now += 5
        page.ask("sit", seat=0)  # It wakes the table to look at the clock.
        if page.result or page.question:
            return
        time.sleep(0.1)


def test_the_lobby_offers_editions_options_and_bots(parlour):
    games = parlour.person().http.get("/api/games").json()["games"]
    assert games[0]["id"] == "words" and not [game for game in games if "trouble" in game]
    assert (games[0]["edition"], games[0]["editions"]["revised"]) == ("revised", {"prize": 2})
    assert {"random", "search", "patient"} <= set(games[0]["bots"])


def test_a_table_that_cannot_be_set_up_is_refused_with_the_reason(parlour):
    person = parlour.person()
    for wish, reason in [
        ({"game": "wrds"}, "Did you mean 'words'"),
        ({"game": "../words"}, "There is no game"),
        ({"seats": [{}]}, "2 to 4 players"),
        ({"edition": "deluxe"}, "no edition"),
        ({"options": {"prize": 10}}, "prize"),
        ({"seats": [{}, {"bot": "search:100000"}]}, "no bot"),
        ({"seats": [{}, {"bot": "random@0"}]}, "A speed"),
        ({"seed": 1}, "seed"),
    ]:
        reply = person.http.post("/api/tables", json={"game": "words", "seats": [{}, {}], **wish})
        assert reply.status_code in (400, 404) and reason in reply.json()["error"]
    assert person.http.get("/api/tables").json() == {"tables": []}


def test_a_game_starts_when_everyone_has_joined_and_latecomers_watch(parlour):
    ann = parlour.person()
    table = ann.open("words", ["me", "friend"])
    first, ben, cat = (person.visit(table) for person in (ann, parlour.person(), parlour.person()))
    assert (first.state["table"]["status"], first.state["game"]) == ("waiting", None)
    assert "Only the host" in ben.ask("start")
    assert ben.ask("join", name="  ") == "Type a name first."
    assert ben.ask("join", name="Ben") is None
    assert "Every seat is taken" in cat.ask("join", name="Cat")
    assert (cat.state["table"]["status"], cat.state["table"]["watching"]) == ("playing", 1)
    assert "Secret" not in "".join(cat.heard) and cat.question is None
    for kind in ("undo", "sit", "flag"):
        assert cat.ask(kind, seat=0) == "That is not your seat."
    assert "Only the" in cat.ask("stop") and "Only the" in cat.ask("reseat", seat=0, to="open")


def test_joining_twice_takes_one_seat_and_leaves_others_their_names(parlour):
    ann = parlour.person()
    seats = [{}, {"here": True, "name": "Ann"}, {}]
    table = ann.http.post("/api/tables", json={"game": "words", "seats": seats}).json()["id"]
    namesake = parlour.person().visit(table)
    assert [namesake.ask("join", name="Ann") for _ in range(2)] == [None, None]
    assert names(namesake) == ["Ann 1", "Ann", ""]


def test_bots_fill_the_open_seats_if_the_opener_starts_early(parlour):
    ann = parlour.person()
    page = ann.visit(ann.open("words", ["me", "friend"]))
    assert page.ask("start") is None
    assert [seat["bot"] for seat in page.state["table"]["seats"]] == [None, "normal"]
    assert "already begun" in page.ask("start")
    assert "Nobody has sat there" in page.ask("reseat", seat=1, to="back")


def test_a_bot_takes_an_absent_players_seat_and_gives_it_back(parlour):
    ann, ben = parlour.seat("words")
    ben.close()
    ann.wait_for(lambda now: not now["table"]["seats"][1]["present"])
    ann.answer("on")
    assert ann.ask("reseat", seat=1, to="bot", bot="patient") is None
    let_a_bot_move(parlour, ann)
    ann.answer("on")
    ben = ben.again()
    assert ben.question is None
    assert "Take your seat back" in ben.ask("answer", seat=1, keys=["3"])
    assert ben.ask("reseat", seat=1, to="back") is None
    parlour.clock.now += 5
    assert ben.answer("win") is None
    assert ben.result["winners"] == [1] and ben.result["steps"] == 4
    assert ben.chat == ["A bot plays for Ben.", "Ben has their seat back."]


def test_a_bot_that_fails_plays_at_random_and_says_so(parlour):
    (ann,) = parlour.seat("words", 1, ["quitter"])
    ann.answer("on")
    let_a_bot_move(parlour, ann)
    assert ann.chat == [
        "The bot quitter plays at random, because it failed in personas.py, line 9."
    ]
    assert ann.log[1].startswith("Player 2 chooses")


def test_a_seat_that_is_opened_up_is_lost_to_its_holder(parlour):
    ann, ben = parlour.seat("words")
    assert "Only the host" in ben.ask("reseat", seat=0, to="open")
    assert ann.ask("reseat", seat=1, to="open") is None
    cat = parlour.person().visit(ann.table)
    assert cat.ask("join", name="Cat") is None
    assert "Secret 1" in str(cat.state) and "Secret 1" not in str(ben.catch_up().state)
    assert ben.chat == ["Seat 2 is open to anyone with the link.", "Cat takes seat 2."]


def test_a_shared_screen_gets_one_hand_at_a_time_and_none_behind_the_cover(parlour):
    pair = parlour.person()
    page = pair.visit(pair.open("words", ["me", "me"]))
    assert page.state["you"]["seats"] == [0, 1] and page.state["game"]["secrets"]
    assert "Secret" not in "".join(page.heard)
    for seat in (0, 1):
        page.ask("sit", seat=seat)
        assert [f"Secret {at}" in str(page.state) for at in (0, 1)] == [seat == 0, seat == 1]
        assert page.answer("on") is None
        page.ask("sit", seat=None)
        assert "Secret" not in str(page.state)


def test_a_game_stops_when_all_agree_or_its_opener_insists(parlour):
    ann, ben = parlour.seat("words")
    assert "Only the" in ben.ask("stop", insist=True)
    ben.ask("stop")
    ann.ask("stop", on=False)
    ann.ask("stop")
    assert (ann.state["table"]["stopping"], ann.result) == ([0], None)
    ben.ask("stop")
    assert (ben.result["ending"], ben.result["winners"]) == ("agreed-stop", [])
    assert "not being played" in ann.answer("on")


def test_chat_reaches_everyone_as_it_was_typed_and_is_kept(parlour, monkeypatch):
    ann, ben = parlour.seat("words")
    cat = parlour.person().visit(ann.table)
    ben.ask("chat", text="<b>hi</b>\n\u202e'; --", name="Not Ben")
    cat.ask("chat", text="good luck 🎲", name="Cat")
    assert ann.again().told("chat")[0]["lines"] == [
        {"name": "Ben", "seat": 1, "text": "<b>hi</b> '; --"},
        {"name": "Cat", "seat": None, "text": "good luck 🎲"},
    ]
    assert "(text)" in ben.ask("chat", text="x" * (limits.CHAT_LENGTH + 1))
    monkeypatch.setattr(limits, "CHAT_LINES", 2)
    assert "chat is full" in ben.ask("chat", text="one more")


def test_a_rematch_is_one_new_table_with_the_same_people_moved_up(parlour):
    ann, ben = parlour.seat("words", options={"prize": 7})
    assert "after the game" in ann.ask("rematch")
    ann.answer("win")
    assert "Only those who played" in parlour.person().visit(ann.table).ask("rematch")
    assert [ben.ask("rematch"), ann.ask("rematch")] == [None, None]
    rematch = ann.state["table"]["rematch"]
    assert rematch == ben.state["table"]["rematch"]
    pages = [page.person.visit(rematch) for page in (ann, ben)]
    assert [page.state["you"]["seat"] for page in pages] == [1, 0]
    pages[1].answer("win")
    assert pages[1].result["scores"] == [7, 0]


def test_someone_with_no_name_is_called_by_their_new_seat_in_a_rematch(parlour):
    ann, _ = parlour.seat("words")
    assert names(ann.catch_up()) == ["Player 1", "Ben"]
    ann.answer("win")
    assert ann.ask("rematch") is None
    assert names(ann.person.visit(ann.state["table"]["rematch"])) == ["Ben", "Player 2"]


def test_people_list_and_delete_only_their_own_tables_and_the_host_any(parlour):
    ann, ben = parlour.seat("words")
    host, address = parlour.host(), f"/api/tables/{ann.table}"
    for person, sees in [(ben.person, True), (host, True), (parlour.person(), False)]:
        assert (ann.table in person.http.get("/api/tables").text) is sees
    assert ben.person.http.delete(address).status_code == 403
    ann.answer("win")
    assert ann.person.http.delete(address).status_code == 403
    assert host.http.delete(address).status_code == 200
    assert "deleted" in ben.until(lambda message: message["type"] == "closed")["message"]
    assert "no such table" in ben.again().last["message"]


def test_an_invitation_is_a_link_and_its_qr_code(parlour):
    ann = parlour.person()
    address = f"/api/tables/{(table := ann.open('words', ['me', 'friend']))}/invitation"
    assert ann.http.get(address).json()["link"] == f"{parlour.url}/tables/{table}"
    assert "<svg" in ann.http.get(f"{address}.svg").text
