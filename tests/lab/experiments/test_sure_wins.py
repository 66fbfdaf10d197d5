"""An answer that wins on the spot is broken. An ordinary winning move is not."""

import pytest

from helpers import findings_of, playtest, write_game
from planted import FAIR, FARM, Planted

PLAN = "random/explore=20,random/confirm=20,openings=40"

CROWN = """
    free_crown = option(FLAWED)

    def crops(self, player):
        is_earned = player.score >= 60
        return [*CROPS, *["the crown"] * (self.free_crown or is_earned)]

    def plant(self, player, crop):
        if crop == "the crown":
            self.end("crowned", winners=player)
        super().plant(player, crop)
"""
# Each twin keeps the winning answer, but as an ordinary one.
SURE_WINS = [
    (Planted("", "free, or earned", FARM, CROWN), "“the crown” wins on the spot, in turn 1"),
    (Planted("", "sealed and sure, or a gamble", FAIR, """
        def offers(self, player):
            return [*player.hand, "the stall"]

        def sell(self, player, card):
            if card == "the stall":
                is_lucky = FLAWED or self.roll(4) > 1
                self.end("sold up", winners=player if is_lucky else self.others(player))
            super().sell(player, card)
    """), "“the stall” wins on the spot, in turn 1"),
    (Planted("", "one of many for the last seat, or one that can be blocked", FARM, """
        player_count = 3

        def turn(self, player):
            if player.seat == 2 and self.ask(player, "Dig where?", list(range(30))) == 17:
                self.ask(player, "Dig how?", ["fast", "slowly"])
                if FLAWED or self.ask(self.players[0], "Stop them?", [*range(30), "yes"]) != "yes":
                    self.end("gold", winners=player)
            super().turn(player)
    """), "“17” wins on the spot, in turn 3"),
    (Planted("", "for one, or for all", FARM, """
        def turn(self, player):
            if self.ask(player, "Go on?", ["yes"] * 40 + ["no"]) == "no":
                self.end("truce", winners=player if FLAWED else self.players)
            super().turn(player)
    """), "“no” wins on the spot, in turn 1"),
    (Planted("", "at once, or when a short race is won", FARM, """
        player_count = 8
        pot = 0

        def turn(self, player):
            self.pot += self.roll(6)
            options = ["pass", "claim"] if FLAWED or self.pot > 9 else ["pass"]
            if self.ask(player, "Well?", options) == "claim":
                self.end("claimed", winners=player)
    """), "“claim” wins on the spot, in turn 1"),
]  # fmt: skip


@pytest.mark.parametrize(("game", "words"), SURE_WINS, ids=[game.name for game, _ in SURE_WINS])
def test_a_sure_win_is_broken_and_its_twin_is_cleared(tmp_path, game, words):
    results = []
    for flawed in (True, False):
        (tmp_path / str(flawed)).mkdir()
        results.append(playtest(write_game(tmp_path / str(flawed), game.rules(flawed)), PLAN))
    finding, witness = results[0].findings[0]
    assert (finding.kind, finding.severity) == ("dominant-strategy", "broken")
    assert words in finding.title and finding.estimate.value == 1
    assert witness.replay.match.turns == int(words[-1])
    assert "dominant-strategy" not in findings_of(results[1])
    assert "dominant-strategy" not in [question.kind for question in results[1].open_questions]


def test_the_option_that_forbids_it_is_suggested(tmp_path):
    result = playtest(write_game(tmp_path, SURE_WINS[0][0].rules(True)), f"{PLAN},fix-1=100")
    assert result.fixes[0].change == ("free_crown", False)
    assert "from 100% to 0%" in result.fixes[0].text
