"""Everything that a game needs is in its box, with icons that mean the same everywhere."""

import json
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image
from printed import game_with, text_of

from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.press.boxes import pack
from kibitz.table.scenes.pictures import Pictures

from helpers import bot_match, write_game

COINS = "from kibitz.kit import *\nLOOK = Look(tokens={'coin': Token('🪙'), 'vp': Token('⭐')})"


def exported(cli, game):
    assert cli("export", game, "--to", "tts", "--out", "tts").status == 0
    return json.loads(next(Path("tts").glob("*.json")).read_text())["ObjectStates"]


def test_an_icon_is_drawn_or_said_everywhere(cli, tmp_path):
    game = game_with(tmp_path, ("Toll", "Pay 2{coin} or {luck}."), columns="name,text", look=COINS)
    (game / "rulebook.md").write_text("## Overview\n\nGather {coin} to win.")
    assert exported(cli, game)[0]["Description"] == "Pay 2 coin or {luck}."
    folder = load_game(str(game))
    assert Pictures(folder).card(folder.cards[0])[1] == "Toll. Pay 2 coin or {luck}."
    cli("export", game, "--to", "sell-sheet", "--out", "sell.pdf")
    assert text_of("sell.pdf").count("🪙") == 2 and "{coin}" not in text_of("sell.pdf")
    (game / "card.typ").write_text("#let card(face, width, height) = [Worth 3 {vp}]")
    cli("print", game, "--only", "rulebook,cards", "--out", "out.pdf")
    text = text_of("out.pdf")
    assert "🪙" in text and "⭐" in text and "{" not in text


@pytest.mark.parametrize(
    ("sides", "dice", "words"),
    [
        (3, ["Die_6"], "over 3, take off 3"),
        (7, ["Die_8"], "over 7, roll again"),
        (100, ["Die_10"] * 2, "All 0 is 100."),
        (30, ["Die_10"] * 2, "over 30, roll again"),
    ],
)
def test_an_odd_die_has_a_stand_in(cli, tmp_path, sides, dice, words):
    rules = (
        f"class G(Game):\n    def turn(self):\n        self.roll({sides})\n        self.end('done')"
    )
    things = exported(cli, write_game(tmp_path, rules))
    assert [thing["Name"] for thing in things] == dice
    assert f"{sides}-sided" in things[0]["Nickname"] and words in things[0]["Description"]


def test_a_shop_gets_landscape_cards_upright_with_both_tops_on_one_edge(cli, tmp_path):
    game = game_with(tmp_path, ("Bridge", 1))
    top = "(_, width, height) = rect(width: width, height: height / 4, fill: black)"
    (game / "card.typ").write_text(f"#let card{top}\n#let back{top}")
    cli(
        "export", game, "--to", "png", "--card-size", "88.9x63.5", "--preset", "mpc", "--out", "png"
    )
    back, front = (Image.open(file).convert("L") for file in sorted(Path("png").glob("*.png")))
    assert back.size == front.size == (822, 1122)
    assert [side.getpixel((x, 561)) for side in (front, back) for x in (99, 722)] == [
        255,
        0,
        0,
        255,
    ]


def test_cards_that_come_in_late_or_seldom_are_printed_but_not_another_editions(tmp_path):
    rules = """
        CARDS = {card.name: card for card in read_cards("cards.csv")}
        CURSES, PRICES = read_cards("curses.csv"), read_cards("prices.csv")
        COMET = Card("Comet")

        class G(Game):
            dragons = option(False)
            deck = zone()
            sky = zone()

            def setup(self):
                self.deck.add(CARDS["Ant"])
                if self.dragons:
                    self.deck.add(CARDS["Dragon"])

            def turn(self, player):
                if self.turns == 90:
                    self.deck.add(CARDS["Queen"])
                    self.sky.add([COMET, *CURSES])
                    self.end("done")
    """
    sheets = {"cards_csv": "name,qty\nAnt,1\nDragon,1\nQueen,2", "curses_csv": "name,qty\nHex,3"}
    folder = load_game(write_game(tmp_path, rules, prices_csv="name\nBread", **sheets))
    decks = pack(folder, configure(folder.rules)).decks
    assert {deck.name: {card.name: card.copies for card in deck.cards} for deck in decks} == {
        "deck": {"Ant": 1, "Queen": 2},
        "sky": {"Comet": 1, "Hex": 3},
    }


def test_there_are_tokens_enough_for_those_who_gather_them(tmp_path):
    rules = """
        class Miner(Player):
            ore = 0

        class G(Game[Miner]):
            player_count = 2

            def turn(self, player):
                if self.ask(player, "Work?", ["mine", *range(30)]) == "mine":
                    player.ore += self.roll(6)
                if self.turns == 12:
                    self.end("done")
    """
    personas = "@persona\ndef miner(game, me, choice):\n    return 'mine'"
    folder = load_game(write_game(tmp_path, rules, personas=personas))
    count = Counter({p.name: p.count for p in pack(folder, configure(folder.rules)).parts})["ore"]
    mined = []
    for seed in range(1000, 1300):
        (match := bot_match(folder.rules, ["miner"] * 2, seed, folder.personas)).run()
        mined.append(sum(player.ore for player in match.players))
    assert sorted(mined)[-3] <= count <= 2 * max(mined)


@pytest.mark.parametrize("command", ["print --only cards", "export --to png", "playtest --time 1"])
def test_a_command_says_which_edition_it_uses(cli, tmp_path, command):
    name, *flags = command.split()
    out = cli(name, game_with(tmp_path, ("Ant", 1)), *flags).out
    assert "This is the default edition. For another, add --edition long." in out
