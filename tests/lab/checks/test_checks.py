"""Each check is proved by a game that breaks it, and must name the line."""

from textwrap import dedent, indent

import pytest

from kibitz.engine.replay.redeals import Redeals
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.lab.checks import secrecy, suite
from kibitz.lab.checks.cases import Case
from kibitz.lab.simulation.trials import plan_trial

from helpers import blamed_line, write_game

GAME = """
{top}

class Holder(Player):
    hand = zone(seen_by="owner")

class Draws(Game[Holder]):
    deck = zone(seen_by="nobody")

    def setup(self):
        self.deck.add([Card(name) for name in "ABCDEFGHIJKL"])
        self.deck.shuffle()
{setup}

    def turn(self, player):
        card = self.deck.draw(to=player.hand)
{turn}
        player.score += self.ask(player, "How many?", [1, 2, 3])
        if self.turns == 6:
            self.end("done")
"""


def game(tmp_path, turn="", top="", setup="", **files):
    parts = {"turn": indent(dedent(turn), " " * 8), "setup": indent(dedent(setup), " " * 8)}
    return write_game(tmp_path, GAME.format(top=dedent(top), **parts), **files)


BROKEN = {
    "random": ("source", "self.roll", {"top": "import random  # <- here"}),
    "random, by name": ("source", "self.roll", {"top": "from random import choice  # <- here"}),
    "time": ("source", "`time`", {"top": "import time  # <- here"}),
    "bare except": ("source", "bare `except`", {"turn": "try: pass\nexcept: pass  # <- here"}),
    "f-string": ("source", "f-string", {"turn": "self.say(f'{player} got {card}')  # <- here"}),
    "format": ("source", "built up", {"turn": "self.say('{}'.format(card))  # <- here"}),
    "missing value": ("source", "card=", {"turn": "self.say('Got {card}')  # <- here"}),
    "global": ("source", "`N`", {"top": "N = 0", "turn": "global N  # <- here\nN += 1"}),
    "syntax": ("source", "SyntaxError", {"turn": "if card  # <- here"}),
    "error on loading": ("source", "NameError", {"top": "SIZE = sise  # <- here"}),
    "crash": ("runs", "ZeroDivisionError", {"turn": "1 / (self.turns - 3)  # <- here"}),
    "silent loop": ("runs", "without asking", {"turn": "while card: player.score += 1  # <- here"}),
    "no options": (
        "runs",
        "no possible answer",
        {"turn": "self.ask(player, 'Eh?', [])  # <- here"},
    ),
    "set as options": (
        "runs",
        "sorted",
        {"turn": "self.ask(player, 'Eh?', {'a', 'b'})  # <- here"},
    ),
    "a persona that finds no next": (
        "runs",
        "StopIteration",
        {"personas": "@persona\ndef last(game, me, choice):\n    next(iter([]))  # <- here"},
    ),
    "changed list": (
        "globals",
        "`SEEN`",
        {"top": "SEEN = []", "turn": "SEEN.append(1)  # <- here"},
    ),
    "changed through an alias": (
        "globals",
        "`COSTS`",
        {
            "top": "COSTS = {'a': 1}",
            "setup": "self.c = COSTS",
            "turn": "self.c['a'] += 1  # <- here",
        },
    ),
    "changed class": ("globals", "`Holder.last`", {"turn": "Holder.last = 1  # <- here"}),
    "changed by the last of many personas": (
        "globals",
        "`SEEN`",
        {
            "personas": """
                SEEN = []

                @persona
                def first(game, me, choice): return 1

                @persona
                def second(game, me, choice): return 2

                @persona
                def third(game, me, choice):
                    SEEN.append(1)  # <- here
            """
        },
    ),
    "set order": (
        "set-order",
        "order of a set",
        {"turn": "fine = sorted({'x', 'y'})\nself.word = list({'x', 'y', 'z'})[0]  # <- here"},
    ),
    "set order, by pop": (
        "set-order",
        "order of a set",
        {"turn": "both = {'x': 1, 'y': 2}.keys() & ['x', 'y']\nself.word = both.pop()  # <- here"},
    ),
    "lost cards": (
        "cards",
        "lost",
        {"turn": "self.players[0].hand = self.new_zone('x')  # <- here"},
    ),
    "doubled cards": ("cards", "doubled", {"turn": "list.append(self.deck, card)  # <- here"}),
    "growing deck": ("cards", "deck grows", {"turn": "self.deck.add(Card('A'))  # <- here"}),
    "outside chance": (
        "replay",
        "does not replay",
        {"top": "import os", "turn": "self.luck = os.urandom(8).hex()  # <- here"},
    ),
    "identity": (
        "snapshots",
        "restoring",
        {
            "top": "CALM = ['calm']",
            "setup": "self.mood = CALM",
            "turn": "player.score += self.mood is CALM  # <- here",
        },
    ),
    "unsaveable state": (
        "snapshots",
        "`seen` holds a set",
        {"setup": "self.seen = set()  # <- here"},
    ),
    "copied secret": ("secrets", "`last` is public", {"turn": "self.last = card.name  # <- here"}),
    "secret copied in setup": (
        "secrets",
        "`top`",
        {"setup": "self.top = self.deck.top.name  # <- here"},
    ),
    "secret in the log": (
        "secrets",
        "The log",
        {"turn": "self.say('{n}', n=card.name)  # <- here"},
    ),
    "secret in a prompt": (
        "secrets",
        "The question",
        {"turn": "self.ask(player, f'Take {self.deck.top}?', ['no'])  # <- here"},
    ),
    "asked only if able": (
        "secrets",
        "Always ask",
        {
            "turn": """
                if any(held.name in "ABCD" for held in self.after(player).hand):
                    self.ask(self.after(player), "Block?", ["yes", "no"])  # <- here
            """
        },
    ),
    "peeking persona": (
        "secrets",
        "The bot cheat",
        {
            "personas": """
                import sys

                @persona  # <- here
                def cheat(game, me, choice):
                    real = sys._getframe(1).f_locals["match"].game
                    return 1 + ord(real.deck.top.name) % 3
            """
        },
    ),
}


