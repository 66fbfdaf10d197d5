import pytest

from kibitz.engine.base.errors import BadInput
from kibitz.testing import Scenario, names

from helpers import findings_of, playtest, tally_of

THROWS = ["Hopping lob", "Blind bounce", "Spinning roll"]
IDLE = "Whoever catches a roll"


def playground(who=IDLE, what="scores 1", players=3, **options):
    """The first player can make just this rule, and holds THROWS."""
    table = Scenario("rule-ball", players=players, parts_shown=1, **options)
    table.arrange(table.game.whos, who)
    table.arrange(table.game.whats, what)
    table.arrange(table.players[0].throws, *THROWS)
    return table


def after_throwing(card, who, what):
    table = playground(who, what)
    table.start()
    table.answer(f"{who} {what}")
    table.answer(f"{card} to Player 3")
    return table


def take_a_turn(table):
    """Take the first option until the ball has been thrown."""
    while table.prompt != "Throw the ball":
        table.answer(table.options()[0])
    table.answer(table.options()[0])


@pytest.mark.parametrize(
    ("card", "who", "what", "scores"),
    [
        ("Hopping lob", "Whoever throws a lob", "scores 2", [2, 0, 0]),
        ("Hopping lob", "Whoever throws hopping", "loses 3", [-3, 0, 0]),
        ("Blind bounce", "Whoever throws a lob", "scores 2", [0, 0, 0]),
        ("Blind bounce", "Whoever catches a blind throw", "loses 2", [0, 0, -2]),
        ("Hopping lob", "Whoever throws a lob", "steals 1", [1, 0, -1]),
        ("Hopping lob", "Whoever catches a lob", "steals 1", [-1, 0, 1]),
        ("Hopping lob", "Whoever catches a lob", "pays 2 to me", [2, 0, -2]),
        ("Hopping lob", "Whoever throws a lob", "pays 2 to me", [0, 0, 0]),
    ],
)
def test_a_new_rule_applies_to_its_makers_own_throw(card, who, what, scores):
    assert after_throwing(card, who, what).scores == scores


def test_a_rule_stays_and_binds_the_next_thrower():
    table = playground("Whoever throws a lob", "pays 2 to me")
    table.arrange(table.players[2].throws, "Blind lob")
    table.stack(table.game.who_deck, IDLE)
    table.start()
    table.answer("Whoever throws a lob pays 2 to me")
    table.answer("Blind bounce to Player 3")
    take_a_turn(table)
    assert table.scores == [2, 0, -2]
    assert "By the rules, Player 3 pays 2 to Player 1" in table.log()


def test_a_thrown_card_is_replaced_and_one_rule_replaces_them_all():
    kept = after_throwing("Hopping lob", IDLE, "scores 1").players[0].throws
    assert len(kept) == 3 and names(kept)[:2] == THROWS[1:]
    table = playground("Whoever throws a lob", "scores 1 and gets new throws")
    table.stack(table.game.throw_deck, *["Blind roll"] * 3)
    table.start()
    take_a_turn(table)
    assert names(table.players[0].throws) == ["Blind roll"] * 3 and table.scores == [1, 0, 0]


def test_everyone_has_the_ball_once_a_round_and_the_last_throws_to_anyone():
    table = after_throwing("Hopping lob", IDLE, "scores 1")
    first, second, third = table.players
    assert table.asked is third
    table.answer(table.options()[0])
    assert {throw.catcher for throw in table.options()} == {second}
    table.answer(table.options()[0])
    table.answer(table.options()[0])
    assert {throw.catcher for throw in table.options()} == {first, third}


def test_a_full_wall_loses_the_rule_that_the_maker_chooses():
    table = playground(rule_limit=2)
    table.start()
    take_a_turn(table)
    take_a_turn(table)
    table.answer(table.options()[0])
    oldest, newer = table.options()
    table.answer(newer)
    assert len(table.game.wall) == 2 and table.game.wall[0] == oldest
    assert table.game.who_deck[0] is newer.who


@pytest.mark.parametrize(
    ("votes", "score"),
    [(["kept it", "kept it"], 2), (["kept it", "broke it"], 2), (["broke it", "broke it"], -2)],
)
def test_the_others_judge_a_house_rule_by_vote(votes, score):
    table = playground()
    table.start()
    for answer in ("write a house rule", "Name a {cheese}", "Hopping lob to Player 2", "Brie"):
        table.answer(answer)
    assert table.prompt == "Player 1 calls “Brie”. The house rule is: Name a {cheese}"
    assert table.timing == "sealed" and table.waiting_for == list(table.players[1:])
    for vote in votes:
        table.answer(vote)
    assert table.scores == [score, 0, 0]


def test_a_house_rule_lasts_a_throw_for_each_player_and_bars_another():
    table = playground(players=2)
    table.start()
    for answer in ("write a house rule", "Hum", "Hopping lob to Player 2", "Mmm", "kept it"):
        table.answer(answer)
    assert "write a house rule" not in table.options()
    take_a_turn(table)
    table.answer("Mmm")
    table.answer("kept it")
    assert "write a house rule" in table.options() and not table.game.house_rule


def test_i_win_wins_whatever_the_score_unless_it_is_forbidden():
    table = playground()
    table.players[1].score = 50
    table.start()
    table.answer("I win")
    assert (table.ending, table.winners) == ("declared", [table.players[0]])
    revised = playground(edition="revised", house_rules=False)
    revised.start()
    assert revised.labels() == [f"{IDLE} scores 1"]


def test_after_the_bell_the_round_is_finished_without_new_rules():
    table = playground(playtime=2)
    table.players[1].score = 50
    table.start()
    take_a_turn(table)
    for _ in range(2):
        assert table.prompt == "Throw the ball"
        take_a_turn(table)
    assert (table.ending, table.winners) == ("bell", [table.players[1]])


def test_too_many_throws_are_refused():
    with pytest.raises(BadInput, match="54 throws are too few"):
        Scenario("rule-ball", players=10, throws_held=6)


def test_a_wall_larger_than_the_decks_still_plays_out():
    options = {"rule_limit": 50, "parts_shown": 50, "playtime": 25, "throws_held": 27}
    tally = tally_of("rule-ball", 2, players=2, edition="revised", options=options)
    assert tally.endings == {"bell": 2}


def test_the_lab_finds_i_win_unaided_and_clears_the_revised_edition():
    plan = "random/explore=2,random/confirm=2,openings=20"
    found = findings_of(playtest("rule-ball", plan))["dominant-strategy"]
    assert found.severity == "broken" and "“I win” wins on the spot" in found.title
    assert findings_of(playtest("rule-ball", plan, edition="revised")) == {}


def test_crafty_beats_random():
    bots = ["crafty", "random", "random", "random"]
    tally = tally_of("rule-ball", 40, edition="revised", bots=bots, rotate=True)
    assert tally.bot_shares["crafty"].mean > 0.6
