"""What a table waits for: a last chance, a countdown, and the time that it takes to read."""

import pytest
from serving import Clock, Server, write_games

WINDOWS = """
class Chances(Game):
    def turn(self, player):
        self.window("Share?", {each: ["share"] for each in self.players})
        self.window("Last chance to help", {self.players[0]: HELP, self.players[1]: []})
        self.ask(player, "Next", ["on"])
"""
RACE = """
class Dash(Game):
    def turn(self):
        self.race("Go!", {each: ["run"] for each in self.players})
"""
READING = """
class Tale(Game):
    deck = zone(seen_by="nobody")

    def turn(self, player):
        self.deck.add([Card(NAME)])
        self.then(self.tell, self.ask(player, "Which?", ["short", "long"]))

    def tell(self, length):
        for _ in range(1 if length == "short" else 5):
            self.say("Somebody turns over {card} and reads it", card=self.deck.top)
        self.then(self.close)

    def close(self):
        self.say("The end")
"""


@pytest.mark.parametrize("help_", [["help"], []])
def test_a_last_chance_waits_for_every_person_whether_or_not_anyone_can_use_it(tmp_path, help_):
    folders, clock = write_games(tmp_path, game=WINDOWS.replace("HELP", repr(help_))), Clock()
    with Server(tmp_path / "data", folders=folders, seconds=clock, pace=20) as server:
        ann, ben = server.seat("game")
        clock.now += 1
        ben.wait_for(lambda now: now["game"]["clock"].get("waits") == [0, 1])
        clock.now += 3600
        assert ann.ask("hold", seat=0, on=False) is None
        ben.wait_for(lambda now: now["game"]["clock"].get("waits") == [1])
        assert ben.catch_up().state["game"]["clock"]["deadline"] is None
        assert ben.ask("hold", seat=1, on=False) is None
        ann.wait_for(lambda now: now["game"]["timing"] != "window")
        assert ann.question["prompt"] == "Next"


@pytest.mark.parametrize("seconds", [0, 3])
def test_a_looks_countdown_holds_back_the_first_race(tmp_path, seconds):
    look = f"from kibitz.kit import Look\nLOOK = Look(countdown={seconds})"
    folders = write_games(tmp_path, game={"rules": RACE, "look": look})
    with Server(tmp_path / "data", folders=folders, seconds=Clock()) as server:
        timer = server.seat("game")[0].state["game"]["clock"]
        assert timer["opens"] - timer["now"] == 1000 * seconds


def test_a_still_lasts_longer_the_more_is_said_but_not_for_a_hidden_cards_name(tmp_path):
    names = {"ace": "'Ace'", "wordy": "'The Very Long Name of a Card'"}
    games = {game: READING.replace("NAME", name) for game, name in names.items()}
    with Server(tmp_path / "data", folders=write_games(tmp_path, **games)) as server:

        def shown_for(game, length):
            page, _ = server.seat(game)
            page.answer(length)
            return [
                still["ms"]
                for told in page.told("state")
                if told["game"]
                for still in told["game"]["stills"]
            ]

        (short,), (long,) = shown_for("ace", "short"), shown_for("ace", "long")
        assert short < 2000 and long >= 35 * 200  # Its words, at 300 a minute.
        assert shown_for("wordy", "long") == [long]
