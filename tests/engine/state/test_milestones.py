import pytest

from kibitz import Game
from kibitz.engine.base.errors import RulesError
from kibitz.engine.state.snapshots import restore, take_snapshot

from helpers import bot_match


class Climb(Game):
    player_count = 1
    endless = True
    max_turns = 6

    def turn(self, player):
        if self.turns >= 2:
            self.milestone("camp")
        if self.turns >= 5:
            self.milestone("summit")


def test_only_the_first_time_is_noted_and_logged():
    match = bot_match(Climb, ["random"]).keep(log=True)
    match.run()
    assert match.milestones == {"camp": 2, "summit": 5}
    assert [line.text() for line in match.log] == ["Milestone: camp", "Milestone: summit"]


def test_a_snapshot_holds_the_milestones_reached_by_then():
    match = bot_match(Climb, ["random"])
    match.run(until_turn=3)
    snapshot = take_snapshot(match)
    match.run()
    restore(match, snapshot)
    assert match.milestones == {"camp": 2}


@pytest.mark.parametrize("name", [3, " ", None])
def test_a_milestone_is_named_in_words(name):
    with pytest.raises(RulesError, match="cannot name a milestone"):
        bot_match(Climb, ["random"]).game.milestone(name)
