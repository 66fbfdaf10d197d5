"""Answers apply once and never to the wrong thing, and some can be taken back."""

import pytest

STALE = "That move is no longer on offer."

GAMES = {
    "errands": """
        class Holder(Player):
            hand = zone(seen_by="owner")

        class Errands(Game[Holder]):
            player_count = 2, 3
            stock = zone(seen_by="nobody")
            shown = zone()

            def setup(self):
                self.stock.add([Card(name) for name in "ABCDEFGH"])
                self.stock.shuffle()
                for player in self.players:
                    self.stock.deal(2, to=player.hand)

            def turn(self, player):
                chores = "score rest roll draw turn peek shuffle show announce bid drop count"
                while (chore := self.ask(player, "What now?", chores.split())) != "rest":
                    player.score += 1
                    getattr(self, f"do_{chore}")(player)

            def do_score(self, player): self.say("{player} scores", player=player)
            def do_roll(self, player): self.roll()
            def do_draw(self, player): self.stock.draw(to=player.hand)
            def do_turn(self, player): self.stock.draw(to=self.shown)
            def do_peek(self, player): self.after(player).hand.reveal(to=player)
            def do_shuffle(self, player): self.stock.shuffle()
            def do_show(self, player): player.hand.move(player.hand[0], to=self.shown)
            def do_announce(self, player): self.announce("{n}", n=self.stock.top.name < "E")
            def do_bid(self, player): self.ask_all("Bid", {p: [1, 2] for p in self.players})

            def do_drop(self, player):
                for _ in range(2):
                    self.ask(player, "Drop any", some(["x", "y"]))

            def do_count(self, player):
                for _ in range(2):
                    self.ask(player, "How many?", number(1, 3))
    """,
    "grabs": """
        class Grabs(Game):
            late = option(0)
            left = ["a", "b", "c"]

            def turn(self):
                options = dict.fromkeys(self.players, self.left)
                opens = {self.players[1]: self.late}
                move = self.race("Grab", options, until=60_000, opens=opens)
                if move is None:
                    self.end("time")
                self.left = [each for each in self.left if each != move.choice]
                move.player.score += 1
    """,
    "gifts": """
        class Gifts(Game):
            def turn(self, player):
                while move := self.window("Give?", {p: ["gift"] for p in self.players}):
                    move.player.score += 1
                self.ask(player, "Go on?", ["yes"])
    """,
    "alike": """
        from enum import Enum

        class Colour(Enum):
            red = 1

        class Alike(Game):
            def turn(self, player):
                self.ask(player, "Which?", ["red", Colour.red, float("nan")])
    """,
    "twins": """
        class Twins(Game):
            def setup(self):
                self.piles = [self.new_zone("pile"), self.new_zone("pile")]

            def turn(self, player):
                self.ask(player, "Which?", self.piles).add(Card("mark"))
    """,
}


def scores(page):
    return [int(player["score"]) for player in page.catch_up().scene["players"]]


def without_keys(scene):
    return {**scene, "question": scene["question"] and scene["question"]["prompt"]}


def undo(page, **details):
    return page.ask("undo", seat=page.state["you"]["seat"], **details)


def test_an_answer_applies_once_however_often_it_is_sent(parlour):
    ann, ben = parlour.seat("errands")
    command = {"id": "click", "seat": 0, "keys": [ann.key_of("score")]}
    assert [ann.ask("answer", **command) for _ in range(2)] == [None, None]
    assert ann.again().ask("answer", **command) is None
    assert scores(ben) == [1, 0]


def test_a_stale_click_picks_nothing(parlour):
    ann, _ = parlour.seat("errands")
    other_tab = ann.person.visit(ann.table)
    ann.answer("score")
    assert other_tab.answer("score") == STALE
    assert scores(ann) == [1, 0]


def test_a_stale_choice_of_nothing_does_not_answer_the_next_question(parlour):
    ann, _ = parlour.seat("errands")
    ann.answer("drop")
    other_tab = ann.person.visit(ann.table)
    assert ann.answer() is None
    assert other_tab.answer() == STALE
    assert ann.catch_up().question["prompt"] == "Drop any"


def test_a_number_must_be_in_range_and_for_this_question(parlour):
    ann, _ = parlour.seat("errands")
    ann.answer("count")
    first = {"seat": 0, "keys": [ann.question["key"]]}
    for wrong in (0, 4, None, 10**30):
        assert "not a complete answer" in ann.ask("answer", **first, number=wrong)
    assert ann.ask("answer", **first, number=3) is None
    assert ann.ask("answer", **first, number=3) == STALE


def test_only_whole_answers_from_the_seat_that_is_asked_count(parlour):
    ann, ben = parlour.seat("errands")
    score, rest = ann.key_of("score"), ann.key_of("rest")
    assert ben.ask("answer", seat=0, keys=[score]) == "That is not your seat."
    assert ben.ask("answer", seat=1, keys=[score]) == STALE
    assert ann.ask("answer", seat=0, keys=[score, score]) == STALE
    assert "not a complete answer" in ann.ask("answer", seat=0, keys=[score, rest])
    assert ann.catch_up().log == []


def test_two_zones_with_one_name_are_told_apart(parlour):
    ann, _ = parlour.seat("twins")
    assert ann.ask("answer", seat=0, keys=[ann.question["options"][1]["key"]]) is None
    assert [zone["count"] for zone in ann.scene["zones"]] == [0, 1]


@pytest.mark.parametrize(("place", "why"), [(1, "different names"), (2, "`nan`")])
def test_a_move_that_would_be_read_back_as_another_is_refused(parlour, place, why):
    ann, _ = parlour.seat("alike")
    keys = [option["key"] for option in ann.question["options"]]
    assert why in ann.ask("answer", seat=0, keys=[keys[place]])
    assert ann.log == [] and ann.ask("answer", seat=0, keys=[keys[0]]) is None


