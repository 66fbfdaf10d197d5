"""Sheets that could be read in two ways: counts, comments, strays, names and encodings."""

import os
from pathlib import Path

import pytest
from sheets.spells import CLEAN, ROWS, notices, read, workbook

from kibitz import Card
from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import columns_of
from kibitz.folder.loading import load_game

from helpers import write_game

RULES = """
    CARDS = read_cards("cards.csv")

    class Sample(Game):
        def turn(self, player):
            print({})
            self.end("done")
"""


def names(tmp_path, content):
    return [card["name"] for card in read(tmp_path, content, Card)]


def in_a_game(tmp_path, sheet, line="0"):
    game = load_game(write_game(tmp_path, RULES.format(line), cards_csv=sheet))
    return [columns_of(card) for card in game.modules["rules"].CARDS]


COUNTS = ["#", "Duplication", "Card Quantity", "Count", "Amount", "No. of copies", "# of Cards"]
COUNTS += ["Qty in deck", "How many?", "Copies", "Number in Deck", "Anzahl", "Quantité", "枚数"]


@pytest.mark.parametrize("heading", COUNTS)
def test_the_usual_headings_of_a_count_repeat_the_row(tmp_path, heading):
    cards = read(tmp_path, f"name,{heading}\nWood,4\nClay,1\nWool,2\n", Card)
    assert cards == [{"name": "Wood"}] * 4 + [{"name": "Clay"}] + [{"name": "Wool"}] * 2


@pytest.mark.parametrize(
    "numbers", ["1 2 3", "001 005 002", "4 9 2 7 1 12", "1 2 3 4 1 2 3 4", "A1 A2"]
)
def test_a_column_that_numbers_the_cards_is_no_count(tmp_path, numbers):
    rows = [f"{number},Card {at}" for at, number in enumerate(numbers.split())]
    cards = read(tmp_path, "\n".join(["#,name", *rows]), Card)
    assert cards == [{"name": f"Card {at}"} for at in range(len(rows))]


@pytest.mark.parametrize(("line", "cards"), [("CARDS[0].count", 1), ("CARDS.count(0)", 3)])
def test_a_column_that_the_rules_use_is_theirs(tmp_path, line, cards):
    assert len(in_a_game(tmp_path, "name,count\nSteal,3\n", line)) == cards


def test_a_guess_at_a_count_is_told_either_way(tmp_path):
    (yes,) = notices(tmp_path, "name,#\nWood,4\n", Card)
    (no,) = notices(tmp_path, "name,amount\nGain,4\nPass,0\n", Card)
    assert "row 1, column '#': this is read as the number of copies" in yes
    assert "row 1, column 'amount': this is not read as the number of copies" in no


def test_rows_that_are_left_out_are_told(tmp_path):
    sheet = "name,cost,text\n,gold,\n# tools\nRake,1,Rake.\n#Hoe,2,Dig.\n[Seeds]\nPea,0,Sow.\n"
    assert names(tmp_path, sheet) == ["Rake", "Pea"]
    told = [notice.partition(", such as")[0] for notice in notices(tmp_path, sheet, Card)]
    assert told == [
        "cards.csv, rows 3 and 5: left out as comments",
        "cards.csv, row 2: left out as units",
        "cards.csv, row 6: left out as section titles",
    ]


@pytest.mark.parametrize(
    "rows",
    [
        ["Joker,,", "Ant,1,Dig.", "Bee,2,Buzz."],
        ["Ant,1,Dig.", "BANG!,,", "Bee,2,Buzz.", "Blanks,,"],
        ["Pass,,", "Ant,1,Dig.", "Bee,2,Buzz."],
        ["#1 Fan,1,Cheer.", "Ant,1,Dig."],
        ["#blessed,1,Post.", "#yolo,2,Jump."],
        ["Fireball,X,Burn.", "Ant,1,Dig."],
    ],
)
def test_a_card_is_not_taken_for_a_comment_or_a_section(tmp_path, rows):
    sheet = "\n".join(["name,cost,text", *rows])
    assert names(tmp_path, sheet) == [row.split(",")[0] for row in rows]


def test_a_backslash_keeps_a_card_that_starts_like_a_comment(tmp_path):
    assert names(tmp_path, "name,cost\n\\#tag,1\nAnt,2\n") == ["#tag", "Ant"]


LEVELS = "name,level\nMoth,3\nNewt,{}\nStag,10\nWren,9\n"


@pytest.mark.parametrize("dash", ["-", "\N{EM DASH}", "n/a", "N/A"])
def test_a_dash_among_numbers_is_an_empty_cell(tmp_path, dash):
    cards = in_a_game(tmp_path, LEVELS.format(dash), "CARDS[0].level")
    assert [card["level"] for card in cards] == [3, None, 10, 9]


def test_a_stray_among_numbers_stops_rules_that_use_them(tmp_path):
    with pytest.raises(BadInput, match=r"cards.csv, row 3, column 'level': '1O' is not a number"):
        in_a_game(tmp_path, LEVELS.format("1O"), "CARDS[0].level")
    (notice,) = notices(tmp_path, LEVELS.format("1O"), Card)
    assert "row 3, column 'level': '1O' is not a number" in notice


