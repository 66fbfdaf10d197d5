"""CSV and TSV as people save them."""

import re
from pathlib import Path

import pytest
from sheets.spells import CARDS, CLEAN, ECLAIR, FROST, notices, read

from kibitz import Card
from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.sheets.cards import read_cards

SEMICOLONS = CLEAN.replace(",", ";").replace("0.5", "0,5")
SAME = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16, big end first and unmarked": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "accents apart": CLEAN.replace("É", "E\u0301"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons and decimal commas": SEMICOLONS,
    "quoted decimal comma": CLEAN.replace("0.5", '"0,5"'),
    "sep line": "sep=|\r\n" + CLEAN.replace(",", "|"),
    "padded sep line": ('"sep=;";;\n' + SEMICOLONS).encode("utf-8-sig"),
    "3.0": CLEAN.replace(",3,", ",3.0,").replace("yes,2", "yes,2.00"),
    "headings": CLEAN.replace("name,cost", " Name\xa0, COST ").replace("quantity", "Qty."),
    "spaces before quotes": CLEAN.replace(",fire", ', "Fire"'),
    "title": "My spells\n\nsaved on Monday, by me\n" + CLEAN,
    "title that says name": "Name:,Spells\n" + CLEAN,
    "title with another separator": "Name, cost and so on\n" + SEMICOLONS,
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n,,,\n \n"),
    "spare columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "a note beside the cards": CLEAN.replace("\n", ",,\n").replace("2,,", "2,,too strong?"),
    "unticked boxes below": CLEAN + ",,,,FALSE,0\n" * 3,
    "header again": CLEAN.replace("Frost", CLEAN.splitlines()[0] + "\nFrost"),
    "totals": CLEAN.replace("ice,,,", "ice,,,1") + "Total,,,,,3\n",
    "pasted from Markdown": f"```csv\n{CLEAN}```\n",
    "TRUE": CLEAN.replace("yes", "TRUE").replace("ice,,", "ice,,FALSE"),
    "x": CLEAN.replace("yes", "x"),
    "percentage": CLEAN.replace("0.5", "50%"),
    "currency": CLEAN.replace(",3,", ",$3.00,").replace(",1,", ",1 €,"),
    "Title for name": CLEAN.replace("name", "Title"),
    "Card for name, under a full title": "Spells,a,b,c,d,e\n" + CLEAN.replace("name", "Card"),
    "Card for name, under Name:": "Name:,Spells\n" + CLEAN.replace("name", "Card Name"),
    "a word of its own for name": "Draft 2\n\n" + CLEAN.replace("name", "Spell"),
    "comments": CLEAN.replace("Frost", "# cold, or, so, it, is, said, here\n//Old,1,ice\nFrost"),
    "a card put aside": CLEAN + "#Hail,2,ice,,,\n",
    "units": CLEAN.replace("\n", "\n,gold,,(0 to 1),,cards\n", 1),
    "types": CLEAN.replace("\n", "\nstring,int,string,float,bool,int\n", 1),
    "sections": CLEAN.replace("\nÉ", "\nFIRE,,,,,\nÉ").replace("\nF" + "r", "\n== Ice ==\nFr"),
    "plain sections": CLEAN.replace("\nÉ", "\nFire spells\nÉ").replace("\nFr", "\nIce spells\nFr"),
    "dashes": CLEAN.replace("ice,,", "ice,-,n/a"),
    "x2": CLEAN.replace("yes,2", "yes,x2"),
    "nameless totals": CLEAN + ",4,,,,\n",
    "left out": CLEAN + "Cut,9,ice,,,0\n",
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_the_ways_that_spreadsheets_save_give_the_same_cards(tmp_path, content):
    assert read(tmp_path, content) == CARDS


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_cell_may_hold_line_breaks_quotes_and_separators(tmp_path, line_end):
    content = 'name,text\nA,"one, ""two"";\nthree"\n'.replace("\n", line_end)
    assert read(tmp_path, content, Card) == [{"name": "A", "text": 'one, "two";\nthree'}]


def test_unquoted_tabs_keep_a_cells_own_quotes(tmp_path):
    assert read(tmp_path, 'name\ttext\nA\t"Run!" he said\n', Card)[0]["text"] == '"Run!" he said'


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234", 1234),
        ("1,000,000", 1e6),
        ("0,125", 0.125),
        ("1.125", 1.125),
        ("\N{MINUS SIGN}2", -2),
        ("1E+3", 1000),
        ("7%", 0.07),
    ],
)
def test_a_number_with_one_meaning_is_read(tmp_path, written, value):
    assert read(tmp_path, CLEAN.replace("0.5", f'"{written}"'))[0]["odds"] == value


