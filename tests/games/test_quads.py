from collections import Counter

import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.testing import Scenario, names

from helpers import bot_match

HANDS = ["K♣ K♦ 2♣ 7♦", "9♣ 9♦ 3♣ 6♦", "4♣ 8♦ J♥ Q♠", "4♦ 8♥ J♠ Q♣"]


def dealt(*hands, draw="5♥ 5♠ 10♥", **options):
    """A round that is dealt and about to begin, with a seat for each hand."""
    hands = hands or HANDS
    table = Scenario("quads", players=len(hands), **options)
    game = table.game
    for player, hand in zip(table.players, hands, strict=True):
        table.arrange(player.hand, *hand.split())
    table.stack(game.draw_pile, *draw.split())
    game.passing = list(game.circle)
    return table


def passing(*hands, **position):
    table = dealt(*hands, **position)
    table.start(table.game.pass_cards)
    return table


def play(table, *moves):
    """Each move is a seat and its choice."""
    for seat, choice in moves:
        table.answer(choice, by=table.players[seat])


def betting(*hands, points=(), **options):
    table = dealt(*hands, draw="", **options)
    for player, score in zip(table.players, points, strict=False):
        player.score = score
    table.start(table.game.betting, list(table.players))
    return table


def bet(table, *bets):
    for choice in bets:
        table.answer({"high": "bet high", "low": "bet low"}.get(choice, choice))
    return table


def fold_round(table):
    """Everyone locks in and folds. Returns the seats that were asked to bet."""
    if table.prompt == "Pass which way?":
        table.answer("clockwise")
    while table.timing == "race":
        table.answer("lock in")
    seats = []
    while not table.ending and table.prompt == "Bet or fold":
        seats.append(table.asked.seat)
        table.answer("fold")
    return seats


@pytest.mark.parametrize(
    ("edition", "points"), [(None, 15), ("easy", 21), ("hard", 12), ("advanced", 30)]
)
def test_starting_chips(edition, points):
    assert Scenario("quads", edition=edition).scores == [points] * 4


@pytest.mark.parametrize(
    ("options", "size", "left", "jokers"),
    [({"jokers": 40}, 4, 76, 40), ({}, 4, 38, 2), ({"edition": "advanced"}, 5, 88, 4)],
)
def test_hands_are_dealt_without_jokers(options, size, left, jokers):
    table = Scenario("quads", **options)
    table.start()
    table.answer("clockwise")
    assert [len(player.hand) for player in table.players] == [size] * 4
    pile = names(table.game.draw_pile)
    assert (len(pile), pile.count("Joker")) == (left, jokers)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hand_size": 13}, "too few"),
        ({"green_chips": 0, "red_chips": 0}, "Nobody could bet"),
        ({"red_points": 3}, "more than red_points"),
        ({"rounds": 0, "bailout": 1}, "needs rounds or a target"),
    ],
)
def test_options_that_cannot_work_are_refused(options, message):
    with pytest.raises(BadInput, match=message):
        Scenario("quads", **options)


@pytest.mark.parametrize(
    ("direction", "order"), [("clockwise", [0, 1, 2, 3]), ("counterclockwise", [0, 3, 2, 1])]
)
def test_the_passer_chooses_the_direction_of_passing_and_betting_once(direction, order):
    table = Scenario("quads", jokers=0)
    table.start()
    play(table, (0, direction), (0, "pick up"))
    table.answer(table.players[0].hand[0], by=table.players[0])
    assert len(table.players[order[1]].queue) == 1
    assert fold_round(table) == order
    assert table.timing == "race"


def test_the_direction_may_be_chosen_anew_each_round():
    table = Scenario("quads", new_direction=True)
    table.start()
    table.answer("counterclockwise")
    assert fold_round(table) == [0, 3, 2, 1]
    assert fold_round(table) == [0, 1, 2, 3]


