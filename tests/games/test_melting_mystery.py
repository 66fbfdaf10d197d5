from collections import Counter

import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.testing import Scenario, names

FIX, CLEAN, STOCK, SABOTAGE, DEFEND = "Fix It", "Cleaning", "Stocking", "Sabotage", "Defend"
PASS, SILENCE = "pass", "say nothing"
HAND = (FIX, CLEAN, SABOTAGE, DEFEND)
MACHINE = "Fix Soft Serve Machine"
RESOLVING = [FIX, FIX, CLEAN, PASS, PASS]
RISKY = [FIX, FIX, CLEAN, PASS, SABOTAGE]


def shop(saboteur=4, hands=None, **settings):
    """Before round 1, with the machine to fix. Everyone holds HAND, and will draw a Stocking."""
    table = Scenario("melting-mystery", **settings)
    for worker in table.players:
        table.arrange(worker.role)
        table.arrange(worker.hand)
    for worker in table.players:
        if table.game.hidden_roles:
            table.arrange(worker.role, "Saboteur" if worker.seat == saboteur else "Staff")
        table.arrange(worker.hand, *(hands or {}).get(worker.seat, HAND))
    table.arrange(table.game.problem, MACHINE)
    table.stack(table.game.draw_pile, *[STOCK] * 5)
    return table


def claim(table, claims=(SILENCE,) * 5):
    for _ in table.players:
        table.answer(claims[table.asked.seat])


def play(table, cards):
    for worker, card in zip(table.players, cards, strict=True):
        table.answer(card, by=worker)


def keep_hands(table):
    while not table.ending and table.prompt == "Replace any cards":
        table.answer([])


def vote(table, seats):
    for worker, seat in zip(table.players, seats, strict=True):
        table.answer(table.players[seat], by=worker)


def after_playing(cards, claims=(SILENCE,) * 5, **position):
    table = shop(**position)
    table.start()
    claim(table, claims)
    play(table, cards)
    return table


def with_result(result, cards, **position):
    """The first seed whose mix gives this result."""
    tables = (after_playing(cards, seed=seed, **position) for seed in range(30))
    return next(table for table in tables if table.game.history[-1].result == result)


def pass_a_round(table):
    claim(table)
    play(table, [PASS] * 5)
    keep_hands(table)


def at_the_vote(staff=0, saboteur=0):
    table = shop()
    table.game.staff_meter, table.game.saboteur_meter = staff, saboteur
    table.start(table.game.name_the_saboteur)
    return table


def meters(table):
    return table.game.staff_meter, table.game.saboteur_meter


# Setup


def test_the_deal_is_four_cards_and_a_role_each_and_one_of_fifteen_problems():
    table = Scenario("melting-mystery")
    game, hands = table.game, [worker.hand for worker in table.players]
    deck = Counter(card.name for zone in [game.draw_pile, *hands] for card in zone)
    assert deck == {FIX: 16, CLEAN: 16, STOCK: 16, SABOTAGE: 14, DEFEND: 6}
    assert [len(hand) for hand in hands] == [4] * 5
    assert Counter(map(game.team, table.players)) == {"Staff": 4, "Saboteur": 1}
    assert (len(game.problem), len(game.problem_pile)) == (1, 14)


def test_a_deck_too_small_to_deal_is_refused():
    with pytest.raises(BadInput, match="68 cards are too few"):
        Scenario("melting-mystery", hand_size=13)


# A round


def test_everyone_draws_one_card_and_a_pass_leaves_the_hand_larger():
    table = after_playing(RESOLVING)
    assert [len(worker.hand) for worker in table.players] == [4, 4, 4, 5, 5]
    keep_hands(table)
    assert [len(worker.hand) for worker in table.players] == [5, 5, 5, 6, 6]


def test_claims_go_round_the_table_and_the_first_word_moves_on():
    table = shop()
    table.start()
    assert table.labels() == [FIX, CLEAN, STOCK, DEFEND, PASS, SILENCE]
    pass_a_round(table)
    speakers = []
    for _ in table.players:
        speakers.append(table.asked.seat)
        table.answer(SILENCE)
    assert speakers == [1, 2, 3, 4, 0]
    assert (table.timing, table.waiting_for) == ("sealed", list(table.players))