def at_once(pages, *labels):
    sent = [
        page.send("answer", seat=seat, keys=[page.key_of(label)])
        for seat, (page, label) in enumerate(zip(pages, labels, strict=True))
    ]
    return [page.reply_to(name) for page, name in zip(pages, sent, strict=True)]


def test_two_sealed_answers_at_once_both_count(parlour):
    ann, ben = parlour.seat("errands")
    ann.answer("bid")
    assert at_once([ann, ben.catch_up()], "1", "2") == [None, None]
    assert ann.catch_up().log[-2:] == ["Player 1 chooses 1", "Player 2 chooses 2"]


@pytest.mark.parametrize("game, labels", [("grabs", "ab"), ("gifts", ["gift"] * 2)])
def test_two_answers_at_once_in_a_race_or_a_window_both_count(parlour, game, labels):
    pages = parlour.seat(game)
    assert at_once(pages, *labels) == [None, None]
    assert scores(pages[0]) == [1, 1]


def test_of_two_who_grab_the_same_thing_one_gets_nothing(parlour):
    pages = parlour.seat("grabs")
    assert set(at_once(pages, "a", "a")) == {None, STALE}
    assert sum(scores(pages[0])) == 1


def test_a_race_takes_no_answer_before_a_seats_start_or_after_the_deadline(parlour):
    _, ben = parlour.seat("grabs", options={"late": 30_000})
    assert "Too early" in ben.answer("a")
    parlour.clock.now += 30
    assert ben.answer("a") is None
    parlour.clock.now += 30
    assert ben.answer("b") is not None
    ben.ask("sit", seat=1)
    assert ben.wait_for(lambda now: now["table"]["result"])["table"]["result"]["scores"] == [0, 1]


def test_a_window_stays_open_while_it_is_held_and_closes_when_all_go_on(parlour):
    ann, ben = parlour.seat("gifts")
    ben.ask("hold", seat=1, on=True)
    parlour.clock.now += 30
    ann.ask("hold", seat=0, on=False)
    assert ann.catch_up().state["game"]["clock"]["held"] == [1]
    ben.ask("hold", seat=1, on=False)
    ann.wait_for(lambda now: now["game"]["timing"] == "single")
    assert ann.question["prompt"] == "Go on?"


@pytest.mark.parametrize("chore", ["score", "rest", "show", "bid"])
def test_undo_puts_everything_back_for_everyone(parlour, chore):
    pages = ann, ben = parlour.seat("errands")
    ann.answer("score")
    before = [(without_keys(page.catch_up().scene), page.log) for page in pages]
    old_key = ann.key_of("roll")
    ann.answer(chore)
    assert (ann.state["you"]["undo"], ben.catch_up().state["you"]["undo"]) == (0, None)
    assert "cannot be taken back" in undo(ben)
    assert [undo(ann, id="once"), undo(ann, id="once")] == [None, None]
    assert [(without_keys(page.catch_up().scene), page.log) for page in pages] == before
    assert ann.ask("answer", seat=0, keys=[old_key]) == STALE


@pytest.mark.parametrize("chore", ["roll", "draw", "turn", "peek", "shuffle", "announce"])
def test_there_is_no_undo_past_chance_or_a_reveal(parlour, chore):
    ann, _ = parlour.seat("errands")
    ann.answer("score")
    ann.answer(chore)
    assert ann.state["you"]["undo"] is None
    assert "cannot be taken back" in undo(ann)
    ann.answer("score")
    assert undo(ann) is None
    assert "cannot be taken back" in undo(ann)
    assert scores(ann) == [2, 0]


def test_there_is_no_undo_once_another_player_has_answered(parlour):
    ann, ben = parlour.seat("errands")
    ann.answer("rest")
    ben.catch_up().answer("score")
    assert "cannot be taken back" in undo(ann)
    assert undo(ben) is None
    assert "cannot be taken back" in undo(ann)


def test_a_sealed_answer_can_be_changed_until_the_reveal(parlour):
    ann, ben = parlour.seat("errands")
    ann.answer("bid")
    ann.answer("1")
    assert undo(ann) is None
    ann.answer("2")
    ben.catch_up().answer("1")
    assert ben.log[-2:] == ["Player 1 chooses 2", "Player 2 chooses 1"]
    assert undo(ann) and undo(ben)


def test_a_sealed_answer_can_be_changed_though_another_has_come_in_since(parlour):
    ann, ben, cy = parlour.seat("errands", 3)
    ann.answer("bid")
    ann.answer("1")
    ben.catch_up().answer("1")
    assert ann.catch_up().state["you"]["undo"] == 0
    assert undo(ann) is None
    assert "cannot be taken back" in undo(ann)
    ann.answer("2")
    cy.catch_up().answer("1")
    assert cy.log[-3:] == ["Player 1 chooses 2", "Player 2 chooses 1", "Player 3 chooses 1"]


def test_a_move_in_a_race_cannot_be_taken_back(parlour):
    ann, _ = parlour.seat("grabs")
    ann.answer("a")
    assert "cannot be taken back" in undo(ann)


def test_the_record_leaves_out_what_was_taken_back(parlour):
    ann, _ = parlour.seat("errands")
    ann.answer("rest")
    undo(ann)
    ann.answer("roll")
    ann.ask("stop", insist=True)
    record = ann.person.http.get(f"/api/tables/{ann.table}/record.json").json()
    assert record["answers"] == [[0, ["roll"]]]
