"""How the scores of a finished game were made up."""

from serving import Server, write_games

from kibitz.table.game_host.scoring import MOST_ROWS

RULES = """
class Darts(Game):
    turns_in_all = option(3)

    def setup(self):
        self.players[1].score = 2

    def turn(self, player):
        ring = self.ask(player, "Aim", [0, 1, 5])
        self.say("The crowd hushes")
        player.score += ring
        self.say("{player} hits {ring}", player=player, ring=ring)
        if self.turns == self.turns_in_all:
            self.end("time")
"""


def played(tmp_path, answers, turns):
    with Server(tmp_path / "data", folders=write_games(tmp_path, darts=RULES)) as server:
        pages = server.seat("darts", options={"turns_in_all": turns})
        for seat, answer in answers:
            page = pages[seat]
            if answer == "undo":
                assert page.ask("undo", seat=seat) is None
            else:
                assert page.catch_up().answer(answer) is None
        pages[0].wait_for(lambda now: now["table"]["result"])
        return pages[0].result


def test_each_change_has_its_turn_and_the_lines_about_that_player(tmp_path):
    answers = [(0, "1"), (0, "undo"), (0, "5"), (1, "0"), (0, "1")]
    assert played(tmp_path, answers, 3)["scoring"] == [
        [
            {"turn": 1, "points": 5, "lines": ["Player 1 hits 5"]},
            {"turn": 3, "points": 1, "lines": ["Player 1 hits 1"]},
        ],
        [{"turn": 0, "points": 2, "lines": []}],
    ]


def test_a_long_games_earliest_changes_are_summed(tmp_path):
    turns = 2 * MOST_ROWS + 6
    result = played(tmp_path, [(turn % 2, "1") for turn in range(turns)], turns)
    assert result["scoring"][0][0] == {"turn": None, "points": 4, "lines": []}
    assert [sum(row["points"] for row in rows) for rows in result["scoring"]] == result["scores"]