def test_only_the_passer_draws_and_must_pass_before_anything_else():
    table = passing()
    passer, second = table.players[:2]
    assert set(table.labels(passer)) == {"pick up", "lock in"}
    assert set(table.labels(second)) == {"lock in"}
    play(table, (0, "pick up"))
    assert table.labels(passer) == ["K♣", "K♦", "2♣", "7♦", "5♥"]


def test_cards_queue_oldest_first_while_others_play_on():
    table = passing()
    play(table, (0, "pick up"), (0, "2♣"), (0, "pick up"), (0, "7♦"), (0, "pick up"))
    play(table, (1, "pick up"))
    second = table.players[1]
    assert (second.hand.top.name, names(second.queue)) == ("2♣", ["7♦"])
    assert table.waiting_for == list(table.players)


def test_the_last_player_discards_and_only_those_who_held_a_card_see_it():
    table = passing()
    play(table, (0, "pick up"), (0, "2♣"))
    assert not any("2♣" in line for line in table.log(table.players[1]))
    for seat in (1, 2, 3):
        play(table, (seat, "pick up"), (seat, "2♣"))
    assert names(table.game.discard_pile) == ["2♣"]
    assert not any("2♣" in line for line in table.log())


def test_cards_go_round_a_locked_player_and_their_queue_follows():
    table = passing()
    play(table, (0, "pick up"), (0, "2♣"), (0, "pick up"), (0, "7♦"), (1, "lock in"))
    play(table, (0, "pick up"), (0, "5♥"))
    assert names(table.players[2].queue) == ["5♥", "7♦", "2♣"]
    assert table.options(table.players[1]) == []


def test_when_the_passer_locks_in_the_next_player_empties_their_queue_and_draws():
    table = passing()
    play(table, (0, "pick up"), (0, "2♣"), (0, "lock in"))
    play(table, (1, "pick up"), (1, "2♣"), (1, "pick up"))
    assert table.players[1].hand.top.name == "5♠"


def test_an_empty_draw_pile_is_rebuilt_from_the_discards():
    table = dealt(jokers=0)
    table.arrange(table.game.discard_pile, "A♠", "A♥")
    table.arrange(table.game.draw_pile)
    table.start(table.game.pass_cards)
    play(table, (0, "pick up"))
    assert table.players[0].hand.top.rank == "A"
    assert (len(table.game.draw_pile), len(table.game.discard_pile)) == (1, 0)


def test_a_joker_ends_passing_and_disqualifies_only_those_with_five_cards():
    table = passing(draw="5♥ 5♠ Joker")
    play(table, (0, "pick up"), (0, "2♣"), (0, "pick up"), (0, "7♦"), (1, "pick up"))
    play(table, (0, "pick up"))
    assert len(table.players[0].hand) == 4
    assert (table.game.joker_rounds, table.game.disqualified) == (1, 1)
    assert fold_round(table) == [0, 2, 3]


def test_a_joker_ends_passing_while_the_timer_runs_and_a_queue_does_not_count():
    table = passing(draw="5♥ Joker")
    play(table, (2, "lock in"), (0, "pick up"), (0, "2♣"), (0, "pick up"))
    assert fold_round(table) == [2, 3, 0, 1]


def test_the_first_lock_in_starts_the_timer_and_the_late_are_disqualified():
    table = passing()
    assert table.game.deadline is None
    table.answer("lock in", by=table.players[3], at=100_000)
    table.answer("lock in", by=table.players[1], at=129_999)
    table.let_pass()
    assert (table.game.now, table.game.timer_rounds) == (130_000, 1)
    assert fold_round(table) == [3, 1]


@pytest.mark.parametrize(("first", "bettors"), [("lock in", [0, 1, 2, 3]), ("pick up", [2, 3, 1])])
def test_passing_ends_when_all_but_one_have_locked_in(first, bettors):
    table = passing()
    play(table, (0, first), (2, "lock in"), (1, "lock in"))
    if first == "pick up":
        play(table, (3, "lock in"))
    assert table.prompt == "Bet or fold"
    assert fold_round(table) == bettors


