import pytest

from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import plan_trial
from kibitz.lab.stats.tallies import Moments

from helpers import write_game

UNTIDY = """
class Hoarder(Player):
    hand = zone(seen_by="owner")
    notes = []

class Untidy(Game[Hoarder]):
    deck = zone()
    piles = stat()

    def setup(self):
        assert not self.deck and not hasattr(self, "left_over") and self.now == 0
        assert self.deck.name == "deck" and not any(p.notes or p.hand for p in self.players)
        self.deck.add(Card("A"), copies=self.roll(3))
        self.coins = self.new_supply("coins", 2)

    def turn(self, player):
        self.left_over = self.new_zone("pile")
        self.deck.name = "renamed"
        self.piles = len(self._match.zones) + len(self._match.supplies)
        player.notes.append(self.coins.take())
        player.score += len(self._match.shortages) + self.deck.draw(to=player.hand)._number
        self.pause(10)
        self.milestone(self.ask(player, "Which?", ["one", "other"]))
        if self.roll(2) == 1:
            self.end("done")
"""


def plain_and_fresh(trial, games):
    """A limit, however high, gives each game a match of its own."""
    wishes = [
        BatchOptions(rows=True, past_crashes=True, most_decisions=most) for most in (None, 10**9)
    ]
    batches = [play_batch(trial, games, wanted) for wanted in wishes]
    return [(batch.rows, batch.tally) for batch in batches]


@pytest.mark.parametrize("game", bundled_ids())
def test_games_that_share_a_match_go_as_they_would_alone(game):
    plain, fresh = plain_and_fresh(plan_trial(load_game(game), max_turns=8), range(2, 5))
    assert plain == fresh and len(plain[0]) == 3


def test_nothing_is_left_over_from_a_game_even_if_it_crashed(tmp_path):
    plain, fresh = plain_and_fresh(plan_trial(load_game(write_game(tmp_path, UNTIDY))), range(40))
    assert plain == fresh and set(plain[1].endings) == {"done", "crashed"}


@pytest.mark.parametrize("values", [[3, -2, 0, 7], [1, 2.5, True], [10**200, -1], [-(10**200)]])
def test_a_column_adds_up_as_its_values_do(values):
    together, singly = Moments(), Moments()
    together.add_all(values)
    for value in values:
        singly.add(value)
    assert together == singly and together.count == len(values)
