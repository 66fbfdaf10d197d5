"""Cells for a CSV file that a spreadsheet will open."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
# Would be run as a formula, or turned into a date or a time, as 8/10 and 1-2 are.
_NOT_TAKEN_AS_TEXT = re.compile(r" *[\t\r]|\s*([=+\-@]|\d+( ?[-/:] ?\d+)+\s*$)")
# A spreadsheet that expects another separator starts a cell in the middle of ours.
_INNER_FORMULA = re.compile(r"(?<=[,;\t\r\n])(?==|[+\-@]\S*[(|])")


def as_text(text: str) -> str:
    """With a `'` in front of whatever a spreadsheet would run or rewrite."""
    text = _INNER_FORMULA.sub("'", _CONTROLS.sub("", text))
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(unicodedata.normalize("NFKC", text)) else text


def csv_file(rows: Iterable[Iterable[str | float]], separator: str = ",") -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    writer = csv.writer(file := io.StringIO(), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return file.getvalue().encode("utf-8-sig", "replace")
