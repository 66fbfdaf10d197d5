"""Excel workbooks, and how a game folder keeps track of its sheets."""

import datetime
import subprocess
import sys
from pathlib import Path

import pytest
from sheets.spells import CARDS, CLEAN, FROST, ROWS, notices, read, workbook

from kibitz import Card
from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.table.storage.copies import keep_copy, place_of_copy

from helpers import write_game

NO_VALUE, RECALCULATE = "<v />", ' fullCalcOnLoad="1"'
RULES = """
    class Spell(Card):
        cost: int
        odds: float = 1.0
        rare: bool = False

    SPELLS = read_cards("cards.csv", Spell)

    class Duel(Game):
        def turn(self, player):
            self.end("done")
"""


def formatted(address, style):
    return lambda sheet: setattr(sheet[address], "number_format", style)


def another_sheet(title, rows, state="visible"):
    def add(sheet):
        other = sheet.parent.create_sheet(title, 0)
        other.sheet_state = state
        sheet.parent.active = sheet
        for row in rows:
            other.append(row)

    return add


def merged(*areas):
    merges = "".join(f'<mergeCell ref="{area}"/>' for area in areas)
    return [("</sheetData>", f"</sheetData><mergeCells>{merges}</mergeCells>")]


SAME = {
    "clean": {},
    "numbers as text": {"B2": "3", "D2": " 0,5", "E2": "x", "F2": "'2"},
    "3.0": {"xml": [("<v>3</v>", "<v>3.0</v>")]},
    "rounding": {"xml": [("<v>3</v>", "<v>3.0000000000000004</v>")]},
    "percentage": {"change": formatted("D2", "0%")},
    "percent sign as a label": {"change": formatted("B2", '0"%"')},
    "calculated": {"B2": "=B3*3", "xml": [(NO_VALUE, "<v>3</v>")]},
    "calculated to nothing": {"D3": '=""', "xml": [('<c r="D3"', '<c r="D3" t="str"')]},
    "calculated to 0": {"E3": "=1-1", "xml": [(NO_VALUE, "<v>0</v>"), (RECALCULATE, "")]},
    "merged title": {"rows": [["My spells"], [], *ROWS], "xml": merged("A1:F2")},
    "merged banner": {"rows": [*ROWS[:2], ["Ice spells"], ROWS[2]], "xml": merged("A3:F3")},
    "spare columns": {"rows": [[None, *row] for row in ROWS], "K2": "too strong?"},
    "totals": {"A5": "Total", "B5": 4},
    "notes sheet": {"change": another_sheet("Notes", [["name", "remark"], ["Bo", "fun"]])},
    "hidden sheet": {"change": another_sheet("Old", ROWS[:2], "hidden")},
    "formatted empty cells": {"change": formatted("H9", "0%")},
    "huge declared size": {"xml": [("A1:F3", "A1:XFD1048576")]},
    "too small a declared size": {"xml": [("A1:F3", "A1:A1")]},
    "a far cell, and a huge merge": {"XFD1048576": "x", "xml": merged("G1:XFC1048576")},
}


@pytest.mark.parametrize("how", SAME.values(), ids=SAME)
def test_a_workbook_gives_the_same_cards_as_a_clean_file(tmp_path, how):
    assert repr(read(tmp_path, workbook(**how), name="cards.xlsx")) == repr(CARDS)


def test_a_merged_cell_fills_its_rows(tmp_path):
    content = workbook([*ROWS, ["Hail", 2]], xml=merged("C3:C4"))
    assert read(tmp_path, content)[-1] == FROST | {"name": "Hail", "cost": 2}


def test_text_keeps_its_line_breaks_and_a_number_has_one_meaning(tmp_path):
    content = workbook([["name", "text", "odds"], [7, "one_x000D_\ntwo", 1.234]])
    assert read(tmp_path, content, Card) == [{"name": "7", "text": "one\ntwo", "odds": 1.234}]


BAD = [
    ({"B3": "#REF!"}, "row 3, column 'cost': #REF! is a spreadsheet error"),
    ({"D3": "=D2*2"}, "row 3, column 'odds': =D2.2 is a formula that has not been calculated"),
    ({"F3": "=F2", "xml": [(NO_VALUE, "<v>0</v>")]}, "row 3, column 'quantity': =F2 is a formula"),
    ({"A4": "=A3"}, "row 4, column 'name': =A3 is a formula"),
    ({"A3": datetime.date(2026, 1, 2)}, "row 3, column 'name': 2026-01-02 is a date.*as Text"),
    ({"B3": datetime.time(1, 2)}, "row 3, column 'cost': 1:02:00 is a date or a time"),
    ({"B3": "1,000"}, "row 3, column 'cost': '1,000' could mean"),
    ({"change": formatted("B3", "0%")}, "row 3, column 'cost': '100%' is a percentage"),
    ({"F3": 1e12}, "row 3, column 'quantity': that makes over 100,000 cards"),
    ({"D1": "Cost"}, "row 1: two columns are headed 'cost', B and D"),
    ({"B1": None}, "row 1: there is no column 'cost'"),
]