@pytest.mark.parametrize("word", ["X", "-"])
def test_a_word_that_the_rules_know_is_no_stray(tmp_path, word):
    cards = in_a_game(tmp_path, LEVELS.format(word), f"CARDS[0].level == {word!r}")
    assert [card["level"] for card in cards] == ["3", word, "10", "9"]


def test_ranks_are_text(tmp_path):
    sheet = "name,rank\n" + "".join(f"c{rank},{rank}\n" for rank in [*range(2, 11), *"JQKA"])
    assert in_a_game(tmp_path, sheet, "CARDS[0].rank")[0]["rank"] == "2"


def test_signs_name_a_column_only_where_its_letters_do_not(tmp_path):
    (card,) = read(tmp_path, "name,♥,$,Cost ♥,Cost $,Attack ⚔\nGuard,1,2,3,4,5\n", Card)
    assert list(card) == ["name", "heart", "dollar", "cost_heart", "cost_dollar", "attack"]


@pytest.mark.parametrize("separator", ",;\t")
def test_cards_with_no_name_get_one_from_their_cells(tmp_path, separator):
    sheet = "Suit,Rank,Qty\nhearts,5,1\nhearts,6,2\n".replace(",", separator)
    assert names(tmp_path, sheet) == ["hearts 5", "hearts 6", "hearts 6"]
    assert names(tmp_path, "name,cost,text\nAnt,1,Dig.\n,2,Buzz.\n") == ["Ant", "2 Buzz."]


@pytest.mark.parametrize("others", [[500, 750], [1, 2], ["2,5", 0.5]])
def test_text_with_two_meanings_is_refused_in_a_workbook_too(tmp_path, others):
    rows = [["name", "price"], ["A", "1.200"], *zip("BC", others, strict=True)]
    with pytest.raises(BadInput, match=r"row 2, column 'price': '1.200' could mean 1200 or 1.2\."):
        read(tmp_path, workbook(rows), Card)
    rows[1][1] = 1.234
    assert read(tmp_path, workbook(rows), Card)[0]["price"] == 1.234


@pytest.mark.parametrize(
    ("encoding", "row"),
    [
        ("cp1251", "Волк,Возьмите две карты."),
        ("cp1250", "Żółw,Dobierz dwie karty i połóż je na stół."),
        ("cp1253", "Λύκος,Τράβα δύο κάρτες."),
        ("shift_jis", "狼,カードを二枚引く"),
    ],
)
def test_a_computers_own_code_page_is_guessed_and_told(tmp_path, encoding, row):
    content = f"name,text\n{row}\n".encode(encoding)
    assert list(read(tmp_path, content, Card)[0].values()) == row.split(",")
    (notice,) = notices(tmp_path, content, Card)
    assert f"gives {row.split(',')[0]!r}" in notice and "encoding=" in notice


@pytest.mark.parametrize("word", ["Jalapeño", "Forêt", "Naïve", "Crème", "½", "Café", "£3"])
def test_a_western_list_never_changes_its_letters_unannounced(tmp_path, word):
    content = f"name,text\nWolf,Draw a card.\nMaître,Gain a coin.\nBear,{word}\n".encode("cp1252")
    (notice,) = notices(tmp_path, content, Card)
    text = read(tmp_path, content, Card)[2]["text"]
    assert text == word or "In windows-1252 that would be" in notice
    assert read(tmp_path, content, Card, encoding="windows-1252")[2]["text"] == word
    assert notices(tmp_path, content, Card, encoding="windows-1252") == []


@pytest.mark.parametrize(
    ("encoding", "message"), [("utf-8", "line 2: this is not utf-8"), ("lating", "no encoding")]
)
def test_a_wrong_encoding_is_explained(tmp_path, encoding, message):
    with pytest.raises(BadInput, match=message):
        read(tmp_path, CLEAN.encode("cp1252"), encoding=encoding)


@pytest.mark.parametrize(
    ("twin", "content", "age", "stops"),
    [
        ("cards.xlsx", workbook([*ROWS, ["Hail", 2, "ice"]]), 60, True),
        ("cards.ods", b"PK", 60, True),
        ("cards.xlsx", workbook([*ROWS, ["Hail", 2, "ice"]]), -60, False),
        ("cards.xlsx", workbook([*ROWS, ["Hail", 2, "ice"]]), 0, False),
        ("cards.xlsx", workbook(E2="yes"), 60, False),
    ],
    ids=["edited", "unreadable", "exported since", "copied together", "saved unchanged"],
)
def test_a_stale_export_is_not_played(tmp_path, twin, content, age, stops):
    (tmp_path / "cards.csv").write_text(CLEAN, "utf-8")
    Path(tmp_path, twin).write_bytes(content)
    os.utime(tmp_path / "cards.csv", (1000, 1000))
    os.utime(tmp_path / twin, (1000 + age, 1000 + age))
    if stops:
        with pytest.raises(BadInput, match=f"{twin} was saved after it.*Save {twin} as cards.csv"):
            read(tmp_path)
    else:
        assert len(read(tmp_path)) == 3


def test_wide_digits_are_numbers(tmp_path):
    wide = "".join(chr(ord(sign) + 0xFEE0) for sign in "-0.5")
    cards = read(tmp_path, f"name,weight\nAsh,{wide}\nElm,2\n", Card)
    assert [card["weight"] for card in cards] == [-0.5, 2]
