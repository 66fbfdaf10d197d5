"""Sheets that hold more than a list: totals, second tables, subheadings, dates and styles."""

from datetime import datetime, time, timedelta

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as SheetImage
from PIL import Image
from sheets.spells import notices, read, workbook

from kibitz import Card
from kibitz.art.roles import assign
from kibitz.engine.base.errors import BadInput
from kibitz.folder.designs.settings import Columns


def names(tmp_path, content):
    return " ".join(card["name"] for card in read(tmp_path, content, Card))


@pytest.mark.parametrize(
    ("sheet", "cards"),
    [
        ("Word,Not\nAsh,Tree\nCod,Fish\nPoker,Card\nSun,Star", "Ash Cod Poker Sun"),
        ("Word\nAsh\nCod\nName\nSun", "Ash Cod Name Sun"),
        ("My game\nVersion two\nname\nAsh", "Ash"),
        ("Game,Trees\nBy,Ann\nname,cost\nAsh,1", "Ash"),
        ("name,qty,c\nA,2,1\nB,1,2\nRed total,3,\nC,1,1\nSubtotal,1,\nGrand Total,4,", "A A B C"),
        ("name,qty,cost\nA,2,1\nB,1,2\nTotal,3,\nAverage cost,,1.5", "A A B"),
        ("Nazwa;Ilość;Koszt\nA;1;2\nB;2;1\nRazem;3;", "A B B"),
        ("name,qty,points\nA,2,1\nB,1,2\nTotal,1,3", "A A B Total"),
        ("name,qty,cost\nA,1,1\nB,1,2\nTotal War,2,3\nMax,1,", "A B Total War Total War Max"),
        ("name,cost\nA,1\nB,2\nTotal cards: 2,\nTODO: more,", "A B"),
    ],
)
def test_only_cards_become_cards(tmp_path, sheet, cards):
    assert names(tmp_path, sheet) == cards


def test_rows_above_the_header_that_might_be_cards_are_told(tmp_path):
    (told,) = notices(tmp_path, "English,Spanish\nname,nombre\nsun,sol", Card)
    assert "row 2 is read as the headings, so the rows above it are left out" in told


def test_a_table_beside_the_list_is_no_part_of_its_cards(tmp_path):
    sheet = "name,cost,,kind,share\nA,1,,Attack,3\nB,2,,,\n"
    assert read(tmp_path, sheet, Card) == [{"name": "A", "cost": 1}, {"name": "B", "cost": 2}]
    assert "columns D to E: left out" in notices(tmp_path, sheet, Card)[0]
    assert read(tmp_path, sheet.replace("2,,,", "2,,Heal,"), Card)[1]["kind"] == "Heal"


def test_a_second_table_is_refused(tmp_path):
    with pytest.raises(BadInput, match="row 4: a second table starts here"):
        read(tmp_path, "name,attack\nOrc,3\n,\nname,cost\nBow,5\n", Card)


def test_subheadings_join_their_heading(tmp_path):
    (hut,) = read(tmp_path, "Name,Cost,,Text\n,Wood,Stone,\nHut,1,0,Rest\n", Card)
    assert hut == {"name": "Hut", "cost_wood": 1, "cost_stone": 0, "text": "Rest"}


def test_millions_show_that_a_comma_groups_thousands(tmp_path):
    cards = read(tmp_path, 'name,people\nA,"372,000"\nB,"1,428,000"\n', Card)
    assert [card["people"] for card in cards] == [372_000, 1_428_000]


@pytest.mark.parametrize(
    ("heading", "value", "code", "shown"),
    [
        ("event", datetime(1969, 7, 20), "dddd, mmmm d, yyyy", "Sunday, July 20, 1969"),
        ("date", datetime(2024, 1, 2), "dd/mm/yy", "02/01/24"),
        ("when", datetime(2024, 1, 2, 15, 4), "d-mmm h:mm AM/PM", "2-Jan 3:04 PM"),
        ("lap", time(0, 1, 30), "m:ss", "1:30"),
        ("trip", timedelta(hours=26), "[h]:mm", "26:00"),
    ],
)
def test_a_date_that_was_meant_reads_as_its_cell_shows_it(tmp_path, heading, value, code, shown):
    def style(sheet):
        sheet["B2"].number_format = code

    (card,) = read(tmp_path, workbook([["name", heading], ["A", value]], style), Card)
    assert card[heading] == shown


def test_what_is_struck_out_is_left_out_and_a_raised_digit_stays_raised(tmp_path):
    struck, raised = InlineFont(strike=True), InlineFont(vertAlign="superscript")
    text = CellRichText("Deal ", TextBlock(struck, "3"), "2 to 10", TextBlock(raised, "2"))
    (card,) = read(tmp_path, workbook([["name", "text"], ["Zap"]], B2=text), Card)
    assert card["text"] == "Deal 2 to 10²"


def test_a_picture_inside_a_workbook_and_a_merged_name_are_told(tmp_path):
    def change(sheet):
        sheet.add_image(SheetImage(tmp_path / "art.png"), "C2")
        sheet.merge_cells("A2:A3")

    Image.new("RGB", (2, 2)).save(tmp_path / "art.png")
    rows = [["name", "text"], ["King", "First"], [None, "Second"]]
    merged, pictures = notices(tmp_path, workbook(rows, change), Card)
    assert "rows 2 to 3 share a name" in merged and "has pictures in it" in pictures


def roles_for(*lines):
    header, *rows = (line.split(",") for line in lines)
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    return assign({name: name for name in header}, rows, header[0], Columns())


def test_the_answers_of_a_quiz_are_laid_out_alike():
    roles = roles_for("name,a,b,c", "Sum?,3/4,2,1", "Year?,Never,1970,9", "Prime?,4,6,7")
    assert roles.facts.columns == ["a", "b", "c"] and not roles.corner


def test_a_colour_column_with_other_words_is_printed_too():
    roles = roles_for("name,colour", "Ticket,red", "Ticket,Any")
    assert roles.colour == "colour" and roles.facts.columns + roles.numbers.columns == ["colour"]
