"""Random games in lockstep with OpenSpiel: the same mover, legal moves and outcome throughout."""

from random import Random

import pytest

from kibitz.kit import STANDARD_DECK, SUITS
from kibitz.testing import Scenario, names

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not made for this Python")

SEEDS = range(40)


def move_both(table, state, actions, random):
    """`actions` maps OpenSpiel's action numbers to our options."""
    assert not state.is_terminal() and table.asked.seat == state.current_player()
    assert sorted(actions) == state.legal_actions() and len(actions) == len(table.options())
    action = random.choice(sorted(actions))
    table.answer(actions[action])
    state.apply_action(action)


def assert_same_winners(table, state):
    assert state.is_terminal()
    returns = state.returns()
    assert [p.seat for p in table.winners] == [
        s for s, r in enumerate(returns) if r == max(returns)
    ]


@pytest.mark.parametrize(
    ("ours", "theirs", "action_of"),
    [
        ("tic-tac-toe", "tic_tac_toe", lambda cell: cell.row * 3 + cell.column),
        ("four-in-a-row", "connect_four", lambda cell: cell.column),
    ],
)
def test_board_games(ours, theirs, action_of):
    for seed in SEEDS:
        table, state, random = (
            Scenario(ours),
            pyspiel.load_game(theirs).new_initial_state(),
            Random(seed),
        )
        table.start()
        while not table.ending:
            move_both(table, state, {action_of(cell): cell for cell in table.options()}, random)
        assert_same_winners(table, state)


@pytest.mark.parametrize("players", [2, 4])
def test_pig(players):
    for seed in SEEDS[:10]:
        table, random = Scenario("pig", players=players), Random(seed)
        game = pyspiel.load_game("pig", {"players": players, "horizon": 100_000})
        state, dice = game.new_initial_state(), [random.randint(1, 6) for _ in range(3000)]
        table.rolls(*dice)
        table.start()
        while not table.ending:
            move_both(table, state, {int(o == "hold"): o for o in table.options()}, random)
            if state.is_chance_node():
                state.apply_action(dice.pop(0) - 1)
        assert_same_winners(table, state)


def test_goofspiel():
    for seed in SEEDS:
        table, random = Scenario("goofspiel", seed=seed), Random(seed)
        state = pyspiel.load_game("goofspiel", {"returns_type": "total_points"}).new_initial_state()
        table.start()
        while not table.ending:
            state.apply_action(table.game.on_offer.top.value - 1)
            assert state.is_simultaneous_node() and table.waiting_for == list(table.players)
            bids = []
            for player in table.players:
                legal = state.legal_actions(player.seat)
                assert [card.value - 1 for card in table.options(player)] == legal
                bids.append(random.choice(legal))
            for player, bid in zip(table.players, bids, strict=True):
                table.answer(str(bid + 1), by=player)
            state.apply_actions(bids)
        assert state.is_terminal() and table.scores == state.returns()


@pytest.mark.parametrize(("players", "hand_size"), [(2, 7), (5, 5)])
def test_crazy_eights(players, hand_size):
    words = [*names(STANDARD_DECK), "draw", "pass", *SUITS]
    endings = set()
    for seed in SEEDS:
        table, random = (
            Scenario("crazy-eights", players=players, seed=seed, hand_size=hand_size),
            Random(seed),
        )
        game = pyspiel.load_game("crazy_eights", {"players": players, "max_turns": 1000})
        state = game.new_initial_state()
        state.apply_action(52 + players - 1)  # The last seat deals, so that seat 0 starts.
        dealt = [player.hand[n] for n in range(hand_size) for player in table.players]
        for card in [*dealt, table.game.pile.top]:
            state.apply_action(words.index(card.name))
        table.start()
        while not table.ending:
            mover = table.asked
            move_both(table, state, {words.index(str(o)): o for o in table.options()}, random)
            if state.is_chance_node():
                state.apply_action(words.index(mover.hand.top.name))
        assert state.is_terminal()
        assert [score == 0 for score in table.scores] == [r == 0 for r in state.returns()]
        endings.add(table.ending)
    assert endings == {"out", "passes"}
