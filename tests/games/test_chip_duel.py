import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.testing import Scenario, names


def duel(draws, *, hands=("", ""), chips=None, pool="", scores=(0, 0), last=False, **options):
    """The first turn has begun. Unless `chips` are given, the opponent has no white chip."""
    table = Scenario("chip-duel", **options)
    chips = chips or ("blue red black yellow purple", "blue")
    for player, hand, held, score in zip(table.players, hands, chips, scores, strict=True):
        table.arrange(player.hand, *hand.split())
        player.chips, player.score = held.split(), score
    table.game.pool = pool.split()
    if last:
        table.arrange(table.game.deck, *reversed(draws.split()))
    else:
        table.stack(table.game.deck, *draws.split())
    table.start()
    return table


def play(table, *answers):
    for answer in answers:
        table.answer(answer)


def test_the_deck_is_two_packs_with_four_jokers():
    deck = names(Scenario("chip-duel").game.deck)
    assert (len(deck), deck.count("Joker"), deck.count("7♥")) == (108, 4, 2)


def test_players_start_with_nine_chips_and_no_cards():
    table = Scenario("chip-duel")
    chips = ["blue", "blue", "red", "red", "black", "black", "white", "yellow", "purple"]
    assert [(player.chips, names(player.hand)) for player in table.players] == [(chips, [])] * 2
    assert table.game.pool == []


def test_the_starting_chips_are_options():
    table = Scenario("chip-duel", blue=0, red=1, black=0, white=2, yellow=0, purple=0)
    assert table.players[1].chips == ["red", "white", "white"]


def test_a_turn_begins_with_two_cards():
    table = duel("2♥ 3♥ 4♥ 5♥")
    table.answer("end turn")
    assert [names(player.hand) for player in table.players] == [["2♥", "3♥"], ["4♥", "5♥"]]
    assert table.asked is table.players[1]


def test_the_owner_discards_down_to_three_cards():
    table = duel("2♥ 3♥", hands=("4♥ 5♥ 6♥", ""))
    table.answer(["4♥", "3♥"])
    assert names(table.players[0].hand) == ["5♥", "6♥", "2♥"]


def test_red_cards_allow_red_and_yellow_and_black_cards_blue_and_black():
    labels = ["2♦ for red", "2♦ for yellow", "3♣ for blue", "3♣ for black", "end turn"]
    assert duel("2♦ 3♣").labels() == labels


def test_a_number_card_needs_its_chip():
    assert duel("2♥ 3♠", chips=("red", "")).labels() == ["2♥ for red", "end turn"]


def test_a_used_card_is_discarded_and_its_chip_goes_to_the_pool():
    table = duel("2♥ 3♠", chips=("red red", ""))
    table.answer("2♥ for red")
    assert names(table.game.discard_pile) == ["2♥"]
    assert (table.players[0].chips, table.game.pool) == (["red"], ["red"])


@pytest.mark.parametrize(
    ("card", "scores"),
    [("3♠ for blue", [5, 4]), ("2♥ for red", [6, 4]), ("3♠ for black", [4, 3])],
)
def test_blue_gains_one_red_gains_two_and_black_takes_one(card, scores):
    table = duel("2♥ 3♠", scores=(4, 4))
    table.answer(card)
    assert table.scores == scores


def test_a_player_may_play_several_cards():
    table = duel("2♥ 3♠")
    play(table, "2♥ for red", "3♠ for blue")
    assert (table.scores, table.labels()) == ([3, 0], ["end turn"])


def test_scores_stop_at_zero():
    table = duel("2♥ 3♠")
    table.answer("3♠ for black")
    assert table.scores == [0, 0]


def test_yellow_draws_two_and_the_hand_limit_holds():
    table = duel("2♥ 3♠ 4♠ 5♠", hands=("6♠", ""))
    play(table, "2♥ for yellow", ["6♠"])
    assert names(table.players[0].hand) == ["3♠", "4♠", "5♠"]


def test_a_face_card_takes_a_random_chip_from_the_pool():
    table = duel("K♥ 2♥", chips=("", ""), pool="blue red")
    table.rolls(2)
    table.answer("K♥")
    assert (table.players[0].chips, table.game.pool) == (["red"], ["blue"])


def test_a_face_card_may_spend_the_purple_chip_that_it_took():
    table = duel("K♥ 2♥", chips=("", "red"), pool="purple")
    play(table, "K♥", True)
    assert (table.players[0].chips, table.game.pool) == (["red"], ["purple"])


def test_a_face_card_need_not_spend_purple():
    table = duel("K♥ 2♥", chips=("purple", "red"))
    play(table, "K♥", False)
    assert [player.chips for player in table.players] == [["purple"], ["red"]]


@pytest.mark.parametrize(("card", "chip"), [("9♣", "red"), ("9♣", ""), ("", "red"), ("", "")])
def test_purple_steals_a_card_and_a_chip_as_far_as_they_exist(card, chip):
    table = duel("K♥ 2♥", hands=("", card), chips=("purple", chip))
    play(table, "K♥", True)
    thief, victim = table.players
    assert (names(thief.hand), thief.chips) == (["2♥", *card.split()], chip.split())
    assert (names(victim.hand), victim.chips) == ([], [])


