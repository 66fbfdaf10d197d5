import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.testing import Scenario, names


def dealt(first, second="K♣ Q♣", *, stock="2♣ 3♣ 4♣ 6♣ 7♣ 9♣", **options):
    """Two hands and a stock, with the 5♥ on the pile."""
    table = Scenario("crazy-eights", players=2, **options)
    table.arrange(table.game.pile, "5♥")
    table.game.suit = "hearts"
    for player, hand in zip(table.players, (first, second), strict=True):
        table.arrange(player.hand, *hand.split())
    table.arrange(table.game.stock, *reversed(stock.split()))
    table.start()
    return table


def test_five_players_get_five_cards_and_one_card_starts_the_pile():
    table = Scenario("crazy-eights")
    assert [len(player.hand) for player in table.players] == [5] * 5
    assert (len(table.game.pile), len(table.game.stock)) == (1, 26)
    assert table.game.suit == table.game.pile.top.suit


def test_a_starter_eight_goes_back():
    for seed in range(60):
        game = Scenario("crazy-eights", seed=seed).game
        assert (game.pile.top.rank != "8", len(game.pile), len(game.stock)) == (True, 1, 26)


def test_hands_must_leave_a_starter():
    with pytest.raises(BadInput, match="hand_size is 1 to 9"):
        Scenario("crazy-eights", hand_size=10)


def test_a_card_must_match_rank_or_suit_or_be_an_eight():
    assert dealt("5♠ K♥ 8♦ 9♠").labels() == ["5♠", "K♥", "8♦", "draw"]


def test_a_played_card_ends_the_turn_and_sets_the_suit():
    table = dealt("5♠ K♥", "2♠ 2♥")
    table.answer("5♠")
    assert (table.asked.seat, table.labels()) == (1, ["2♠", "draw"])


def test_an_eight_names_a_suit():
    table = dealt("8♦ K♥", "2♠ 2♦ 2♥")
    table.answer("8♦")
    assert table.labels() == ["clubs", "diamonds", "hearts", "spades"]
    table.answer("spades")
    assert table.labels() == ["2♠", "draw"]


def test_the_turn_goes_on_after_a_draw():
    table = dealt("9♠", stock="2♥ 3♣")
    table.answer("draw")
    assert (table.asked.seat, table.labels()) == (0, ["2♥", "draw"])


def test_a_player_may_pass_only_after_five_draws():
    table = dealt("K♥")
    for _ in range(5):
        assert table.labels() == ["K♥", "draw"]
        table.answer("draw")
    assert table.labels() == ["K♥", "pass"]


def test_an_empty_stock_is_not_rebuilt():
    table = dealt("K♥ 9♠", stock="")
    table.answer("K♥")
    assert (table.labels(), names(table.game.pile)) == (["K♣", "pass"], ["5♥", "K♥"])


def test_an_empty_hand_wins():
    table = dealt("K♥")
    table.answer("K♥")
    assert (table.ending, table.winners) == ("out", [table.players[0]])


def test_a_last_eight_names_no_suit():
    table = dealt("8♦")
    table.answer("8♦")
    assert table.ending == "out"


def test_one_more_pass_than_players_ends_the_game_and_the_lowest_penalty_wins():
    table = dealt("9♠", "2♠ 3♠", stock="")
    for _ in range(3):
        assert table.ending is None
        table.answer("pass")
    assert (table.ending, table.scores, table.winners) == ("passes", [-9, -5], [table.players[1]])


def test_a_play_breaks_a_run_of_passes():
    table = dealt("K♥ 9♠", stock="")
    for answer in ("pass", "pass", "K♥", "pass", "pass"):
        table.answer(answer)
    assert table.ending is None


def test_passes_do_not_count_while_the_stock_lasts():
    table = dealt("9♠", most_draws=1)
    for answer in ["draw", "pass"] * 3:
        table.answer(answer)
    assert table.ending is None


@pytest.mark.parametrize(
    ("card", "penalty"),
    [("8♠", 50), ("J♠", 10), ("Q♠", 10), ("K♠", 10), ("A♠", 10), ("10♠", 10), ("7♠", 7)],
)
def test_cards_left_in_hand_are_penalties(card, penalty):
    table = dealt("K♥", card)
    table.answer("K♥")
    assert table.scores == [0, -penalty]
