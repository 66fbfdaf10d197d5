import sys
from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod
from random import Random

import pytest

from kibitz.bots.base.specs import RANDOM
from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.kit import COLOURS
from kibitz.lab.simulation.trials import plan_trial, seat_bots
from kibitz.testing import Scenario, names

GAME = "poker-for-kids"
PLAIN = [["Red 1", "Blue 2"], ["Red 3", "Blue 4"], ["Red 5", "Blue 6"]]
BOARD = ["Green 9", "Yellow 9", "Green 7", "Yellow 3", "Green 0"]


def dealt(*hands, family=(), chips=(), **options):
    """Three players after the blinds, at the first question. The last is the dealer."""
    table = Scenario(GAME, players=3, **options)
    game = table.game
    table.stack(game.family_deck, *family)
    for player, hand in zip(table.players, [*hands, *PLAIN[len(hands) :]], strict=True):
        table.arrange(player.hand, *hand)
    for player, count in zip(table.players, chips, strict=False):
        player.score = count
    if game.with_betting:
        game.betting.post_blinds(game.small_blind)
    table.start(game.action_cards, 0)
    return table, *table.players


def answer(table, *choices):
    for choice in choices:
        table.answer(choice)


def best(own, board, wilds=0, revised=False):
    rules = Scenario(GAME).rules
    cards = {card.name: card for card in rules.FAMILY_DECK}
    held, shared = ([cards[name] for name in text.split(", ")] for text in (own, board))
    return rules.best_showing(rules.hand_ranking(revised), held, shared, wilds).hand


def test_the_normal_deck_has_no_skips_and_the_family_deck_only_numbers():
    game = Scenario(GAME).game
    kinds = Counter(card.kind for card in game.normal_deck)
    assert kinds == {"number": 76, "reverse": 8, "draw two": 8, "wild": 4, "draw four": 4}
    assert Counter(card.kind for card in game.family_deck) == {"number": 76}


def test_everyone_is_dealt_two_from_the_normal_deck_and_the_blinds_are_posted():
    table = Scenario(GAME)
    table.start()
    assert (len(table.game.normal_deck), table.scores) == (92, [99, 98, 100, 100])


def test_a_draw_two_must_be_played_and_draws_from_the_family_deck():
    table, me, *_ = dealt(["Red Draw Two", "Red 7"], family=["Green 1", "Green 2"])
    assert table.labels() == ["Red Draw Two"]
    table.answer("Red Draw Two")
    assert names(me.hand) == ["Red 7", "Green 1", "Green 2"]
    assert names(table.game.normal_discards) == ["Red Draw Two"]


@pytest.mark.parametrize(
    ("card", "pile"),
    [
        ("Red 7", "normal_discards"),
        ("Draw Four", "normal_discards"),
        ("Green 1", "family_discards"),
    ],
)
def test_a_draw_four_is_kept_and_the_sixth_card_goes_to_its_own_decks_discards(card, pile):
    table, me, *_ = dealt(["Draw Four", "Red 7"], family=[f"Green {n}" for n in range(1, 5)])
    table.answer("Draw Four")
    assert (names(me.wilds), len(me.hand), table.prompt) == (["Draw Four"], 5, "Discard down to 5")
    table.answer([card])
    assert (len(me.hand) + len(me.wilds), names(getattr(table.game, pile))) == (5, [card])


@pytest.mark.parametrize(("choice", "wilds"), [("Wild", ["Wild"]), ("throw it away", [])])
def test_a_wild_may_draw_one_and_be_kept_and_a_short_hand_draws_up(choice, wilds):
    table, me, *_ = dealt(["Wild", "Red 7"], family=["Green 1"])
    table.answer(choice)
    assert (names(me.hand), names(me.wilds)) == (["Red 7", "Green 1"], wilds)
    assert any("draws up" in line for line in table.log()) == (not wilds)


def test_a_wild_that_leaves_no_room_for_two_number_cards_is_discarded():
    table, me, *_ = dealt(["Wild", "Red 7"], family=["Green 1"], hand_limit=2, wild_cards=0)
    table.answer("Wild")
    assert (names(me.hand), names(me.wilds)) == (["Red 7", "Green 1"], [])
    assert names(table.game.normal_discards) == ["Wild"]


def test_a_reverse_swaps_hands_and_wilds_after_everyones_action_cards():
    table, me, rival, _ = dealt(
        ["Red Reverse", "Red 7"], ["Wild", "Blue 8"], family=["Green 1", "Green 2"]
    )
    answer(table, "Red Reverse", "Wild", rival)
    assert (names(me.hand), names(me.wilds)) == (["Blue 8", "Green 1"], ["Wild"])
    assert (names(rival.hand), names(rival.wilds)) == (["Red 7", "Green 2"], [])


