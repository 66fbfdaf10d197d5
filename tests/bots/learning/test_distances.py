"""The learned bot finds its way across a map."""

import pytest
from trained_games import mean_score, played

from kibitz import Board, Game, Grid
from kibitz.engine.observation.distances import FAR, Distances

RING = {f"town {n}": [f"town {(n + step) % 16}" for step in (-1, 1, 4, -4)] for n in range(16)}


def test_steps_follow_one_way_links_and_stop_at_a_limit():
    road, distances = {n: [n + 1] for n in range(99)}, Distances()
    steps = [distances.to_nearest(road, 5, goals) for goals in ([5], [9, 7], [4], [90])]
    assert steps == [0, 2, FAR, FAR]


class Errands(Game):
    """Forty steps to reach as many goals as you can. The next goal is anywhere."""

    player_count = 1

    def setup(self):
        self.map, self.steps_left, self.goal = self.new_map(), 40, None
        self.at = next(iter(self.map))
        self.next_goal()

    def next_goal(self):
        self.goal = self.pick([space for space in self.map if space != self.at])

    def is_at_the_goal(self):
        return self.at == self.goal

    def turn(self, player):
        self.at = self.ask(player, "Where to?", self.map.neighbours(self.at))
        if self.is_at_the_goal():
            player.score += 1
            self.next_goal()
        self.steps_left -= 1
        if not self.steps_left:
            self.end("dusk")


class ToANamedTown(Errands):
    def new_map(self):
        return Board(RING)


class ToANamedCell(Errands):
    def new_map(self):
        return Grid(7, 7)


class ToAPiece(ToANamedCell):
    def next_goal(self):
        self.map[self.pick([space for space in self.map if space != self.at])] = "berry"

    def is_at_the_goal(self):
        found, self.map[self.at] = self.map[self.at], None
        return found


@pytest.mark.parametrize(("rules", "least"), [(ToANamedTown, 18), (ToANamedCell, 6), (ToAPiece, 6)])
def test_it_learns_to_take_the_shortest_way(rules, least):
    assert mean_score(played(rules, 200_000, 40)) > least
