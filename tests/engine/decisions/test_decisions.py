from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz import Game, number, ordering, some
from kibitz.engine.decisions.shapes import One
from kibitz.testing import Scenario

from helpers import bot_match

letters = st.lists(st.sampled_from("abcd"), min_size=1, max_size=4)
shapes = st.one_of(
    letters.map(One),
    letters.map(ordering),
    st.builds(lambda options, n: some(options, at_least=1, at_most=n), letters, st.integers(1, 5)),
    st.builds(lambda low, width: number(low, low + width), st.integers(-5, 5), st.integers(0, 300)),
)


@given(shapes, st.integers(0, 1000))
def test_every_way_of_answering_gives_a_listed_answer(shape, seed):
    random = Random(seed)
    values = [shape.value(picks) for picks in shape.every()]
    for picks in (shape.at_random(random.random), shape.build(lambda o: random.randrange(len(o)))):
        assert shape.allows(picks) and shape.value(picks) in values
        assert shape.value(shape.find(shape.parts(picks), lambda option: option)) in values


@pytest.mark.parametrize(
    ("shape", "count"),
    [(some(list("abcd"), 2), 6), (some([1, 2, 3]), 8), (ordering([1, 2, 3]), 6), (number(3, 7), 5)],
)
def test_shapes_list_every_answer_once(shape, count):
    assert len(set(shape.every())) == count


def test_random_numbers_are_uniform():
    random = Random(1).random
    counts = Counter(number(1, 10).at_random(random)[0] for _ in range(10_000))
    assert sorted(counts) == list(range(1, 11)) and all(880 < n < 1120 for n in counts.values())


class Shapes(Game):
    def turn(self, player):
        self.kept = self.ask(player, "Keep", some(list("abc"), at_least=1, at_most=2))
        self.order = self.ask(player, "Order", ordering([1, 2, 3]))
        self.bids = self.ask_all("Bid", {p: number(0, 9) for p in self.players})
        self.secret = len(self.ask(player, "Hide", ["left", "west"], private=True))
        self.end("done")


def test_each_shape_is_one_decision_and_refuses_what_is_out_of_bounds():
    table = Scenario(Shapes)
    table.start()
    for wrong, right in (([], ["c", "a"]), ([1, 2], [3, 1, 2]), (10, 9)):
        with pytest.raises(AssertionError, match="cannot answer"):
            table.answer(wrong)
        table.answer(right)
    assert (table.game.kept, table.game.order) == (["a", "c"], [3, 1, 2])
    match = bot_match(Shapes, ["random", "search:5"]).keep(answers=True)
    match.run()
    assert match.decisions == len(match.answers) == 5


def view_after(bid, hidden=None):
    table = Scenario(Shapes)
    table.start()
    for answer in (["a"], [1, 2, 3]):
        table.answer(answer)
    table.answer(bid, by=table.players[1])
    if hidden:
        table.answer(0)
        table.answer(hidden)
    return table.view(table.players[1 if hidden else 0])


def test_a_sealed_answer_shows_to_nobody_until_all_are_in():
    assert view_after(bid=2) == view_after(bid=7)
    assert view_after(bid=2)["waiting_for"] == [0]
    assert view_after(2, "left") != view_after(7, "left")


def test_a_private_answer_never_shows():
    assert view_after(2, "left") == view_after(2, "west")


def test_others_see_neither_the_prompt_nor_the_options():
    table = Scenario(Shapes)
    table.start()
    mine, theirs = (table.view(player) for player in table.players)
    assert (mine["question"]["prompt"], mine["question"]["limits"]) == ("Keep", [1, 2])
    assert theirs["question"] is None and theirs["waiting_for"] == [0]


def test_search_builds_a_huge_answer_pick_by_pick():
    class Huge(Game):
        player_count = 1

        def turn(self, player):
            player.score = self.ask(player, "How many?", number(0, 10**12))
            self.kept = self.ask(player, "Which?", some(range(40), 20))
            self.end("done")

    match = bot_match(Huge, ["search:100"])
    match.run()
    assert match.scores[0] > 0.8 * 10**12 and len(set(match.game.kept)) == 20