def test_a_reverse_may_be_declined_and_a_second_one_may_swap_back():
    hands = ["Red Reverse", "Red 7"], ["Blue Reverse", "Blue 8"]
    table, me, rival, _ = dealt(*hands)
    answer(table, "Red Reverse", "Blue Reverse", rival, me)
    assert me.hand[0].name == "Red 7"
    table, me, *_ = dealt(hands[0])
    answer(table, "Red Reverse", "keep my hand")
    assert (me.hand[0].name, table.game.hands_swapped) == ("Red 7", 0)


def test_there_are_four_rounds_of_betting_and_five_table_cards():
    table, small, _, dealer = dealt(family=BOARD)
    assert (table.asked, table.labels()) == (dealer, ["fold", "call 2", "raise"])
    answer(table, "call 2", "call 1", "check")
    for shown in (3, 4, 5):
        assert (names(table.game.table), table.asked) == (BOARD[:shown], small)
        assert table.labels() == ["check", "bet"]
        answer(table, "check", "check", "check")
    assert "Player 2 wins 6 from the pot" in table.log()


@pytest.mark.parametrize(("pot_limit", "most"), [(True, 7), (False, 100)])
def test_a_raise_is_limited_to_the_pot(pot_limit, most):
    table, *_, dealer = dealt(pot_limit=pot_limit)
    table.answer("raise")
    assert table.view(dealer)["question"]["limits"] == [4, most]


def test_the_last_player_in_wins_without_showing():
    table, *_ = dealt()
    answer(table, "raise", 7, "fold", "fold")
    log = table.log()
    assert {"Player 3 takes back 5, uncalled", "Player 3 wins 5 from the pot"} <= set(log)
    assert not any("Red 5" in line for line in log)


def test_an_all_in_wins_only_the_main_pot():
    hands = ["Red 9", "Blue 9"], ["Red 7", "Blue 7"]
    table, *_ = dealt(*hands, family=BOARD, chips=[4, 7, 50])
    answer(table, "raise", 7, "call 3, all in", "call 5, all in")
    assert {"Player 1 wins 12 from the pot", "Player 2 wins 6 from side pot 1"} <= set(table.log())
    assert table.game.side_pots == 1


def test_the_button_skips_a_player_who_is_out():
    table, out, second, dealer = dealt(family=BOARD, chips=[1, 50, 50])
    answer(table, "fold")
    assert (out.score, table.game.dealer, len(out.hand)) == (0, second, 0)
    assert table.game.betting.seats == [dealer, second]


def test_the_game_ends_when_one_player_has_all_the_chips():
    table, _, second, _ = dealt(family=BOARD, chips=[1, 2, 2])
    table.answer("call 2, all in")
    assert (table.ending, table.winners, table.scores) == ("all-chips", [second], [0, 5, 0])


def test_without_betting_the_best_hand_takes_a_chip():
    table, *_ = dealt(family=BOARD, edition="no-betting")
    assert "Player 2 wins the hand" in table.log()
    assert not any("posts" in line for line in table.log())


def test_a_hand_is_exactly_two_own_cards_and_three_from_the_table():
    reds = "Red 1, Red 3, Red 5, Red 7, Red 9"
    assert str(best("Red 8, Blue 0", reds)) == "nothing"
    assert str(best(reds, "Red 0, Red 2, Blue 8, Green 8, Yellow 8")) == "three of a kind"


@pytest.mark.parametrize(
    ("own", "wilds", "kind"),
    [
        ("Red 8, Blue 0", 1, "flush"),
        ("Blue 8, Blue 0", 1, "nothing"),
        ("Blue 8, Blue 0", 2, "flush"),
    ],
)
def test_each_wild_recolours_one_own_card(own, wilds, kind):
    assert str(best(own, "Red 1, Red 3, Red 5", wilds)) == kind


def test_a_wild_cannot_recolour_the_table():
    assert str(best("Red 8, Red 0", "Red 1, Red 3, Blue 5", wilds=2)) == "nothing"


@pytest.mark.parametrize(("revised", "kind"), [(False, "full house"), (True, "flush")])
def test_only_the_revised_edition_puts_a_flush_above_a_full_house(revised, kind):
    board = "Red 1, Red 3, Red 5, Blue 5, Green 8"
    assert str(best("Red 5, Red 8", board, revised=revised)) == kind


