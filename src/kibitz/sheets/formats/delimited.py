"""CSV and TSV, in the encodings and with the separators that spreadsheets use."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import compress, islice
from pathlib import Path

from kibitz.engine.base.errors import BadInput
from kibitz.sheets.formats.decoding import decode
from kibitz.sheets.formats.raw import RawRow, RawSheet

MOST_LINES, MOST_ACROSS = 1_048_576, 16_384  # All that a spreadsheet has.
LONGEST_LINE = 1_000_000

SAVE_AGAIN = 'Save it from your spreadsheet as "CSV UTF-8".'
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(\r\n|\r|\n)', re.IGNORECASE)
_OWN_QUOTE = re.compile(rb'"(?<![^\t\n]")[^"\t\r\n]*"[^"\t\r\n]')  # At the start of a cell.


class OddQuote(BadInput):
    """The text cannot be split at this separator, though it may be at another."""


def text_sheets(content: bytes, path: Path, encoding: str | None) -> list[RawSheet]:
    """One for each separator that the file might have."""
    text, guess = decode(content, path, SAVE_AGAIN, encoding)
    text, separators = text.rstrip("\x1a \r\n"), ",;\t"
    if declared := _DECLARED.match(text):
        separators, text = declared[1], text[declared.end() :]
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise BadInput(f"{path} has over {MOST_LINES:,} lines. Keep only the cards in it.")
    _refuse_long_lines(text, path)
    encoded = text.encode()
    return [
        RawSheet(partial(_rows, encoded, separator, path), separator=separator, guess=guess)
        for separator in separators
    ]


def _refuse_long_lines(text: str, path: Path) -> None:
    """Before any splitting, which takes a whole line at a time."""
    start = 0
    while (end := start + LONGEST_LINE + 1) <= len(text):
        if (last := max(text.rfind(sign, start, end) for sign in "\r\n")) < 0:
            line = max(text.count(sign, 0, start) for sign in "\r\n") + 1
            raise BadInput(
                f"{path}, line {line}: this has over {LONGEST_LINE:,} characters. "
                f"Give each card a row of its own. {SAVE_AGAIN}"
            )
        start = last + 1


def _rows(encoded: bytes, separator: str, path: Path) -> Iterator[RawRow]:
    # Some programs write tabs with no quoting, and a cell may then begin with a quote of its own.
    is_bare = separator == "\t" and _OWN_QUOTE.search(encoded)
    reader = csv.reader(
        io.TextIOWrapper(io.BytesIO(encoded), "utf-8", newline=""),  # StringIO would copy it all.
        delimiter=separator,
        quotechar=None if is_bare else '"',
        quoting=csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL,
        skipinitialspace=separator != " ",
        strict=True,
    )
    number = 0
    try:
        for number, row in enumerate(reader, start=1):
            if "".join(row).strip():
                filled = islice(compress(enumerate(row), row), MOST_ACROSS)
                yield RawRow(number, dict(filled), len(row))
    except csv.Error as error:
        problem = "is too long" if "limit" in str(error) else "has a quote that is not closed well"
        raise OddQuote(
            f"{path}, row {number + 1}: a cell {problem}. Mend it, or save the sheet again."
        ) from None