@pytest.mark.parametrize(
    ("content", "cell", "column", "meanings"),
    [
        (CLEAN.replace(",3,", ',"{}",'), "1,000", "cost", {"1000": 1000, "1": 1}),
        (CLEAN.replace(",3,", ",{},"), "2.000", "cost", {"2000": 2000, "2": 2}),
        (CLEAN.replace("0.5", '"{}"'), "1,250", "odds", {"1250": 1250, "1.25": 1.25}),
        (SEMICOLONS.replace("0,5", "{}"), "1.234", "odds", {"1234": 1234, "1.2340": 1.234}),
    ],
)
def test_an_ambiguous_number_is_refused_and_both_fixes_work(
    tmp_path, content, cell, column, meanings
):
    message = f"row 2, column '{column}': '{cell}' could mean {' or '.join(meanings)}\\. "
    with pytest.raises(BadInput, match=message):
        read(tmp_path, content.format(cell))
    for fix, value in meanings.items():
        assert read(tmp_path, content.format(fix))[0][column] == value


def cost(cell):
    return CLEAN.replace(",3,", f",{cell},")


def quantity(cell):
    return CLEAN.replace("yes,2", f"yes,{cell}")


BAD = [
    (cost("three"), "row 2, column 'cost': 'three' is not a number"),
    (cost(""), "row 2, column 'cost': this is empty"),
    (cost("2.5"), "row 2, column 'cost': '2.5' is not a whole number"),
    (cost("100%"), "row 2, column 'cost': '100%' is a percentage. Write 100"),
    (cost("1e999"), "row 2, column 'cost': '1e999' is too large"),
    (cost("#DIV/0!"), "row 2, column 'cost': #DIV/0! is a spreadsheet error"),
    (cost("=B3*3"), "row 2, column 'cost': =B3.3 is a formula that has not been calculated"),
    (cost("02-Jan"), "row 2, column 'cost': 02-Jan is a date.*Format the column as Text"),
    (cost("1/2/2026"), "row 2, column 'cost': 1/2/2026 is a date"),
    (CLEAN.replace("Frost", "2-Jan"), "row 3, column 'name': 2-Jan is a date"),
    (CLEAN.replace("Frost", "#REF!"), "row 3, column 'name': #REF! is a spreadsheet error"),
    (CLEAN.replace("Frost,1,ice", ",1,"), "row 3, column 'name': every card needs a name"),
    (CLEAN.replace("ice", "mud"), "row 3, column 'school': 'mud' is not one of: fire, ice"),
    (CLEAN.replace("yes", "maybe"), "row 2, column 'rare': 'maybe' is neither yes nor no"),
    ("Title\n\n" + quantity("-2"), "row 4, column 'quantity': a quantity cannot be -2"),
    (quantity("1.5"), "row 2, column 'quantity': '1.5' is not a whole number"),
    (quantity("999999999999"), "row 2, column 'quantity': that makes over 100,000 cards"),
    (quantity("100000"), "row 3, column 'quantity': that makes over 100,000 cards"),
    ("Title\n" + CLEAN.replace("cost", "price"), "row 2: there is no column 'cost'.*price"),
    (CLEAN.partition("\n")[2], "row 1: there is no row of headings with cards under it"),
    (CLEAN.replace("odds", "Cost"), "row 1: two columns are headed 'cost', B and D"),
    (CLEAN.replace("Frost", '"Frost'), "row 3: a cell has a quote"),
    ('"' + CLEAN, "row 1: a cell has a quote"),
    (CLEAN + "Hot, hot,1,fire,1,no,1\n", "row 4, column G: there are more cells"),
    (CLEAN.encode() + b"Caf\xe9,1,ice\n", "row 2, column 'name': 'Éclair' is UTF-8, but other"),
    ("name,cost,school\n", "no cards"),
    ("", "is empty"),
    (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    (b"{\\rtf1 name,cost", "is a document"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file.*Save As"),
    (b"PK\x03\x04..mimetypeapplication/vnd.oasis.opendocument", "is damaged, or has a password"),
    (b"PK\x03\x04..Index/Document.iwa", "Numbers file.*Export"),
    (b"PK\x03\x04\0\0", "is damaged"),
]


@pytest.mark.parametrize(("content", "message"), BAD, ids=[message for _, message in BAD])
def test_a_bad_sheet_is_refused_with_its_place(tmp_path, content, message):
    with pytest.raises(BadInput, match=f"cards.csv.*{message}"):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("start", "part", "times", "message"),
    [
        ("name\n", "a", 20_000_000, "over 20 MB"),
        ("name\n", "a\n", 100_001, "over 100,000 rows"),
        ("name\n", ",\n", 2_000_000, "over 1,048,576 lines"),
        ("name", ",a", 201, "over 200 columns"),
        ("name\n", "a", 200_000, "row 2: a cell is too long"),
        ("", "a,", 9_500_000, "line 1: this has over 1,000,000 characters"),
        ("name\r\nAnt\r\n", "a", 1_000_001, "line 3: this has over 1,000,000 characters"),
        ("name\rAnt\r", "a", 1_000_000, "row 3: a cell is too long"),
    ],
)
def test_a_sheet_past_a_limit_is_refused(tmp_path, start, part, times, message):
    with pytest.raises(BadInput, match=message):
        read(tmp_path, start + part * times, Card)


def test_a_full_date_is_a_fault_among_ranges_but_not_among_dates(tmp_path):
    with pytest.raises(BadInput, match="row 3, column 'reach': 2026-01-02 is a date"):
        read(tmp_path, "name,reach\nBow,13-20\nAxe,2026-01-02\n", Card)
    assert read(tmp_path, "name,day\nMoon,1969-07-20\n", Card)[0]["day"] == "1969-07-20"


def test_without_a_class_each_column_takes_the_type_that_fits_it(tmp_path):
    content = "name;cost;odds;rare;text\n7;2,0;0,5;x;5\n8;;2;;five\n"
    assert repr(read(tmp_path, content, Card)) == repr(
        [
            {"name": "7", "cost": 2, "odds": 0.5, "rare": True, "text": "5"},
            {"name": "8", "cost": None, "odds": 2.0, "rare": False, "text": "five"},
        ]
    )


def test_a_class_may_spell_its_columns_with_capitals(tmp_path):
    class Beast(Card):
        HP: int = 1

    assert read(tmp_path, "name,hp\nOx,4\n", Beast) == [{"name": "Ox", "HP": 4}]


def test_a_card_may_be_called_total(tmp_path):
    cards = read(tmp_path, CLEAN + "Total,9,ice,,,\n")
    assert cards == [*CARDS, FROST | {"name": "Total", "cost": 9}]


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        (CLEAN.encode("cp1252"), "row 2, column 'name': .* windows-1252, which gives 'Éclair'"),
        (CLEAN.replace("quantity", "count"), "'count': this is read as the number of copies"),
        (CLEAN.replace("quantity", "quantaty"), "no column 'quantity'. If 'quantaty' is meant"),
        (CLEAN.encode().decode("cp1252"), "row 2: 'Éclair' is garbled"),
        (CLEAN.replace("odds", "ods"), "no column 'odds'. If 'ods' is meant"),
        (CLEAN + "Total,9,ice,,,\n", "row 4 is read as a card"),
        ("name,cost,school,text\nA,1,ice,#REF!\n", "row 2, column 'text': #REF! is"),
    ],
)
def test_a_doubt_gets_one_notice(tmp_path, content, notice):
    (given,) = notices(tmp_path, content)
    assert given.startswith("cards.csv") and re.search(notice, given)
    assert notices(tmp_path, CLEAN) == []


