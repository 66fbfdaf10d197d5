"""LibreOffice's files, written here as it writes them."""

from zipfile import ZipFile

import pytest
from sheets.spells import CLEAN, ROWS, read

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)
# Every row, and the sheet, is padded out to the edge of the grid.
REST = '<table:table-cell table:number-columns-repeated="16000"/>'
BELOW = f'<table:table-row table:number-rows-repeated="1048000">{REST}</table:table-row>'


def cell(value):
    if str(value).startswith("<"):
        return value
    kind = f'"float" office:value="{value}"' if type(value) is int else '"string"'
    return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"


def saved(path, rows, before="", body="spreadsheet"):
    lines = "".join(
        f"<table:table-row>{''.join(map(cell, row))}{REST}</table:table-row>" for row in rows
    )
    table = f'<table:table table:name="Sheet1">{lines}{BELOW}</table:table>'
    content = f"<office:body><office:{body}>{table}</office:{body}></office:body>"
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        whole = f"<office:document-content {SPACES}>{content}</office:document-content>"
        archive.writestr("content.xml", before + whole)
    return path


def shown(path):
    return [entry.row.shown for entry in load_game(str(path)).entries.values()]


def test_it_gives_the_cards_that_a_csv_does(tmp_path):
    content = saved(tmp_path / "written.zip", ROWS).read_bytes()
    from_ods, from_csv = read(tmp_path, content, name="a.ods"), read(tmp_path, CLEAN, name="b.csv")
    assert len(from_csv) > 1
    assert from_ods == from_csv


def test_cells_print_as_they_are_shown(tmp_path):
    share = 'office:value-type="percentage" office:value="0.25"><text:p>25%</text:p>'
    prose = '><text:p>One<text:s text:c="2"/>two</text:p><text:p><text:span>x</text:span></text:p>'
    twice = 'table:number-columns-repeated="2" office:value-type="float" office:value="1">'
    cells = [share, prose, f"{twice}<text:p>+1</text:p>"]
    row = ["Imp", *(f"<table:table-cell {each}</table:table-cell>" for each in cells)]
    (card,) = shown(saved(tmp_path / "a.ods", [["name", "odds", "text", "up", "down"], row]))
    assert [*card.values()] == ["Imp", "25%", "One  two\nx", "+1", "+1"]


MANY = '<table:table-cell table:number-columns-repeated="999999"><text:p>x</text:p>'


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"rows": [["name"], [f"{MANY}</table:table-cell>"]]}, "repeats too many cells"),
        ({"rows": ROWS, "before": '<!DOCTYPE a [<!ENTITY b "c">]>'}, "is damaged"),
        ({"rows": [["name"], ["<unclosed>"]]}, "is damaged"),
        ({"rows": ROWS, "body": "text"}, "is a document, not a spreadsheet"),
    ],
)
def test_what_cannot_be_read_is_told(tmp_path, how, message):
    with pytest.raises(BadInput, match=message):
        shown(saved(tmp_path / "a.ods", **how))
