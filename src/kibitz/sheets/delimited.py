"""CSV and TSV, in the encodings and with the separators that spreadsheets use."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import compress, islice
from pathlib import Path

from kibitz.engine.errors import BadInput
from kibitz.sheets.raw import RawRow, RawSheet

MOST_LINES, MOST_ACROSS = 1_048_576, 16_384  # All that a spreadsheet has.
LONGEST_LINE = 1_000_000

_SAVE_AGAIN = 'Save it from your spreadsheet as "CSV UTF-8".'
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(\r\n|\r|\n)', re.IGNORECASE)
_OWN_QUOTE = re.compile(rb'"(?<![^\t\n]")[^"\t\r\n]*"[^"\t\r\n]')  # At the start of a cell.
_UNDECODED = "\N{REPLACEMENT CHARACTER}"


class OddQuote(BadInput):
    """The text cannot be split at this separator, though it may be at another."""


def text_sheets(content: bytes, path: Path) -> list[RawSheet]:
    """One for each separator that the file might have."""
    text, notices = _decode(content, path)
    text, separators = text.lstrip("\ufeff").rstrip("\x1a \r\n"), ",;\t"
    if declared := _DECLARED.match(text):
        separators, text = declared[1], text[declared.end() :]
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise BadInput(f"{path} has over {MOST_LINES:,} lines. Keep only the cards in it.")
    _refuse_long_lines(text, path)
    encoded = text.encode()
    return [
        RawSheet(partial(_rows, encoded, separator, path), separator=separator, notices=notices)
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
                f"Give each card a row of its own. {_SAVE_AGAIN}"
            )
        start = last + 1


def _decode(content: bytes, path: Path) -> tuple[str, list[str]]:
    notices = []
    try:
        text = content.decode(_encoding(content))
    except UnicodeDecodeError:
        text = _decode_as_windows(content, path)
        notices.append(f"{path.name} was read as Windows-1252, which has no emoji. {_SAVE_AGAIN}")
    if "\0" in text:
        raise BadInput(f"{path} is not a text file. {_SAVE_AGAIN}")
    return text, notices


def _encoding(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in content[:2]:
        return "utf-16-le" if content[0] else "utf-16-be"
    return "utf-8"


def _decode_as_windows(content: bytes, path: Path) -> str:
    encoding = _encoding(content)
    text = content.decode(encoding, "replace")
    broken = text.count(_UNDECODED)
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    if encoding == "utf-8" and sound < broken and not content.startswith(codecs.BOM_UTF8):
        text = content.decode("cp1252", "replace")
    if _UNDECODED in text:
        line = len(text[: text.index(_UNDECODED) + 1].splitlines())
        raise BadInput(f"{path}, line {line}: this is damaged, or is not text. {_SAVE_AGAIN}")
    return text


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
