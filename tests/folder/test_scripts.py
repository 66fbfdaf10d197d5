"""Prices and effects in a sheet: their mistakes, their numbers as settings, and their texts."""

import shutil

import printed
import pytest

from kibitz import Effect
from kibitz.art.faces import face_for, text_of
from kibitz.bots.learning.encoding.features import describe
from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.press.boxes import pack

from helpers import ROOT, findings_of, playtest

EXAMPLES = ROOT / "examples"
CINDERWORKS = str(EXAMPLES / "cinderworks")


def with_a_row(tmp_path, row, game="cinderworks", sheet="cards.csv"):
    folder = shutil.copytree(EXAMPLES / game, tmp_path / game)
    with (folder / sheet).open("a", encoding="utf-8") as file:
        file.write(row + "\n")
    return str(folder)


def card_named(folder, name):
    return next(card for card in folder.cards if card.name == name)


@pytest.mark.parametrize(
    ("use", "when", "why"),
    [
        ("gian 2 ore", "", "'use': there is no verb 'gian'. Did you mean 'gain'"),
        ("gain 2 oer", "", "'use': there is no resource 'oer'. Did you mean 'ore'"),
        ("gain ore", "", "not how that verb goes. Write as in: gain 2 RESOURCE"),
        ("2 ore", "", "has no verb"),
        ("gain 1 point per froge", "", "Did you mean 'forge'"),
        ("ready a tierd card", "", "no kind of card 'tierd'"),
        ("add 1 waer to this", "", "Did you mean 'wear'"),
        ("move this to the markte", "", "Did you mean 'market'"),
        ("pay 1 ore:", "", "'use': this stops short"),
        ("draw 1 and your mines have +1 cost", "", "a sentence of its own"),
        ("", "biuld mine: draw 1", "'when': there is no event 'biuld'. Did you mean 'build'"),
        ("", "gain 1 ore", "'when': a trigger has an event, a colon and an effect"),
    ],
)
def test_a_mistake_is_found_at_load_with_its_cell(tmp_path, use, when, why):
    with pytest.raises(
        BadInput, match=rf"cards\.csv, row 32, column .*{why}|cards\.csv, row 32, column {why}"
    ):
        load_game(with_a_row(tmp_path, f"New,1,mine,1,,,,,{use},{when}"))


def test_a_mistake_in_a_price_is_found_too(tmp_path):
    with pytest.raises(BadInput, match=r"row 17, column 'cost'.*Did you mean 'wood'"):
        load_game(with_a_row(tmp_path, "Hut,1,2 wod,1,,", "hearthside", "buildings.csv"))


def test_triggers_without_end_are_a_finding_that_names_the_cards(tmp_path):
    rows = "Tick,9,mine,0,,,,,,break: knock\nTock,9,mine,0,,,,knock,,"
    folder = with_a_row(tmp_path, rows)
    with open(f"{folder}/rules.py", "a") as rules:  # noqa: PTH123
        rules.write(
            '\n    @verb\n    def knock(self, player):\n        self.trigger(player, "break")\n'
        )
    found = findings_of(playtest(folder, "random/explore=20,random/confirm=20"))["crash"]
    assert "Tick sets itself off for ever" in found.detail


def test_a_card_gets_its_text_from_its_effect_unless_it_has_its_own():
    def text(game, name):
        folder = load_game(str(EXAMPLES / game))
        return text_of(face_for(card_named(folder, name), folder))

    assert text("cinderworks", "Smelter") == "Use \N{EN DASH} Pay 2 {ore}: gain 2 {gear}."
    assert text("cinderworks", "Mine Cart") == "When you use a mine, gain 1 {ore}."
    assert (
        text("hearthside", "Kiln") == "Cost: 2 {wood}, 1 {clay}\nWhen you harvest, gain 1 {clay}."
    )
    assert text("hearthside", "Coppice") == "Take all the {wood} here. Add 3 each round."


def test_a_number_in_an_effect_is_a_setting_and_is_printed():
    folder = load_game(CINDERWORKS)
    setup = configure(
        folder.rules, options={"smelter.Use.gain gear": 5, "Smelter.use.pay_ore": "1"}
    )
    changed = folder.under(setup)
    smelter = card_named(changed, "Smelter")
    assert setup.config.cells == {"Smelter.use.gain_gear": 5, "Smelter.use.pay_ore": 1}
    assert smelter.use == "pay 1 ore: gain 5 gear" and type(smelter.use) is Effect
    assert "gain 5 {gear}" in text_of(face_for(smelter, changed))
    assert folder.cells.value_of("Smelter.use.gain_gear") == 2
    for name, value, why in [
        ("Smelter.use.gain_gera", 1, "Did you mean 'gain_gear'"),
        ("Smelter.use.gain_gear", -1, "whole number from 0"),
        ("Smelter.cost.ore", 1, "no price or effect"),
    ]:
        with pytest.raises(BadInput, match=why):
            configure(folder.rules, options={name: value})


def test_an_effects_parts_are_features_for_the_bots():
    features = dict(describe("hand", card_named(load_game(CINDERWORKS), "Exporter")))
    assert (features["hand: use gain_coin"], features["hand: use pay_gear"]) == (3, 1)


def test_resources_counters_and_tiles_are_counted_for_print(cli):
    def parts(game):
        folder = load_game(str(EXAMPLES / game))
        box = pack(folder, configure(folder.rules))
        return {part.name: part.count for part in box.parts}, box

    counted, _ = parts("cinderworks")
    assert counted.keys() == {"coin", "ore", "gear", "wear"} and counted["coin"] > 3 * 5
    counted, box = parts("fenland")
    assert (counted["Reed Bed"], counted["Player 1's pieces"], box.decks, box.boards) == (
        8,
        3,
        [],
        [],
    )
    assert cli("print", EXAMPLES / "fenland", "--only", "tokens", "--out", "f.pdf").status == 0
    assert printed.text_of("f.pdf").count("Heronry") == 2
