"""A bare spreadsheet through the press: layouts, the sell sheet, and VirtualTabletop."""

import io
import json
from collections import Counter
from zipfile import ZipFile
from zlib import crc32

import pytest
from PIL import Image
from press.test_cells_in_print import cards_in, squeezed
from printed import pages_of

from kibitz.folder.designs.settings import LAYOUTS

ROWS = [
    ["name", "type", "cost", "attack", "health", "range", "art", "text", "flavour", "id"],
    ["Fox", "Beast", "+2", "31", "47", "far off", "", "Gain one.", "", "A-007"],
    ["Old Keeper", "Ghost", "X", "53", "68", "", "a.png", "Draw two cards. " * 6, "Tide.", "B-008"],
]


@pytest.fixture
def sheet(tmp_path):
    Image.new("RGB", (60, 50), "teal").save(tmp_path / "a.png")
    (tmp_path / "cards.csv").write_text("\n".join(map(",".join, ROWS)))
    return tmp_path / "cards.csv"


def printed(cli, sheet, settings):
    sheet.with_suffix(".toml").write_text(settings, "utf-8")
    result = cli("print", sheet, "--out", "out.pdf")
    assert result.status == 0, result.err
    return [text.lower() for text in cards_in("out.pdf")], result.err


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_shows_every_cell(cli, sheet, layout):
    cards, _ = printed(cli, sheet, f'layout = "{layout}"')
    for text, row in zip(cards, ROWS[1:], strict=True):
        assert [c for c in row if squeezed(c).lower() not in text and c != "a.png"] == []


def test_a_column_can_be_left_out_and_a_stray_one_is_told(cli, sheet):
    settings = '[columns]\nhide = ["Attack"]\ncorner = "helth"'
    (fox, _), notes = printed(cli, sheet, settings)
    assert "31" not in fox
    assert "47" in fox
    assert "Did you mean 'health'" in notes


def test_a_font_that_is_not_there_is_refused(cli, sheet):
    sheet.with_suffix(".toml").write_text('font = "Papyrus"')
    result = cli("print", sheet)
    assert result.status == 2
    assert "Papyrus" in result.err


def test_a_template_is_given_the_safe_zone(cli, sheet):
    card = "#let card(face, w, h) = pad(face.safe)[S#calc.round(face.safe.mm(), digits: 1)]"
    (sheet.parent / "card.typ").write_text(card)
    assert printed(cli, sheet, "")[0] == ["s3.2"] * 2


def test_the_sell_sheet_says_what_the_designer_chose(cli, tmp_path):
    assert cli("new", "mine").status == 0
    pitch = """[sell_sheet]
        hook = "A *hook* #here"
        points = ["Quick to teach"]
        paper_playtests = ["14 games at two clubs"]
        figures = ["length"]
        contact = "me@example.org"
    """
    texts = []
    for settings in ("", pitch):
        (tmp_path / "mine/design.toml").write_text(settings)
        assert cli("export", "mine", "--to", "sell-sheet", "--out", "s.pdf").status == 0
        (page,) = pages_of("s.pdf")
        texts.append(squeezed(page.text))
    for words in ("A *hook* #here", "Quick to teach", "14 games at two clubs", "me@example.org"):
        assert squeezed(words) in texts[1]
    assert "wins" in texts[0].lower()
    assert "wins" not in texts[1].lower()


def room_in(cli, game):
    result = cli("export", game, "--to", "vtt", "--out", "a.vtt")
    assert result.status == 0, result.err
    with ZipFile("a.vtt") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    text = files.pop("0.json").decode()
    for name, content in files.items():
        signed = int.from_bytes(crc32(content).to_bytes(4), signed=True)
        assert name == f"assets/{signed}_{len(content)}"
        Image.open(io.BytesIO(content)).load()
    assert {f"assets/{part.split(chr(34))[0]}" for part in text.split('"/assets/')[1:]} == {*files}
    widgets = {name: each for name, each in json.loads(text).items() if name != "_meta"}
    for name, widget in widgets.items():
        assert widget["id"] == name
        assert widget.get("parent", name) in widgets
        if widget.get("type") == "card":
            assert widget["cardType"] in widgets[widget["deck"]]["cardTypes"]
    return Counter(widget.get("type", "piece") for widget in widgets.values())


def test_a_virtual_tabletop_file_holds_all_that_it_names(cli, sheet):
    cards = room_in(cli, sheet)
    assert (cards["deck"], cards["card"], cards["holder"]) == (1, 2, 2)
    board_game = room_in(cli, "quantum-orcas")
    assert board_game["piece"] > 1
    assert board_game["dice"]
