"""Compositions and attempts."""

from random import Random
from typing import Annotated, Literal, NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz import Game, attempt, compose
from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.testing import Scenario

from helpers import bot_match, write_game


class Stamp(NamedTuple):
    colour: Literal["red", "blue"]
    x: Annotated[int, range(100)]
    turn: float | None


class Poster(NamedTuple):
    stamps: Annotated[list[Stamp], range(1, 4)]


def poster(**how):
    def check(made):
        return "Red costs extra." if made.stamps[0].colour == "red" else None

    return compose(Poster, stand_in=[Poster([Stamp("blue", 1, None)])], check=check, **how)


def stamped(**parts):
    return {"stamps": [{"colour": "blue", "x": 5, "turn": 2, **parts}]}


def test_a_composition_comes_back_as_its_record():
    shape = poster()
    assert shape.value(shape.read(stamped())) == Poster([Stamp("blue", 5, 2.0)])


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (stamped(colour="green"), r"stamps\[0\].colour must be one of red, blue"),
        (stamped(x=100), "x must be 0 to 99"),
        (stamped(x=True), "x must be a whole number"),
        (stamped(turn=float("nan")), "too large"),
        (stamped(turn=10**400), "too large"),
        (stamped(owner=1), "just these parts: colour, x, turn"),
        ({"stamps": []}, "length of 1 to 3"),
        (stamped(colour="red"), "Red costs extra"),
        ({"stamps": stamped()["stamps"] * 3}, "the most is 100"),
    ],
)
def test_a_bad_composition_is_refused_with_its_reason(data, why):
    with pytest.raises(BadInput, match=why):
        poster(limit=100).read(data)


def test_text_is_trimmed_cleaned_and_limited():
    shape = compose(str, stand_in=["Hello"], limit=8)
    assert shape.value(shape.read(" <b>é\x00\ud800\u202e ")) == "<b>é"
    for text, why in [(" ", "Write something"), ("123456789", "the most is 8")]:
        with pytest.raises(BadInput, match=why):
            shape.read(text)


class Dial(NamedTuple):
    angle: int = 0
    speed: int = 1
    over: bool = False


def spin(dial, pressed):
    if "stop" in pressed:
        return dial._replace(over=True)
    [speed] = pressed.get("push", [dial.speed])
    return Dial(dial.angle + speed, speed)


def stop_at_50(dial, choice):
    return {"stop": ()} if dial.angle >= 50 else None


def dial(tick=spin):
    controls = {"stop": (), "push": (range(1, 10),)}
    return attempt(Dial(), tick, controls=controls, pilot=stop_at_50, ticks=200)


class Fete(Game):
    player_count = 1

    def turn(self, player):
        self.tried = self.ask(player, "Stop the dial", dial())
        self.boast = self.ask(player, "Boast", compose(str, stand_in=["Easy"]))
        player.score = -abs(self.tried.end.angle - 50)
        self.end("done")


def test_an_attempt_is_run_by_the_rules_and_takes_its_time():
    table = Scenario(Fete)
    table.start()
    assert table.view(table.asked)["question"]["controls"] == {"stop": [], "push": [[1, 9]]}
    table.answer([(0, "push", 2), (29, "stop")])
    table.answer("Close")
    assert table.game.tried == (Dial(58, 2, True), 30, ((0, "push", 2), (29, "stop")))
    assert table.game.now == 500 and table.log()[-1] == "Player 1 chooses Close"


@pytest.mark.parametrize(
    ("inputs", "angle", "why"),
    [
        ([[10, "stop"]], 50, "do not give that result"),
        ([[0, "push", 50], [1, "stop"]], 50, "out of range"),
        ([[0, "push", 1.5]], 50, "must be whole"),
        ([[0, "cheat"]], 50, "controls are stop, push"),
        ([[5, "stop"], [9, "stop"]], 5, "after the attempt was over"),
        ([[-1, "stop"]], 5, "after the attempt was over"),
        ([[0, "push", 1], [0, "push", 2]], 5, "twice in one tick"),
    ],
)
def test_a_forged_attempt_is_refused(inputs, angle, why):
    end = {"angle": angle, "speed": 1, "over": True}
    with pytest.raises(BadInput, match=why):
        dial().received({"inputs": inputs, "end": end})
    assert dial().received({"inputs": [[angle, "stop"]], "end": end})


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["stop", "push"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["stamps", "inputs"]), inner),
    max_leaves=8,
)


@given(JSON)
def test_any_data_is_either_refused_or_an_answer_that_replays(data):
    for make in (poster, dial):
        try:
            picks = make().read(data)
        except BadInput:
            continue
        assert make().find(picks, str) == picks


def test_a_slower_bot_stops_the_dial_later():
    def miss(bot):
        matches = [bot_match(Fete, [bot], seed=seed) for seed in range(40)]
        return -sum(match.run() and match.scores[0] for match in matches)

    assert 0 < miss("random@2") < miss("search:5") < miss("random@0.5")


def test_an_aimed_input_takes_a_bot_longer_than_a_tap():
    def first_tick(pressed, speed):
        shape = dial()
        picks = shape.picks_of(lambda *_: pressed, Random(1).random, speed)
        return shape.value(picks).inputs[0][0]

    for speed, ticks in ((1, 18), (0.5, 36)):
        assert first_tick({"push": (5,)}, speed) - first_tick({"stop": ()}, speed) == ticks


def test_a_tick_with_fractions_is_named():
    with pytest.raises(RulesError, match="whole numbers"):
        dial(lambda state, _: state._replace(angle=state.angle / 2)).read([])


def test_such_a_game_checks_and_its_report_states_what_bots_cannot_do(cli, tmp_path):
    folder = write_game(
        tmp_path,
        """
        from typing import NamedTuple
        from kibitz import attempt, compose

        class Ball(NamedTuple):
            x: int = 0
            over: bool = False

        class Bowls(Game):
            def turn(self, player):
                roll = lambda ball, pressed: Ball(ball.x + 1, bool(pressed))
                aim = lambda ball, choice: {"stop": ()} if ball.x > 9 else None
                shape = attempt(Ball(), roll, controls={"stop": ()}, pilot=aim, ticks=60)
                player.score -= self.ask(player, "Bowl", shape).end.x
                self.ask(player, "Cheer", compose(str, stand_in=["Hooray"]))
                if self.turns == 4:
                    self.end("done")
        """,
    )
    assert cli("check", folder, "--jobs", 1).status == 0
    plan = "training=500,learned/explore=5,learned/confirm=5,random/explore=5,random/confirm=5"
    said = " ".join(cli("playtest", folder, "--jobs", 1, "--plan", plan).out.split())
    assert "Dexterity is an assumption" in said and "cannot judge words or art" in said