@pytest.mark.parametrize("name", ["cards.tsv", "Cards.CSV", "cards.csv.csv", "cards.xlsx"])
def test_the_one_sheet_with_that_name_is_found_whatever_its_ending(tmp_path, name):
    (tmp_path / name).write_text(CLEAN, encoding="utf-8")
    (tmp_path / "~$cards.xlsx").write_text("a lock")
    assert read(tmp_path)[0] == ECLAIR


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["cards.tsv", "cards.xlsx"], "there are cards.tsv and cards.xlsx. Name one"),
        ([], "no .*cards.csv. Save your spreadsheet there"),
        (["cards.xls"], "cards.xls is an old Excel file"),
        (["cards.numbers"], "cards.numbers is a Numbers file"),
        (["cards.csv.txt"], "there is cards.csv.txt. Rename it cards.csv"),
        (["card.xlsx", "~$card.xlsx"], r"Did you mean 'card.xlsx'\? Choose from: card.xlsx.$"),
    ],
)
def test_a_missing_sheet_is_explained_by_what_is_there(tmp_path, files, message):
    for name in files:
        Path(tmp_path, name).write_text(CLEAN, encoding="utf-8")
    with pytest.raises(BadInput, match=message):
        read(tmp_path)


def test_a_worksheet_given_in_place_of_the_class_is_explained():
    with pytest.raises(RulesError, match="sheet="):
        read_cards("cards.xlsx", "Spells")
