import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader
from serving import Server

from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.trials import plan_trial, record_game
from kibitz.testing import Scenario

from helpers import write_game

RULES = """
from typing import Literal

class Ware(Card):
    cost: int
    bonus: int = 0
    kind: Literal["tool", "food"] = "tool"
    rare: bool = False

WARES = read_cards("cards.csv", Ware)
DEAREST = max(card.cost for card in WARES)

class Shop(Game):
    editions = {"cheap": {"St. Elmo.cost": 1}}
    shelf = zone()

    def setup(self):
        self.shelf.add(WARES)
        self.dearest = DEAREST

    def turn(self, player):
        player.score += self.ask(player, "Take", self.shelf).cost
        if self.turns == 2:
            self.end("closed")
"""
CARDS = """\
Name,Qty,Cost,Bonus,Kind,Rare,Text
Sea Hag,2,5,,tool,,Cackles.
St. Elmo,1,3,,food,,
Storm,1,2,,tool,,Lose a sail.
Storm,1,4,,tool,,Lose a mast.
"""
PERSONAS = """
from rules import DEAREST

@persona
def lavish(game, me, choice):
    return next(card for card in choice.options if card.cost == DEAREST)
"""


@pytest.fixture
def shop(tmp_path):
    return write_game(tmp_path, RULES, cards_csv=CARDS, personas=PERSONAS)


def costs(table):
    return [card.cost for card in table.game.shelf]


def test_a_cell_changes_the_cards_and_all_that_is_worked_out_from_them(shop):
    table = Scenario(shop, **{"sea hag.Cost": "9"})
    assert (costs(table), table.game.dearest, table.rules.DEAREST) == ([9, 9, 3, 2, 4], 9, 9)
    assert costs(Scenario(shop)) == [5, 5, 3, 2, 4]


def test_personas_and_workers_get_the_changed_cards(shop, cli):
    flags = "--set", "Sea Hag.cost=9", "--bots", "lavish", "--games", 8, "--out", "rows.jsonl"
    assert cli("simulate", shop, *flags, "--jobs", 2, "--json").json["options"] == {
        "Sea Hag.cost": 9
    }
    with open("rows.jsonl") as rows:  # noqa: PTH123
        assert {tuple(json.loads(row)["scores"]) for row in rows} == {(9, 9)}


@pytest.mark.parametrize("column", ["copies", "Qty"])
def test_copies_count_as_a_cell(shop, column):
    assert costs(Scenario(shop, **{f"Sea Hag.{column}": 0, "St. Elmo.copies": 2})) == [3, 3, 2, 4]


def test_copies_need_no_column(tmp_path):
    game = write_game(tmp_path, RULES, cards_csv="name,cost\nSt. Elmo,3\nOar,1\nOar,1\n")
    assert costs(Scenario(game, **{"Oar.copies": 3})) == [3, 1, 1, 1]


def test_an_edition_may_change_a_cell_and_a_setting_overrides_it(shop):
    assert costs(Scenario(shop, edition="cheap"))[2] == 1
    assert costs(Scenario(shop, edition="cheap", **{"st. elmo.cost": 7}))[2] == 7


def test_rows_of_one_name_are_told_apart_by_number(shop):
    assert costs(Scenario(shop, **{"Storm#2.cost": 0})) == [5, 5, 3, 2, 0]


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("See Hag.cost", 1, "Did you mean 'Sea Hag'?"),
        ("Sea Hag.cots", 1, "Did you mean 'cost'?"),
        ("Sea Hag.name", "Witch", "There is no column 'name'"),
        ("Sea Hag.cost", "lots", "Sea Hag.cost must be a whole number, not 'lots'."),
        ("Sea Hag.cost", "", "must be a whole number"),
        ("Sea Hag.cost", 1.5, "must be a whole number"),
        ("Sea Hag.kind", "toy", "must be one of tool, food"),
        ("Sea Hag.rare", 7, "must be yes or no"),
        ("Sea Hag.copies", -1, "must be a whole number from 0"),
        ("Storm.cost", 1, "“Storm#1” for cards.csv, row 4, or “Storm#2” for cards.csv, row 5"),
    ],
)
def test_a_wrong_cell_is_refused_with_the_way_to_mend_it(shop, setting, value, said):
    with pytest.raises(BadInput, match=re.escape(said)):
        configure(load_game(shop).rules, options={setting: value})


def test_a_column_that_no_class_declares_keeps_its_type(tmp_path):
    game = write_game(tmp_path, RULES.replace('", Ware)', '")'), cards_csv=CARDS)
    with pytest.raises(BadInput, match="must be a whole number"):
        Scenario(game, **{"Sea Hag.cost": "lots"})


def test_a_record_keeps_its_cells(shop, cli, tmp_path):
    trial = plan_trial(load_game(shop), options={"Sea Hag.cost": 9}, bots=["lavish"])
    (tmp_path / "game.json").write_text(record_game(trial, 0).to_text())
    replayed = cli("replay", "game.json", "--json").json
    assert (replayed["scores"], replayed["warnings"]) == ([9, 9], [])
    sheet = tmp_path / "game/cards.csv"
    sheet.write_text(sheet.read_text().replace("Sea Hag", "Sea Witch"))
    assert "rules have changed" in cli("replay", "game.json", "--json").json["warnings"][0]


def test_the_press_prints_a_changed_cell_as_it_was_typed(shop, cli):
    flags = "--set", "Sea Hag.bonus=+17", "--set", "Sea Hag.text=Hums.", "--only", "cards"
    assert cli("print", shop, *flags, "--out", "cards.pdf").status == 0
    text = "".join(page.extract_text() for page in PdfReader("cards.pdf").pages)
    assert "+17" in text and "Hums." in text and "Cackles" not in text


def test_check_passes_with_a_changed_cell(shop, cli, brief_checks):
    assert cli("check", shop, "--set", "Sea Hag.cost=9", "--jobs", 1, "--json").json["ok"]


def test_tune_finds_a_cell(shop, cli):
    rules = RULES.replace("shelf = zone()", "shelf = zone()\n    top = stat()")
    write_game(load_game(shop).path.parent, rules.replace("self.dearest =", "self.top ="))
    flags = "--vary", "sea hag.cost=4..9", "--want", "top=7", "--bots", "random", "--games", 40
    best = cli("tune", shop, *flags, "--jobs", 1, "--json").json["best"]
    assert best["settings"] == {"Sea Hag.cost": 7}


def test_a_table_plays_with_a_changed_cell(shop, tmp_path):
    with Server(tmp_path / "data", folders=[Path(shop)]) as server:
        first, second = server.seat("game", options={"Sea Hag.cost": 9})
        shelf = server.game_at(first.table).match.game.shelf
        assert [card.cost for card in shelf] == [9, 9, 3, 2, 4]
        first.close(), second.close()
