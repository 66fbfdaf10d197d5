import html
import re
from functools import partial

import numpy as np
import pandas as pd
import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.notebook import load

from helpers import read_rows

PLAN = "random/explore=50,random/confirm=100"


def test_rows_are_the_commands_and_load_into_pandas(cli, tmp_path):
    frame = pd.DataFrame(load("pig", players=3, target=20).simulate(30, seed=4))
    line = "simulate pig --players 3 --set target=20 --games 30 --seed 4 --jobs 1 --out r.jsonl"
    assert cli(*line.split()).status == 0
    rows = read_rows(tmp_path / "r.jsonl")
    assert frame[list(rows[0])].to_dict("records") == rows
    assert frame["score_2"].tolist() == [row["scores"][2] for row in rows]


def test_ones_own_bot_plays_and_sees_only_what_its_seat_does():
    def peek(game, me, choice):
        with pytest.raises(AttributeError, match="secret"):
            _ = game.players[1].hand[0].rank
        return "draw" if "draw" in choice.options else choice.options[0]

    game = load("crazy-eights", players=2)
    [row] = game.simulate(1, bots=[peek, "random"])
    assert row["bots"] == ["your-peek", "random"]
    with pytest.raises(BadInput, match="jobs=1"):
        game.simulate(1, bots=peek, jobs=2)


def test_two_lambdas_are_two_bots():
    bots = [lambda game, me, choice: "hold", lambda game, me, choice: choice.options[0]]
    assert {row["winners"][0] for row in load("pig", target=5).simulate(5, bots=bots)} == {1}


def test_a_bot_may_be_a_partial_or_an_object():
    def say(word, game, me, choice):
        return word if word in choice.options else None

    class Agent:
        def __call__(self, game, me, choice):
            return "hold"

    agent = Agent()
    [row] = load("pig", players=3, target=5).simulate(1, bots=[agent, partial(say, "roll"), agent])
    assert row["bots"] == ["your-Agent", "your-say", "your-Agent"] and row["winners"] == [1]


def test_numpys_integers_count_as_whole_numbers():
    two = np.int64(2)
    assert load("pig", players=two).simulate(two, seed=two) == load("pig").simulate(2, seed=2)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda pig: load(5), "id or its folder"),
        (lambda pig: load("pig", players="3"), "players must be a whole number"),
        (lambda pig: pig.simulate(1.5), "games must be a whole number"),
        (lambda pig: pig.simulate(seed=1.5), "seed must be a whole number"),
        (lambda pig: pig.simulate(jobs="2"), "jobs must be a whole number"),
        (lambda pig: pig.simulate(bots=[5, "random"]), "A bot is a name"),
        (lambda pig: pig.playtest("30"), "number of seconds"),
        (lambda pig: pig.start(seed="a"), "seed must be a whole number"),
    ],
)
def test_a_value_of_the_wrong_kind_is_named(call, words):
    with pytest.raises(BadInput, match=words):
        call(load("pig"))


def test_a_report_shows_itself_and_saves(tmp_path):
    report = load("quantum-orcas").playtest(plan=PLAN)
    assert "shortage" in [finding["kind"] for finding in report.findings]
    page = html.unescape(
        re.fullmatch(r'<iframe .*srcdoc="([^"]*)"></iframe>', report._repr_html_())[1]
    )
    assert report.findings[0]["title"] in repr(report) and "<svg" in page
    assert "kibitz replay" not in page  # No record has been saved.
    with pytest.raises(BadInput, match="is a folder"):
        report.save(tmp_path)
    report.save(tmp_path / "r.html")
    assert (tmp_path / "r-replays" / "shortage.json").exists()


def test_a_bad_option_is_named_at_once():
    with pytest.raises(BadInput, match="Did you mean 'target'"):
        load("pig", targt=3)


def test_fail_on_sets_the_exit_status(cli):
    def status(level):
        return cli(
            "playtest", "quantum-orcas", "--jobs", 1, "--plan", PLAN, "--fail-on", level
        ).status

    assert [status("warning"), status("broken"), status("worning")] == [1, 0, 2]


def test_a_trained_policy_is_an_opponent(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path))
    pig = load("pig", target=20)
    name = pig.train(1)
    assert pig.simulate(1, bots=[name, "random"])[0]["bots"] == [name, "random"]
    table = pig.start(opponents=name, seat=1)
    while not table.ending:
        assert table.asked is table.players[1]
        table.answer("hold")
    assert table.winners == [table.players[0]]
