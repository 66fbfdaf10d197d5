"""Excel workbooks. Only this file imports openpyxl, and only a workbook imports this file."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.watchdog import pulse
from kibitz.sheets.formats.date_formats import formatted_date
from kibitz.sheets.formats.number_formats import formatted
from kibitz.sheets.formats.raw import MOST_BYTES, Cell, Merge, RawRow, RawSheet, ShownNumber, Spoilt
from kibitz.sheets.spoilage import BECAME_A_DATE, ERROR, UNCALCULATED

_ONLY_FORMATTED = re.compile(rb'<(?:c|row) r="[^<>]*/>')
_CHOSEN_FORMAT = re.compile(r"(?i)mmmm|\[h|^m+:ss")
_RAISED_OR_LOWERED = {
    "superscript": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "subscript": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}
_MOST_EMPTY_TAGS = 400_000  # Millions would fit in the size limit, and take long to read.

# Its warnings are about what it would lose in saving, and nothing is saved.
warnings.filterwarnings("ignore", module="openpyxl")


class _Parser(WorkSheetParser):
    """openpyxl's public readers fill in every cell of a declared size or a merged range, however
    large, and give a formula or its value but never both. Their parser does neither."""

    def parse_cell(self, element: Any) -> Any:
        return {**super().parse_cell(element), "formula": element.findtext(FORMULA_TAG)}


def worksheets(content: bytes, path: Path) -> list[RawSheet]:
    with _as_bad_input(path):
        parts = _unpack(content, path)
        book = load_workbook(
            io.BytesIO(content), read_only=True, data_only=True, keep_links=False, rich_text=True
        )
        # A program that cannot calculate stores 0, and asks for a calculation on opening.
        stale = re.search(rb'fullCalcOnLoad="(1|true)"', parts.get("xl/workbook.xml", b""))
        return [_worksheet(sheet, parts, bool(stale), path) for sheet in book.worksheets]


def _unpack(content: bytes, path: Path) -> dict[str, bytes]:
    fix = "Copy only the cards to a new workbook, or save them as CSV."
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
            raise BadInput(f"{path} is over {MOST_BYTES // 10**6} MB when unpacked. {fix}")
        parts = {name: _ONLY_FORMATTED.sub(b"", archive.read(name)) for name in archive.namelist()}
    if sum(part.count(b"/>") for part in parts.values()) > _MOST_EMPTY_TAGS:
        raise BadInput(f"{path} has too many empty rows or cells. {fix}")
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise ValueError("Entities would unpack further, and no spreadsheet writes them.")
    return parts


@contextmanager
def _as_bad_input(path: Path) -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except Exception:  # The zip and XML readers each fail in many ways.
        raise BadInput(
            f"{path} is damaged, or is not a workbook. Open it in a spreadsheet and save it again."
        ) from None


def _worksheet(sheet: Any, parts: dict[str, bytes], stale: bool, path: Path) -> RawSheet:
    xml, merges = parts[sheet._worksheet_path], list[Merge]()
    return RawSheet(
        partial(_rows, sheet, xml, stale, merges, path),
        title=sheet.title,
        hidden=sheet.sheet_state != "visible",
        filled_rows=sum(b"<v>" in row or b"<is>" in row for row in xml.split(b"</row>")),
        merges=merges,
        has_pictures=b"<drawing " in xml and any(name.startswith("xl/media/") for name in parts),
    )


def _rows(sheet: Any, xml: bytes, stale: bool, merges: list[Merge], path: Path) -> Iterator[RawRow]:
    parser: Any = _Parser(io.BytesIO(xml), sheet._shared_strings, data_only=True, rich_text=True)
    parser.epoch, parser.date_formats = sheet.parent.epoch, sheet.parent._date_formats
    parser.timedelta_formats = sheet.parent._timedelta_formats
    with _as_bad_input(path):
        for number, found in parser.parse():
            pulse.beats += 1  # A long sheet is not a loop in the rules.
            cells = {
                cell["column"] - 1: read for cell in found if (read := _cell(sheet, cell, stale))
            }
            if cells:
                yield RawRow(number, cells)
        merges[:] = [
            Merge(range(area.min_row, area.max_row + 1), range(area.min_col - 1, area.max_col))
            for area in (parser.merged_cells.mergeCell if parser.merged_cells else ())
        ]


def _cell(sheet: Any, cell: dict[str, Any], stale: bool) -> Cell:
    value, kind, formula = cell["value"], cell["data_type"], cell["formula"]
    if formula is not None and kind == "n" and (value is None or (stale and value == 0)):
        return Spoilt("", UNCALCULATED.format(f"={formula}" if formula else "this"))
    if value is None:
        return ""
    if kind == "e":
        return Spoilt("", ERROR.format(value))
    if isinstance(value, CellRichText):
        value = "".join(map(_run_text, value))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        code = _format_of(sheet, cell)
        text = formatted_date(value, code)
        # A spreadsheet puts 1-2 in the present year, and gives 1:2 hours and minutes.
        is_meant = _CHOSEN_FORMAT.search(code) or getattr(value, "year", 2000) < 2000
        return text if is_meant else Spoilt(text, BECAME_A_DATE.format(text))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return unescape(value)
    number = Decimal(f"{value:.15g}")  # A spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3.
    style = _format_of(sheet, cell)
    is_percentage = "%" in re.sub(r'"[^"]*"|\\.', "", style)
    digits = f"{(number * 100).normalize():f}%" if is_percentage else f"{number:f}"
    return ShownNumber(digits, formatted(number, style))


def _format_of(sheet: Any, cell: dict[str, Any]) -> str:
    return ReadOnlyCell(sheet, 1, 1, None, style_id=cell["style_id"] or 0).number_format or ""


def _run_text(run: Any) -> str:
    """Part of a cell that has a style of its own. What is struck out has been taken back."""
    if isinstance(run, str):
        return run
    signs = _RAISED_OR_LOWERED.get(run.font.vertAlign, {})
    return "" if run.font.strike else str(run.text).translate(signs)