def test_the_best_hand_takes_the_whole_pot_whatever_it_bet():
    table = bet(betting(), "low", "high", "high", "fold")
    game = table.game
    assert table.scores == [21, 12, 12, 15]
    assert (game.high_bets, game.low_bets, game.folds) == (2, 1, 1)
    assert (game.high_bet_profit, game.low_bet_profit) == (-6, 6)
    assert any("K♣" in line for line in table.log())
    assert not any("J♠" in line for line in table.log())


def test_a_lone_bettor_does_not_show():
    table = bet(betting(), "fold", "high", "fold", "fold")
    assert table.scores == [15] * 4
    assert not any("9♣" in line for line in table.log())


def test_a_tie_splits_the_pot_and_the_odd_point_goes_to_the_earlier_bettor():
    table = passing("K♣ K♦ 2♣ 7♦", "9♣ 9♦ 3♣ 6♦", "K♥ K♠ A♣ Q♦")
    play(table, (2, "lock in"), (1, "lock in"))
    assert bet(table, "low", "low", "high").scores == [16, 12, 17]


def test_nobody_bets_more_than_they_have():
    assert betting(points=[2]).labels() == ["bet low", "fold"]


def test_with_no_limit_any_bet_goes():
    table = betting(no_limit=True)
    with pytest.raises(AssertionError, match="cannot answer"):
        table.answer(16)
    assert bet(table, 1, 15, 7, 0).scores == [37, 0, 8, 15]


FIVE = {"hand_size": 5}
STRAIGHTS = {"straights": True}


@pytest.mark.parametrize(
    ("better", "worse", "options"),
    [
        ("2♣ 2♦ 2♥ 2♠", "J♠ Q♠ K♠ A♠", {}),
        ("A♠ 2♠ 3♠ 4♠", "K♣ K♦ K♥ 4♦", {}),
        ("2♥ 3♥ 4♥ 5♥", "A♠ 2♠ 3♠ 4♠", {}),
        ("2♣ 2♦ 2♥ 3♠", "A♣ A♦ K♣ K♦", {}),
        ("2♣ 2♦ 3♥ 3♠", "A♣ A♦ K♣ Q♦", {}),
        ("A♣ A♦ 2♥ 3♠", "K♣ K♦ Q♣ J♦", {}),
        ("2♣ 2♦ 3♥ 4♠", "J♣ Q♦ K♣ A♦", {}),
        ("2♣ 2♦ 3♥ 4♠", "K♥ A♥ 2♥ 5♥", {}),
        ("2♣ 3♦ 4♥ 5♠", "A♣ A♦ K♣ K♦", STRAIGHTS),
        ("2♣ 2♦ 2♥ 3♠", "J♣ Q♦ K♣ A♦", STRAIGHTS),
        ("J♣ Q♦ K♣ A♦", "2♣ 2♦ 2♥ 3♠", STRAIGHTS | {"decks": 2}),
        ("2♣ 3♦ 4♥ 5♠ 6♠", "A♣ A♦ A♥ K♣ K♦", STRAIGHTS | FIVE),
        ("2♣ 2♦ 7♥ 8♠ K♠", "3♠ 4♠ 5♠ 6♠ Q♦", STRAIGHTS | FIVE),
        ("9♣ 9♦ A♥ 2♠", "9♥ 9♠ K♣ Q♦", {"high_card": True}),
        ("A♣ 9♦ 5♥ 2♠", "K♥ 9♠ 7♣ 2♦", {"high_card": True}),
    ],
)
def test_hand_rankings(better, worse, options):
    table = bet(betting(worse, better, "", **options), "low", "low", "fold")
    assert table.scores == [14, 16, 15]


def test_hands_of_no_class_tie():
    table = bet(betting("A♣ 9♦ 5♥ 2♠", "7♥ 5♠ 3♣ 2♦", ""), "high", "low", "fold")
    assert table.scores == [14, 16, 15]