def test_an_ace_gives_any_effect_but_white_without_a_chip():
    table = duel("A♠ 2♥", chips=("", ""))
    effects = ["blue", "red", "black", "yellow", "purple"]
    assert table.labels() == [*(f"A♠ for {effect}" for effect in effects), "end turn"]
    table.answer("A♠ for red")
    assert (table.scores, table.game.pool) == ([2, 0], [])


@pytest.mark.parametrize("card", ["A♠ for blue", "Joker"])
@pytest.mark.parametrize(("answer", "chips"), [("red", ["red"]), ("none", [])])
def test_an_ace_or_a_joker_may_take_a_chosen_chip_from_the_pool(card, answer, chips):
    table = duel("A♠ Joker", chips=("", ""), pool="white red red")
    table.answer(card)
    assert table.labels() == ["red", "white", "none"]
    table.answer(answer)
    assert (table.players[0].chips, len(table.game.pool)) == (chips, 3 - len(chips))


def test_a_joker_copies_the_last_effect_of_the_opponent():
    table = duel("2♥ 3♠ Joker 4♠")
    play(table, "3♠ for blue", "2♥ for red", "end turn", "Joker")
    assert (table.scores, table.players[1].chips) == ([3, 2], ["blue"])
    assert "The joker copies red" in table.log()


def test_a_joker_with_nothing_to_copy_has_no_effect():
    table = duel("Joker 3♠")
    play(table, "3♠ for blue", "Joker")
    assert table.scores == [1, 0]


def test_a_joker_copies_a_blocked_effect():
    table = duel("3♠ 2♥ Joker 4♠", chips=("black", "white"), scores=(4, 4), white_needs_card=False)
    play(table, "3♠ for black", "block", "end turn", "Joker")
    assert table.scores == [3, 4]


def test_a_joker_does_not_copy_white():
    table = duel("3♠ Joker", chips=("black", "white"), white_needs_card=False)
    play(table, "3♠ for black", "block", "Joker")
    assert "The joker copies nothing" in table.log()


@pytest.mark.parametrize("effect", ["black", "yellow", "purple"])
def test_white_with_a_face_card_blocks_an_attack_a_draw_or_a_steal(effect):
    table = duel("A♠ 2♥", hands=("", "Q♣ 9♣"), chips=("", "white blue"), scores=(4, 4))
    table.answer(f"A♠ for {effect}")
    assert (table.asked.seat, table.labels()) == (1, ["Q♣", "allow"])
    table.answer("Q♣")
    assert [names(player.hand) for player in table.players] == [["2♥"], ["9♣"]]
    assert (table.scores, table.players[1].chips, table.game.pool) == ([4, 4], ["blue"], ["white"])
    assert table.game.blocks == 1


@pytest.mark.parametrize(("effect", "points"), [("blue", 1), ("red", 2)])
def test_white_cannot_block_a_gain(effect, points):
    table = duel("A♠ 2♥", hands=("", "Q♣"), chips=("", "white"))
    table.answer(f"A♠ for {effect}")
    assert (table.asked.seat, table.scores) == (0, [points, 0])


def test_white_needs_a_face_card():
    table = duel("3♠ 2♥", hands=("", "A♣ Joker"), chips=("black", "white"), scores=(4, 4))
    table.answer("3♠ for black")
    assert table.labels() == ["allow"]
    table.answer("allow")
    assert (table.scores, table.players[1].chips) == ([4, 3], ["white"])


def test_what_white_blocks_stays_spent():
    table = duel("3♠ 2♥", chips=("black", "white"), scores=(4, 4), white_needs_card=False)
    play(table, "3♠ for black", "block")
    assert (table.scores, table.game.pool) == ([4, 4], ["black", "white"])
    assert names(table.players[0].hand) == ["2♥"]


def test_a_blocking_face_card_takes_a_chip_before_white_is_spent():
    table = duel("3♠ 2♥", hands=("", "Q♣"), chips=("black", "white"))
    play(table, "3♠ for black", "Q♣")
    assert (table.players[1].chips, table.game.pool) == (["black"], ["white"])


@pytest.mark.parametrize("score", [8, 9])
def test_ten_points_or_more_win_at_once(score):
    table = duel("2♥ 3♠", scores=(score, 9))
    table.answer("2♥ for red")
    assert (table.ending, table.winners) == ("target", [table.players[0]])


@pytest.mark.parametrize(("rival", "seats"), [(1, [0]), (2, [0, 1]), (3, [1])])
def test_the_turn_that_empties_the_deck_is_the_last_and_the_higher_score_wins(rival, seats):
    table = duel("2♥", scores=(0, rival), last=True)
    play(table, "2♥ for red", "end turn")
    assert (table.ending, [player.seat for player in table.winners]) == ("deck", seats)


@pytest.mark.parametrize(("edition", "scores"), [("default", [0, 0]), ("revised", [0, 1])])
def test_the_revised_edition_gives_the_second_player_a_point(edition, scores):
    assert [player.score for player in Scenario("chip-duel", edition=edition).players] == scores


def test_a_head_start_must_fall_short_of_the_target():
    with pytest.raises(BadInput, match="Lower head_start"):
        Scenario("chip-duel", head_start=10)