def test_the_family_decks_hands_match_the_brute_force_count():
    """The figures are from benchmarks/poker_hands.py, which looks at every hand."""
    rules, counts = Scenario(GAME).rules, Counter()
    copies = Counter(card.value for card in rules.FAMILY_DECK if card.suit == "red")
    face = sys.modules[rules.PokerCard.__module__].Recoloured
    for values in combinations_with_replacement(copies, 5):
        held = Counter(values).items()
        suited = 4 * prod(comb(copies[value], count) for value, count in held)
        mixed = prod(comb(4 * copies[value], count) for value, count in held) - suited
        for suits, ways in (("aaaaa", suited), ("baaaa", mixed)):
            counts[str(rules.hand_ranking(False).rank(map(face, values, suits)))] += ways
    assert counts == {
        "five of a kind": 504,
        "straight flush": 704,
        "four of a kind": 42_912,
        "full house": 116_928,
        "flush": 45_808,
        "straight": 179_520,
        "three of a kind": 1_041_408,
        "two pair": 1_788_048,
        "pair": 9_269_568,
        "nothing": 5_989_440,
    }


def plain_worth(numbers, colours):
    """Five cards judged without the kit: the class from 0 to 9, and the numbers that break ties."""
    shape = sorted(Counter(numbers).values(), reverse=True)
    by_sets = sorted(numbers, key=lambda n: (numbers.count(n), n), reverse=True)
    flush, run = len(set(colours)) == 1, len(shape) == 5 and max(numbers) - min(numbers) == 4
    sets = {(5,): 9, (4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1}
    worths = [(sets.get(tuple(shape), 0), by_sets)]
    for kind, holds in ((8, flush and run), (5, flush), (4, run)):
        worths += [(kind, sorted(numbers, reverse=True))] * holds
    return max(worths)


def test_the_best_hand_agrees_with_trying_every_pick_and_every_colour():
    rules, random, kinds = Scenario(GAME).rules, Random(1), set()
    # A narrow deck makes the rare classes common.
    deck = [card for card in rules.FAMILY_DECK if card.value < 6 and card.suit != "green"]
    for _ in range(60):
        cards = random.sample(deck, 5 + random.randint(2, 3))
        board, own, wilds = cards[:5], cards[5:], random.randint(0, 2)
        expected = max(
            plain_worth([card.value for card in two + three], [*paint, *(c.suit for c in three)])
            for two in combinations(own, 2)
            for paint in product(COLOURS, repeat=2)
            if sum(card.suit != colour for card, colour in zip(two, paint, strict=True)) <= wilds
            for three in combinations(board, 3)
        )
        hand = rules.best_showing(rules.hand_ranking(False), own, board, wilds).hand
        assert (hand.strength, [*hand.made, *hand.kickers]) == expected
        kinds.add(hand.kind)
    assert len(kinds) >= 7


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (8, {"chips": 9}),
        (5, {"chips": 1, "small_blind": 50, "big_blind": 50}),
        (4, {"pot_limit": False, "small_blind": 0, "dealt": 0}),
        (8, {"dealt": 12, "hand_limit": 2}),
        (8, {"dealt": 12, "hand_limit": 50, "draw_two_cards": 50, "hands": 1}),
    ],
)
def test_chips_are_conserved_at_every_step(players, options):
    folder = load_game(GAME)
    setup = plan_trial(folder, players=players, options={"hands": 5, **options}).setup
    for seed in range(4):
        match = seat_bots(folder, setup, [RANDOM] * players, seed)
        game, totals = match.game, set()
        while not match.step():
            totals.add(sum(player.score + player.staked for player in game.players))
        assert totals - {0} == {sum(match.scores)} == {players * game.chips}
        assert match.outcome.ending == (
            "hands" if sum(map(bool, match.scores)) > 1 else "all-chips"
        )


@pytest.mark.parametrize(
    ("options", "words"), [({"dealt": 26}, "Lower dealt"), ({"small_blind": 3}, "small_blind")]
)
def test_options_that_cannot_work_are_refused(options, words):
    with pytest.raises(BadInput, match=words):
        Scenario(GAME, **options)


def test_the_sensible_persona_swaps_for_the_biggest_hand():
    table, _, _, dealer = dealt(["Red Reverse", "Red 7"], PLAIN[1], ["Red Draw Two", "Red 8"])
    answer(table, "Red Reverse", "Red Draw Two")
    assert (table.choice_of("sensible"), table.choice_of("polite")) == (dealer, "keep my hand")
