import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.testing import Scenario, names

LIBRARY = ["History 1", "History 12", "English 12"]
RIVAL_HAND = ["Science 1", "Science 11"]
DRAWN = "English 1"


def math(*chapters):
    return [f"Math {chapter}" for chapter in chapters]


def desk(hand, *, day=4, rival=RIVAL_HAND, **options):
    """Two students, before a turn of the first."""
    table = Scenario("deadline", players=2, **options)
    table.arrange(table.players[0].hand, *hand)
    table.arrange(table.players[1].hand, *rival)
    table.arrange(table.game.library, *LIBRARY)
    table.stack(table.game.draw_pile, DRAWN, "English 7")
    table.game.day = day
    return table


def after_drawing(hand, **position):
    table = desk(hand, **position)
    table.start()
    table.answer("draw")
    return table


def work(pages, grade):
    return f"Hand in {', '.join(pages)} (grade {grade})"


def offered(table, word):
    return [label for label in table.labels() if label.startswith(word)]


def test_a_term_begins_with_eight_pages_each_and_three_in_the_library():
    table = Scenario("deadline", players=4)
    assert [len(student.hand) for student in table.players] == [8] * 4
    assert (len(table.game.library), len(table.game.draw_pile)) == (3, 13)


def test_a_deal_that_leaves_no_draw_pile_is_refused():
    with pytest.raises(BadInput, match="Lower hand_size"):
        Scenario("deadline", players=3, hand_size=15)


def test_a_discard_fills_the_place_of_a_borrowed_page():
    table = desk(math(2, 9))
    table.start()
    table.answer("History 12")
    table.answer("Math 9")
    assert names(table.game.library) == ["History 1", "English 12", "Math 9"]
    assert table.asked is table.players[1] and not table.game.discard_pile


def test_after_a_blind_draw_the_oldest_page_leaves_the_library():
    table = after_drawing(math(2, 9))
    table.answer("Math 9")
    assert names(table.game.library) == [*LIBRARY[1:], "Math 9"]
    assert names(table.game.discard_pile) == LIBRARY[:1]


def test_the_discards_become_a_new_draw_pile():
    table = desk(math(2, 9))
    table.game.draw_pile.move_all(to=table.game.discard_pile)
    table.start()
    table.answer("draw")
    assert len(table.players[0].hand) == 3 and not table.game.discard_pile


@pytest.mark.parametrize(("length", "grade", "points"), [(3, "C", 4), (4, "B", 8), (5, "A", 13)])
def test_a_longer_run_earns_a_better_grade(length, grade, points):
    table = after_drawing(math(3, 4, 5, 6, 7, 8))
    assert len(offered(table, "Hand in")) == 4 + 3 + 2
    table.answer(work(math(*range(3, 3 + length)), grade))
    assert table.scores == [points, 0]


def test_a_set_is_one_chapter_and_takes_its_missing_subject():
    pages = ["Math 5", "English 5", "Science 5"]
    table = after_drawing([*pages, "History 5", "Math 6"])
    table.answer(work(pages, "C"))
    assert offered(table, "Add") == ["Add History 5 to assignment 1 (+1)"]


def test_runs_neither_wrap_nor_mix():
    table = after_drawing([*math(11, 12, 1, 4, 5), "Science 6"])
    assert offered(table, "Hand in") == []


def test_a_mixed_run_earns_one_grade_less_and_takes_any_subject():
    pages = ["Math 4", "Math 5", "Science 6"]
    table = after_drawing([*pages, "History 7"], mixed_runs=True)
    table.answer(work(pages, "D"))
    table.answer("Add History 7 to assignment 1 (+1)")
    assert table.scores == [3, 0]


@pytest.mark.parametrize(("day", "points"), [(3, 6), (4, 4)])
def test_early_work_earns_a_bonus(day, points):
    table = after_drawing(math(3, 4, 5), day=day)
    table.answer(work(math(3, 4, 5), "C"))
    assert table.scores[0] == points


def test_extra_credit_rises_page_by_page_for_whoever_adds_it():
    table = after_drawing(math(3, 4, 5, 2, 11), rival=[*math(6, 7), "Science 6"])
    table.answer(work(math(3, 4, 5), "C"))
    table.answer("Add Math 2 to assignment 1 (+1)")
    table.answer(DRAWN)
    table.answer("draw")
    assert offered(table, "Add") == ["Add Math 6 to assignment 1 (+2)"]
    table.answer("Add Math 6 to assignment 1 (+2)")
    table.answer("Add Math 7 to assignment 1 (+3)")
    assert table.scores == [5, 5]


def test_an_empty_hand_brings_the_deadline_at_once_and_the_lowest_score_starts_next():
    table = after_drawing(math(3, 4, 5), rival=math(9, 10, 11))
    table.answer(work(math(3, 4, 5), "C"))
    table.answer(DRAWN)
    assert table.scores == [4 + 3, -3]
    assert (table.game.term, table.game.day, table.game.assignments) == (2, 1, [])
    assert table.asked is table.players[1]


@pytest.mark.parametrize(("day", "ending"), [(6, None), (7, "last term")])
def test_everyone_has_a_turn_on_the_last_day(day, ending):
    table = after_drawing(math(3), day=day, terms=1)
    table.answer(DRAWN)
    table.answer("draw")
    table.answer("English 7")
    assert (table.game.day, table.ending) == (7, ending)
    if ending:
        assert table.scores == [-1, -2] and table.winners == [table.players[0]]


@pytest.mark.parametrize(
    ("day", "handing_in"),
    [(2, ["keen"]), (3, ["keen", "planner"]), (7, ["keen", "planner", "crammer"])],
)
def test_the_personas_differ_in_when_they_hand_in(day, handing_in):
    table = after_drawing(math(3, 4, 5, 9), day=day, rival=[*RIVAL_HAND, "Science 5"])
    choices = {bot: str(table.choice_of(bot)) for bot in ("keen", "planner", "crammer")}
    assert [bot for bot, choice in choices.items() if choice.startswith("Hand in")] == handing_in