def test_a_claim_binds_nobody_and_goes_into_the_history():
    claims = (STOCK, PASS, SILENCE, DEFEND, FIX)
    table = after_playing(RESOLVING, claims)
    passed, line = (False, False, False, True, True), tuple(names(table.game.line))
    assert table.game.history == [(MACHINE, claims, passed, line, "resolved")]
    assert 'Player 1 says "Stocking"' in table.log()


def test_only_the_saboteur_can_play_or_throw_away_a_sabotage():
    table = shop()
    table.start()
    claim(table)
    assert [SABOTAGE in table.labels(worker) for worker in table.players] == [0, 0, 0, 0, 1]
    play(table, [PASS] * 5)
    assert [SABOTAGE in table.labels(worker) for worker in table.players] == [0, 0, 0, 0, 1]


def test_a_player_who_passes_replaces_any_number_of_cards():
    table = after_playing(RESOLVING)
    assert table.waiting_for == list(table.players[3:])
    table.answer([FIX, DEFEND])
    table.answer([])
    assert names(table.game.discard_pile)[:2] == [FIX, DEFEND]
    assert names(table.players[3].hand)[:3] == [CLEAN, SABOTAGE, STOCK]
    assert len(table.players[3].hand) == len(table.players[4].hand) == 6


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ([FIX, CLEAN, FIX], "resolved"),
        ([FIX, FIX, FIX, CLEAN, STOCK], "resolved"),
        ([FIX, FIX, STOCK], "short of tasks"),
        ([], "short of tasks"),
        ([FIX, SABOTAGE, CLEAN], "short of tasks"),
        ([FIX, FIX, CLEAN, SABOTAGE], "sabotaged"),
        ([SABOTAGE, FIX, FIX, CLEAN], "resolved"),
        ([FIX, FIX, SABOTAGE, FIX, CLEAN], "resolved"),
        ([FIX, STOCK, SABOTAGE, FIX, CLEAN], "resolved"),
        ([DEFEND, FIX, FIX, CLEAN, SABOTAGE], "resolved"),
        ([FIX, SABOTAGE, FIX, CLEAN, DEFEND], "resolved"),
    ],
)
def test_a_sabotage_spoils_the_task_to_its_left_unless_defended(line, result):
    table = shop()
    assert table.rules.judge(table.game.problem.top, line) == result


def test_each_defend_cancels_one_sabotage_from_the_left():
    unspoiled = shop().rules.unspoiled
    assert unspoiled([FIX, SABOTAGE, CLEAN, SABOTAGE, DEFEND]) == [FIX, SABOTAGE, SABOTAGE, DEFEND]
    assert unspoiled([FIX, CLEAN, SABOTAGE, SABOTAGE]) == [FIX, SABOTAGE, SABOTAGE]


def test_a_round_scores_for_the_staff_the_saboteur_or_nobody():
    assert meters(after_playing(RESOLVING)) == (1, 0)
    assert meters(with_result("sabotaged", RISKY)) == (0, 1)
    assert meters(after_playing([FIX, CLEAN, PASS, PASS, SABOTAGE])) == (0, 0)


def test_the_played_cards_are_mixed():
    lines = [after_playing(RISKY, seed=seed).game.history[0].line for seed in range(20)]
    assert {line.index(SABOTAGE) for line in lines} == {0, 1, 2, 3}


@pytest.mark.parametrize("cards", [RESOLVING, [FIX] * 5])
def test_the_table_is_cleared_for_a_new_problem_whatever_the_result(cards):
    table = after_playing(cards)
    keep_hands(table)
    game = table.game
    assert (len(game.line), len(game.problem), names(game.past_problems)) == (0, 1, [MACHINE])


def test_an_empty_task_deck_is_rebuilt_from_the_discards():
    table = shop()
    table.game.draw_pile.move_all(to=table.game.discard_pile)
    table.start()
    assert (len(table.game.draw_pile), len(table.game.discard_pile)) == (43, 0)


def test_a_long_game_reuses_problems_and_outlasts_the_task_deck():
    table = Scenario("melting-mystery", rounds=16)
    table.start()
    for _ in range(16):
        pass_a_round(table)
    assert (len(table.game.history), len(table.game.draw_pile)) == (16, 0)


# The end


def test_after_seven_rounds_all_vote_at_once_for_another_player():
    table = shop()
    table.start()
    for _ in range(7):
        pass_a_round(table)
    assert (table.prompt, table.timing) == ("Who is the saboteur?", "sealed")
    assert all(table.options(each) == list(table.game.others(each)) for each in table.players)


