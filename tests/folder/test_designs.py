"""A spreadsheet with no rules: its decks, its settings, and the game that is made from it."""

import pytest
from designing import HEADINGS, card_rows, save_workbook

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game

SPLIT = "name,deck,cost,qty\nImp,Foes,1,2\nOrc,foes,3,1\nAxe,Loot,2,4\n"


def decks_of(source):
    decks = {}
    for deck, name, copies in load_game(str(source)).rules.LINES:
        decks.setdefault(deck, {})[name] = copies
    return decks


def written(path, text):
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize("column", ["deck", "Back"])
def test_a_column_splits_a_list_into_decks(tmp_path, column):
    sheet = written(tmp_path / "cards.csv", SPLIT.replace("deck", column))
    assert decks_of(sheet) == {"Foes": {"Imp": 2, "Orc": 1}, "Loot": {"Axe": 4}}


def test_each_tab_and_each_sheet_of_a_folder_is_a_deck(tmp_path, capsys):
    tabs = {
        "Foes": [["Name", "Life"], ["Imp", 1]],
        "Loot": [["Name", "Qty"], ["Axe", 2]],
        "Sums": [["Round", "Gold"], [1, 5]],
    }
    book = save_workbook(tmp_path / "game.xlsx", **tabs)
    assert decks_of(book) == {"Foes": {"Imp": 1}, "Loot": {"Axe": 2}}
    assert "'Sums' is left out" in capsys.readouterr().err
    written(tmp_path / "events.csv", "name,text\nRain,Get wet\n")
    assert [*decks_of(tmp_path)] == ["events", "Foes", "Loot"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cards.csv", "name,qty\nImp,lots\n", "row 2, column 'quantity'"),
        ("cards.csv", "name,qty\nImp,0\n", "quantity of 0"),
        ("cards.csv", "", "is empty"),
        ("rules.pdf", "%PDF-1.7", "spreadsheet"),
    ],
)
def test_what_is_no_card_list_is_told_so(cli, tmp_path, name, content, message):
    result = cli("print", written(tmp_path / name, content))
    assert result.status == 2
    assert name in result.err
    assert message in result.err


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('layout = "creture"', "Did you mean 'creature'"),
        ('[columns]\ntitel = "x"', "Did you mean 'title'"),
        ("title = \u201cMine\u201d", "straight quotes"),
        ('columns = "name"', r"under a line that says \[columns\]"),
        ("title = true", "one text in quotes"),
        ('[sell_sheet]\nfigures = ["fun"]', "figure"),
    ],
)
def test_a_mistake_in_the_settings_names_the_file_and_the_fix(tmp_path, settings, message):
    written(tmp_path / "cards.toml", settings)
    with pytest.raises(BadInput, match=f"cards.toml: .*{message}"):
        load_game(str(written(tmp_path / "cards.csv", SPLIT)))


def test_the_lab_sends_a_bare_sheet_on_to_the_next_step(cli, tmp_path):
    result = cli("playtest", written(tmp_path / "cards.csv", SPLIT))
    assert result.status == 2
    assert "kibitz new my-game --from" in result.err


@pytest.mark.parametrize("kind", ["workbook", "split", "awkward"])
def test_a_game_that_is_made_from_a_sheet_runs(cli, tmp_path, brief_checks, kind):
    if kind == "workbook":
        tabs = {"Main deck": [HEADINGS, *card_rows(12)], "2nd": [["Name", "Cost"], ["Axe", "1+"]]}
        sheet = save_workbook(tmp_path / "cards.xlsx", **tabs)
    else:
        awkward = 'name,class,⚔,2nd use,weight\n"A ""B""",x,1,,0.5\nC,y,2,z,\n'
        sheet = written(tmp_path / "cards.csv", SPLIT if kind == "split" else awkward)
    assert cli("new", "mine", "--from", sheet).status == 0
    before, after = load_game(str(sheet)), load_game("mine")
    assert [card.name for card in after.cards] == [card.name for card in before.cards]
    if kind == "workbook":
        assert [after.cards[at].cost for at in (3, -1)] == [3, "1+"]
    checked = cli("check", "mine")
    assert checked.status == 0, checked.out + checked.err


def test_settings_may_be_spelt_as_people_spell_them(tmp_path):
    written(tmp_path / "cards.toml", '\ufeffLayout = "Full Art"\n[Colors]\nImp = "red"')
    design = load_game(str(written(tmp_path / "cards.csv", SPLIT))).design
    assert (design.layout, design.colours) == ("full-art", {"Imp": "red"})