@pytest.mark.parametrize(("how", "message"), BAD, ids=[message for _, message in BAD])
def test_a_bad_cell_is_named_by_sheet_row_and_column(tmp_path, how, message):
    with pytest.raises(BadInput, match=f"cards.xlsx, sheet 'Spells', {message}"):
        read(tmp_path, workbook(**how), name="cards.xlsx")


@pytest.mark.parametrize(
    ("before", "part", "times", "message"),
    [
        ("</sheetData>", " ", 20_000_000, "over 20 MB when unpacked"),
        ("</sheetData>", "<row><c><v>1</v></c></row>", 101_000, "over 100,000 rows"),
        ("</sheetData>", "<row/>", 500_000, "too many empty rows"),
        ("</sheetData>", "<row><c>", 1, "is damaged"),
        ("<worksheet ", '<!DOCTYPE a [<!ENTITY b "c">]>', 1, "is damaged"),
    ],
)
def test_an_inflated_or_damaged_workbook_is_refused(tmp_path, before, part, times, message):
    with pytest.raises(BadInput, match=message):
        read(tmp_path, workbook(xml=[(before, part * times + before)]))


def test_a_date_in_a_column_that_the_rules_ignore_is_only_a_notice(tmp_path):
    (notice,) = notices(tmp_path, workbook(G1="edited", G3=datetime.date(2026, 1, 2)))
    assert "row 3, column 'edited': 2026-01-02 is a date" in notice


def test_among_several_sheets_of_cards_the_rules_must_choose(tmp_path):
    content = workbook(change=another_sheet("Old", [ROWS[0], ROWS[2]]))
    with pytest.raises(BadInput, match=r'several sheets: Old, Spells.*sheet="Old"'):
        read(tmp_path, content)
    assert read(tmp_path, sheet="spells") == CARDS and read(tmp_path, sheet="Old") == [FROST]
    with pytest.raises(BadInput, match="Did you mean 'Spells'"):
        read(tmp_path, sheet="Spels")
    with pytest.raises(BadInput, match="has no worksheets"):
        read(tmp_path, CLEAN, sheet="Spells")


@pytest.mark.parametrize("named", ["cards.csv", "its own name"])
@pytest.mark.parametrize("name", ["cards.tsv", "cards.xlsx"])
def test_the_fingerprint_and_every_copy_hold_in_any_format(cli, tmp_path, name, named):
    game = Path(write_game(tmp_path, RULES, cards_csv=CLEAN))
    clean = load_game(str(game)).fingerprint
    (game / "cards.csv").unlink()
    write_game(tmp_path, RULES if named == "cards.csv" else RULES.replace("cards.csv", name))
    tabs = CLEAN.replace(",", "\t").replace("yes", "X").encode("utf-16")
    (game / name).write_bytes(tabs if name == "cards.tsv" else workbook())
    (game / "~$cards.xlsx").write_text("a lock")
    kept = place_of_copy(tmp_path / "data", keep_copy(tmp_path / "data", game), game.name)
    assert cli("new", "copy", "--from", game).status == 0
    for folder in (game, kept, tmp_path / "copy"):
        assert load_game(str(folder)).fingerprint == clean
        assert (folder / "~$cards.xlsx").exists() == (folder == game)


@pytest.mark.parametrize("name", ["cards.xlsx", "data/cards.xlsx"])
def test_a_game_is_loaded_again_when_its_workbook_is_saved_but_not_opened(tmp_path, name):
    game = write_game(tmp_path, RULES.replace("cards.csv", name))
    file = Path(game, name)
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(workbook())
    before = load_game(game)
    file.with_name("~$cards.xlsx").write_text("a lock")
    assert load_game(game) is before
    file.write_bytes(workbook([*ROWS, ["Hail", 2]]))
    assert load_game(game).fingerprint != before.fingerprint


def test_a_workbook_beside_the_csv_that_is_read_is_pointed_out_once(cli, tmp_path):
    game = write_game(tmp_path, RULES, cards_csv=CLEAN)
    Path(game, "cards.xlsx").write_bytes(workbook())
    result = cli("check", game, "--jobs", 1, "--json")
    assert result.json["ok"]
    assert result.err == "Note: The rules read cards.csv, and not cards.xlsx.\n"


def test_only_a_workbook_imports_openpyxl():
    code = "import sys, kibitz.kit; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