@pytest.mark.parametrize(
    ("votes", "points", "correct"),
    [
        ([4, 4, 4, 4, 0], (2, 0), 4),
        ([4, 4, 4, 0, 0], (1, 0), 3),
        ([4, 4, 0, 1, 2], (0, 2), 2),
        ([1, 0, 0, 0, 0], (0, 2), 0),
    ],
)
def test_the_vote_scores_by_how_many_name_the_saboteur(votes, points, correct):
    table = at_the_vote()
    vote(table, votes)
    assert meters(table) == points
    assert (table.game.correct_votes, table.game.saboteur_caught) == (correct, correct >= 3)


@pytest.mark.parametrize(
    ("staff", "ending", "winners"),
    [(4, "staff", [0, 1, 2, 3]), (3, "draw", [0, 1, 2, 3, 4]), (2, "saboteur", [4])],
)
def test_the_higher_meter_wins_and_level_meters_draw(staff, ending, winners):
    table = at_the_vote(staff, saboteur=1)
    vote(table, [1, 0, 0, 0, 0])
    assert (table.ending, [worker.seat for worker in table.winners]) == (ending, winners)
    assert table.scores == [staff] * 4 + [3]
    assert (table.game.saboteur_wins, table.game.draws) == (ending == "saboteur", ending == "draw")


# Secrets


def assert_alike(*tables):
    """Player 1 and a spectator cannot tell these games apart, and nor can Player 1's bots."""
    seen = []
    for table in tables:
        me = table.players[0]
        bots = ("search:12", "sleuth") if me in table.waiting_for else ()
        choices = [str(table.choice_of(bot, by=me)) for bot in bots]
        seen.append((table.view(me), table.log(me), table.view(), table.log(), choices))
    assert seen[0] == seen[1]


def play_side_by_side(tables, plays, replaced=((), ())):
    """One round and the first claim or the vote after it, compared at every question."""
    for table in tables:
        table.start()
    for _ in range(5):
        assert_alike(*tables)
        for table in tables:
            table.answer(FIX)
    for seat in (4, 3, 2, 1, 0):
        assert_alike(*tables)
        for table, cards in zip(tables, plays, strict=True):
            table.answer(cards[seat], by=table.players[seat])
    while tables[0].prompt == "Replace any cards":
        assert_alike(*tables)
        for table, cards in zip(tables, replaced, strict=True):
            table.answer(list(cards))
    assert_alike(*tables)


def test_scores_stay_level_until_the_end_while_bots_pursue_their_meter():
    table = after_playing(RESOLVING)
    assert table.scores == [0] * 5
    assert [table.game.objective(worker) for worker in table.players] == [1, 1, 1, 1, 0]


@pytest.mark.parametrize("rounds", [1, 2])
def test_staff_cannot_see_who_the_saboteur_is_even_after_a_sabotage(rounds):
    tables = [shop(saboteur, rounds=rounds) for saboteur in (1, 4)]
    play_side_by_side(tables, [[FIX, SABOTAGE, CLEAN, PASS, FIX], RISKY])


@pytest.mark.parametrize("seed", range(3))
def test_staff_cannot_see_who_played_which_card_in_the_line_or_the_discards(seed):
    tables = [shop(rounds=1, seed=seed) for _ in range(2)]
    plays = [[FIX, FIX, CLEAN, DEFEND, SABOTAGE], [FIX, DEFEND, FIX, CLEAN, SABOTAGE]]
    play_side_by_side(tables, plays)


def test_a_sabotage_thrown_away_looks_like_any_other_card():
    tables = [shop(saboteur, rounds=1) for saboteur in (1, 4)]
    play_side_by_side(tables, [[FIX, FIX, FIX, FIX, PASS]] * 2, replaced=([CLEAN], [SABOTAGE]))


def test_staff_with_only_sabotages_look_like_anyone_who_passes():
    tables = [shop(hands={2: [card] * 4}, rounds=1) for card in (SABOTAGE, FIX)]
    for table, card in zip(tables, (SABOTAGE, FIX), strict=True):
        table.stack(table.game.draw_pile, STOCK, STOCK, card, STOCK, STOCK)
    play_side_by_side(tables, [[FIX, FIX, PASS, FIX, FIX]] * 2)
    assert [table.game.forced_passes for table in tables] == [1, 0]


