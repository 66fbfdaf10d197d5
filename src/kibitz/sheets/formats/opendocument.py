"""LibreOffice's spreadsheets. No library for them gives a cell's value and its text as shown."""

import io
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.watchdog import pulse
from kibitz.sheets.formats.raw import MOST_BYTES, Cell, Merge, RawRow, RawSheet, ShownNumber, Spoilt
from kibitz.sheets.spoilage import BECAME_A_DATE, ERROR, UNCALCULATED

OFFICE, TABLE, TEXT, STYLE, DRAWING = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "drawing")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_MOST_REPEATS = 100_000  # Of filled cells. A few bytes could otherwise stand for billions.
_WHITESPACE = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


def open_document_sheets(content: bytes, path: Path) -> list[RawSheet]:
    root = _contents(content, path)
    if (book := root.find(f"{OFFICE}body/{OFFICE}spreadsheet")) is None:
        raise BadInput(f"{path} is a document, not a spreadsheet. Put the cards in a spreadsheet.")
    styles = {style.get(f"{STYLE}name"): style for style in root.iter(f"{STYLE}style")}
    hidden = {n for n, s in styles.items() if any(p.get(f"{TABLE}display") == "false" for p in s)}
    struck = {
        name
        for name, style in styles.items()
        if any(part.get(f"{STYLE}text-line-through-style", "none") != "none" for part in style)
    }
    sheets = []
    for table in book.findall(f"{TABLE}table"):
        merges = list[Merge]()
        sheets.append(
            RawSheet(
                partial(_rows, table, struck, merges, path),
                title=table.get(f"{TABLE}name", ""),
                hidden=table.get(f"{TABLE}style-name") in hidden,
                merges=merges,
                has_pictures=table.find(f".//{DRAWING}image") is not None,
            )
        )
    return sheets


def _contents(content: bytes, path: Path) -> Element:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            if archive.getinfo("content.xml").file_size > MOST_BYTES:
                raise BadInput(
                    f"{path} is over {MOST_BYTES // 10**6} MB when unpacked. "
                    "Copy only the cards to a new spreadsheet, or save them as CSV."
                )
            if b"<!ENTITY" in (xml := archive.read("content.xml")).replace(b"\0", b""):
                raise ValueError("Entities would unpack further, and no spreadsheet writes them.")
        return fromstring(xml)
    except BadInput:
        raise
    except Exception:  # The zip and XML readers each fail in many ways.
        raise _damaged(path) from None


def _damaged(path: Path) -> BadInput:
    return BadInput(
        f"{path} is damaged, or has a password. Open it in a spreadsheet and save it again."
    )


def _rows(
    table: Element, struck: set[str | None], merges: list[Merge], path: Path
) -> Iterator[RawRow]:
    number, repeats, found = 1, 0, []
    try:
        for row in table.iter(f"{TABLE}table-row"):
            pulse.beats += 1  # A long sheet is not a loop in the rules.
            cells, at, times = dict[int, Cell](), 0, _times(row, "rows-repeated")
            for element in row:
                across = _times(element, "columns-repeated")
                if element.tag == f"{TABLE}table-cell" and (cell := _cell(element, struck)):
                    if (repeats := repeats + across * times - 1) > _MOST_REPEATS:
                        raise BadInput(f"{path} repeats too many cells. Keep only the cards in it.")
                    cells |= dict.fromkeys(range(at, at + across), cell)
                    down, wide = _times(element, "rows-spanned"), _times(element, "columns-spanned")
                    if down * wide > 1:
                        found.append(Merge(range(number, number + down), range(at, at + wide)))
                at += across
            yield from (RawRow(number + nth, dict(cells)) for nth in range(times if cells else 0))
            number += times
    except (ValueError, ArithmeticError, RecursionError):
        raise _damaged(path) from None
    merges[:] = found


def _times(element: Element, what: str) -> int:
    return max(int(element.get(f"{TABLE}number-{what}", 1)), 1)


def _cell(element: Element, struck: set[str | None]) -> Cell:
    shown = "\n".join(_text(each, struck) for each in element.findall(f"{TEXT}p"))
    kind, formula = element.get(f"{OFFICE}value-type"), element.get(f"{TABLE}formula")
    if element.get(f"{_CALC}value-type") == "error":
        return Spoilt("", ERROR.format(shown))
    if formula and not kind and not shown:
        return Spoilt("", UNCALCULATED.format(formula.removeprefix("of:")))
    if kind in ("date", "time"):
        # A spreadsheet puts 1-2 in the present year, and gives 1:2 hours and minutes.
        is_meant = re.search(r"[^\W\d]{4}", shown) or element.get(f"{OFFICE}date-value", "2") < "2"
        return shown if is_meant else Spoilt(shown, BECAME_A_DATE.format(shown))
    if kind == "boolean":
        return element.get(f"{OFFICE}boolean-value", shown).upper()
    if kind not in ("float", "percentage", "currency"):
        return shown
    number = Decimal(f"{float(element.get(f'{OFFICE}value', '')):.15g}")
    digits = f"{(number * 100).normalize():f}%" if kind == "percentage" else f"{number:f}"
    return ShownNumber(digits, shown or digits)


def _text(element: Element, struck: set[str | None]) -> str:
    """What is struck out within a cell has been taken back."""
    parts = [element.text or ""]
    for child in element:
        if child.tag in _WHITESPACE:
            parts.append(_WHITESPACE[child.tag] * min(int(child.get(f"{TEXT}c", 1)), 100))
        elif child.get(f"{TEXT}style-name") not in struck:
            parts.append(_text(child, struck))
        parts.append(child.tail or "")
    return "".join(parts)
