"""A row a game, as JSON Lines or CSV."""

import csv
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from kibitz.engine.base.errors import BadInput
from kibitz.report.base.files import Draft, require_writable, saving
from kibitz.sheets.formats.writing import as_text

Row = dict[str, Any]
RowWriter = Callable[[Row], object]


@contextmanager
def writing_rows(path: Path | None) -> Iterator[tuple[RowWriter, Draft | None]]:
    if path is None:
        yield (lambda _: None), None
        return
    kind = path.suffix.lower()
    if kind not in (".jsonl", ".csv"):
        raise BadInput(f"--out must end in .jsonl or .csv, and {path.name} does not.")
    require_writable(path)
    with saving(path) as draft:
        yield (_csv_writer if kind == ".csv" else _json_writer)(draft.file), draft


def with_columns(row: Row) -> Row:
    """Each score and stat also gets a column, to sort and chart by."""
    flat = row | {f"score_{seat}": score for seat, score in enumerate(row["scores"])}
    return flat | {f"stat_{name}": value for name, value in row["stats"].items()}


def _json_writer(file: TextIO) -> RowWriter:
    return lambda row: file.write(json.dumps(row) + "\n")


def _csv_writer(file: TextIO) -> RowWriter:
    writer, headed = csv.writer(file), False

    def write(row: Row) -> None:
        nonlocal headed
        flat = with_columns(row)
        if not headed:
            writer.writerow(flat)
            headed = True
        writer.writerow(map(_cell, flat.values()))

    return write


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value)
    return as_text(value) if isinstance(value, str) else value