def test_a_broke_player_is_out_and_the_next_becomes_the_passer():
    table = bet(betting(*reversed(HANDS), points=[1]), "low", "fold", "fold", "low")
    assert table.game.eliminated == 1
    assert table.asked.seat == 1
    assert fold_round(table) == [1, 2, 3]
    assert names(table.players[0].hand) == []


def test_a_bailout_keeps_a_broke_player_in():
    table = bet(betting(points=[15, 1], bailout=2), "low", "low", "fold", "fold")
    assert table.scores == [16, 2, 15, 15]
    assert fold_round(table) == [0, 1, 2, 3]


def test_the_game_ends_after_eight_rounds():
    table = Scenario("quads")
    table.players[2].score += 1
    table.start()
    for _ in range(8):
        fold_round(table)
    assert (table.ending, table.winners, table.game.turns) == ("rounds", [table.players[2]], 8)


@pytest.mark.parametrize(("target", "ending"), [(18, "target"), (19, None)])
def test_the_game_ends_at_a_target(target, ending):
    table = bet(betting(target=target, rounds=0), "low", "high", "fold", "fold")
    assert table.ending == ending


def test_the_last_player_with_chips_wins():
    table = bet(betting(points=[5, 3, 1, 1], rounds=0), "low", "high", "low", "low")
    assert (table.ending, table.winners) == ("last-standing", [table.players[0]])


def test_the_collector_keeps_sets_and_locks_in_on_two_pair():
    table = passing("K♣ K♦ 5♣ 7♦", *HANDS[1:])
    passer = table.players[0]
    for expected in ("pick up", "7♦", "lock in"):
        assert str(table.choice_of("collector", by=passer)) == expected
        table.answer(expected, by=passer)


def test_the_personas_bet_by_their_hands():
    table = betting("K♣ K♦ 5♣ 5♦", *HANDS[1:])
    personas = ["collector", "miser", "bluffer"]
    assert [table.choice_of(name) for name in personas] == ["bet high", "bet low", "bet high"]
    table.answer("bet high")
    assert [table.choice_of(name) for name in personas] == ["fold", "fold", "bet high"]


@pytest.mark.parametrize("bot", ["random", "collector"])
@pytest.mark.parametrize("slow", range(4))
def test_no_seat_starves_in_passing(bot, slow):
    folder = load_game("quads")
    bots = [f"{bot}@0.5" if seat == slow else bot for seat in range(4)]
    match = bot_match(folder.rules, bots, seed=1, personas=folder.personas, rounds=20)
    match.keep(log=True).run()
    passes = Counter(line.values[0].seat for line in match.log if " passes " in line.template)
    assert match.finished
    assert all(passes[seat] >= 5 for seat in range(4)), passes


# The revised edition


@pytest.mark.parametrize(("edition", "circle"), [(None, [0, 1, 2, 3]), ("revised", [1, 2, 3, 0])])
def test_the_passer_moves_on_only_in_the_revised_edition(edition, circle):
    table = bet(betting(edition=edition), "low", "low", "fold", "fold")
    assert [player.seat for player in table.game.circle] == circle


def test_nobody_misses_their_round_as_passer_when_the_passer_goes_broke():
    table = bet(betting(*HANDS[::-1], points=[1], edition="revised"), "low", "low", "low", "low")
    assert [player.seat for player in table.game.circle] == [1, 2, 3]


def test_a_high_bet_must_be_matched_by_those_who_speak_later():
    table = bet(betting(edition="revised"), "low", "high")
    assert table.options() == ["bet high", "fold"]
    assert bet(table, "high", "fold").scores == [21, 12, 12, 15]


def test_a_player_who_cannot_match_a_high_bet_may_bet_low():
    table = bet(betting(points=[15, 2], edition="revised"), "high")
    assert table.options() == ["bet low", "fold"]


def test_bets_cannot_be_matched_with_no_limit():
    with pytest.raises(BadInput, match="match_bets"):
        Scenario("quads", edition="revised", no_limit=True)