def test_search_can_only_guess_when_the_history_says_nothing():
    correct = []
    for seed in range(50):
        table = Scenario("melting-mystery", rounds=1, seed=seed)
        table.start()
        pass_a_round(table)
        staff = [worker for worker in table.players if not worker.is_saboteur]
        correct += [table.choice_of("search:8", by=worker).is_saboteur for worker in staff]
    assert 0.16 < sum(correct) / len(correct) < 0.34  # A quarter, give or take three sigmas.


# Personas


def test_the_sleuth_votes_for_the_player_whose_promise_is_missing():
    table = after_playing(RISKY, [FIX, FIX, CLEAN, PASS, STOCK], rounds=1)
    keep_hands(table)
    assert [table.choice_of("sleuth", by=each).seat for each in table.players[:4]] == [4] * 4


def test_as_saboteur_the_sleuth_breaks_its_word_and_the_honest_bot_keeps_it():
    table = shop()
    table.start()
    claim(table, [FIX, FIX, CLEAN, PASS, FIX])
    staff, saboteur = table.players[0], table.players[4]
    assert table.choice_of("sleuth", by=saboteur).name == SABOTAGE
    assert table.choice_of("honest", by=saboteur).name == FIX
    assert table.choice_of("sleuth", by=staff).name == FIX


def test_sleuths_vote_far_better_than_guessers():
    correct = Counter()
    for bot in ("sleuth", "guesser"):
        for seed in range(10):
            table = Scenario("melting-mystery", seed=seed, rounds=4)
            table.start()
            while not table.ending:
                answer = table.choice_of(bot)
                many = isinstance(answer, list)
                table.answer([str(card) for card in answer] if many else answer)
            correct[bot] += table.game.correct_votes
    assert correct["sleuth"] >= 28 and correct["guesser"] <= 18


# The meltdown edition


def test_meltdown_has_no_roles_and_anyone_may_sabotage():
    table = shop(edition="meltdown")
    table.start()
    claim(table)
    assert [table.game.team(worker) for worker in table.players] == [None] * 5
    assert all(SABOTAGE in table.labels(worker) for worker in table.players)


def test_meltdown_pays_for_needed_tasks_when_the_problem_is_resolved():
    table = after_playing([FIX, FIX, CLEAN, STOCK, DEFEND], edition="meltdown")
    assert (table.scores, table.game.meltdown_meter) == ([1, 1, 1, 0, 0], 0)


def test_meltdown_pays_a_defend_and_not_the_sabotage_that_it_stopped():
    table = after_playing([FIX, FIX, CLEAN, DEFEND, SABOTAGE], edition="meltdown")
    vote(table, [1, 2, 3, 4, 0])
    assert table.scores == [1, 1, 1, 1, 0]


@pytest.mark.parametrize(("votes", "points"), [([4, 4, 0, 0, 0], 3), ([4, 4, 4, 0, 0], -1)])
def test_meltdown_pays_for_a_sabotage_unless_a_majority_catches_it(votes, points):
    table = with_result("sabotaged", RISKY, edition="meltdown")
    vote(table, votes)
    assert (table.scores, table.game.meltdown_meter) == ([0, 0, 0, 0, points], 1)


def test_meltdown_fines_more_in_later_rounds():
    table = shop(edition="meltdown")
    table.start()
    pass_a_round(table)
    claim(table)
    play(table, RISKY)
    vote(table, [4, 4, 4, 4, 0])
    assert table.scores[4] == -2


def test_meltdown_hides_who_sabotaged_until_the_vote_is_over():
    plays = [RISKY, [FIX, SABOTAGE, CLEAN, PASS, FIX]]
    play_side_by_side([shop(edition="meltdown") for _ in plays], plays)


def test_a_full_meltdown_meter_loses_for_all():
    table = shop(edition="meltdown")
    table.start()
    for _ in range(4):
        pass_a_round(table)
    assert (table.ending, table.winners) == ("meltdown", [])


def test_without_a_meltdown_the_highest_scores_win():
    table = after_playing(RESOLVING, edition="meltdown", rounds=1)
    keep_hands(table)
    assert (table.ending, table.winners) == ("closing-time", list(table.players[:3]))