@pytest.mark.parametrize("flaw", BROKEN)
def test_a_broken_game_fails_the_right_check_at_the_right_line(cli, tmp_path, flaw):
    check, words, parts = BROKEN[flaw]
    folder = game(tmp_path, **parts)
    result = cli("check", folder, "--json", "--jobs", 1)
    problem = result.json["problems"][0]
    assert (result.status, problem["check"]) == (1, check) and words in problem["message"]
    assert (problem["file"], problem["line"]) == blamed_line(folder)


SOUND = {
    "plain": "",
    "a card in the log": "self.say('{player} draws {card.name}', player=player, card=card)",
    "a card in an attribute": "self.last = card",
    "a revealed value": "player.hand.reveal(card)\nself.last = card.name",
    "an announcement": "self.announce('{early}', early=card.name < 'G')",
    "a sorted set": "self.words = sorted({'x', 'y'} | {'z'})\nplayer.score += len({1, 2})",
    "a named error": "try: int('x')\nexcept ValueError: pass",
}


@pytest.mark.parametrize("twin", SOUND)
def test_a_sound_twin_passes(cli, tmp_path, twin):
    result = cli("check", game(tmp_path, SOUND[twin]), "--jobs", 1)
    assert result.status == 0, result.out


def test_a_stop_iteration_in_a_later_check_is_laid_at_the_personas_line(tmp_path):
    personas = "@persona\ndef last(game, me, choice):\n    next(iter([]))  # <- here"
    folder = game(tmp_path, personas=personas)
    problem = suite._run_check("secrets", plan_trial(load_game(folder)), 1)
    assert problem.fault.place == blamed_line(folder) and "StopIteration" in problem.fault.message


def test_a_search_that_peeks_is_caught(cli, tmp_path, monkeypatch):
    guess = """
        early = self.ask(player, "Is the next card early?", [True, False])
        self.end("shown", winners=[player] if early == (self.deck.top.name < "G") else [])
    """
    folder = game(tmp_path, guess)
    assert cli("check", folder, "--jobs", 1).status == 0
    monkeypatch.setattr(
        "kibitz.engine.replay.determinization.Redeals", lambda belief, _: Redeals(belief, [])
    )
    (problem,) = cli("check", folder, "--json", "--jobs", 1).json["problems"]
    assert "The bot search" in problem["message"]


def test_search_may_deal_mixed_and_shown_cards_in_another_order(monkeypatch):
    folder = load_game("melting-mystery")
    case = Case(folder, configure(folder.rules, edition="meltdown"), seed=24)
    assert secrecy.check(case) is None
    # This seed does reach a question where a single search differs between the twins.
    monkeypatch.setattr(secrecy, "_search_leans", lambda _: True)
    assert "The bot search" in secrecy.check(case).message


def test_slips_stop_every_command_from_loading_the_game(cli, tmp_path):
    result = cli("simulate", game(tmp_path, top="import random  # <- here"))
    assert result.status == 1 and "rules.py, line 3" in result.err and "self.roll" in result.err
