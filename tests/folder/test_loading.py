from pathlib import Path

import pytest

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.decisions.directors import Director
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_folder, load_game

from helpers import write_game

RULES = '''
    class Spell(Card):
        cost: int

    SPELLS = read_cards("cards.csv", Spell)

    class Duel(Game):
        """A duel."""

        def turn(self, player):
            self.end("done")
'''
CARDS = "name,cost,flavour\nZap,1,Ouch\n"


def fingerprint(tmp_path, rules=RULES, cards=CARDS, **files):
    return load_folder(Path(write_game(tmp_path, rules, cards_csv=cards, **files))).fingerprint


def test_the_fingerprint_follows_rules_and_data_but_not_prose(tmp_path):
    original = fingerprint(tmp_path)
    assert fingerprint(tmp_path, RULES.replace("A duel.", "A fight.") + "    # note\n") == original
    assert fingerprint(tmp_path, cards=CARDS.replace("Ouch", "Eek").replace(",", ";")) == original
    assert fingerprint(tmp_path, personas="x = 1") == original
    assert fingerprint(tmp_path, RULES.replace('"done"', '"over"')) != original
    assert fingerprint(tmp_path, cards=CARDS.replace("1", "2")) != original


def test_two_folders_keep_their_own_helper_modules(tmp_path):
    rules = "from extras import NAME\nclass G(Game):\n    title = NAME\n    def turn(self): pass"
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
        assert load_game(write_game(tmp_path / name, rules, extras=f"NAME = {name!r}")).name == name


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("x = 1", "must hold one game"),
        ("class G(Game): pass", "needs a method `turn"),
        ("class G(Game):\n    players = 2, 4", "write `player_count`"),
        ("class G(Game):\n    player_count = 4, 2", "player_count is one number or two"),
        ("class G(Game):\n    n = option(0, between=(1, 5))", "refuses its own default"),
        ("class G(Game):\n    editions = {'a': {'b': 1}}\n    def turn(self): pass", "edition 'a'"),
    ],
)
def test_rules_that_cannot_start_say_why(tmp_path, rules, message):
    with pytest.raises(Failure, match=message):
        load_game(write_game(tmp_path, rules))


def test_a_missing_card_file_gets_the_nearest_name(tmp_path):
    with pytest.raises(BadInput, match=r"Did you mean 'card\.csv'"):
        load_game(write_game(tmp_path, RULES, card_csv=CARDS))


def test_a_say_has_the_same_effects_with_a_log_and_without(tmp_path):
    rules = """
        class Talker(Game):
            def turn(self, player):
                self.say("{player} gets {n}", player=player, n=self.pay(player))
                self.end("paid")

            def pay(self, player):
                player.score += 3
                return 3
    """
    setup = configure(load_game(write_game(tmp_path, rules)).rules)
    quiet, logged = (
        Match(setup, Director(float, float)),
        Match(setup, Director(float, float)).keep(log=True),
    )
    assert quiet.run() == logged.run() and quiet.scores == logged.scores == [3, 0]
    assert [line.text() for line in logged.log] == ["Player 1 gets 3"]
