"""Writing the page's choices into the settings file, around whatever the designer typed there."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Item

from kibitz.engine.base.errors import BadInput
from kibitz.folder.designs.settings import design_in, setting_named, settings_file, text_in
from kibitz.report.base.files import write_whole

Change = tuple[Sequence[str], str | Sequence[str]]  # A setting's keys, and its value.


def choose(source: Path, changes: Sequence[Change]) -> None:
    """An empty value gives the setting its default again."""
    file = settings_file(source)
    if file.resolve().parent != file.parent.resolve():
        raise BadInput(f"{file} is a link to another folder, so this page leaves it alone.")
    design_in(before := text_in(file), file)
    document = tomlkit.parse(before)
    for keys, value in changes:
        _put(document, keys, value)
    after = tomlkit.dumps(document)
    if "\r\n" in before:
        after = after.replace("\r\n", "\n").replace("\n", "\r\n")
    design_in(after, file)
    if after != before:
        write_whole(file, after)


def _put(table: Any, keys: Sequence[str], value: str | Sequence[str]) -> None:
    first, *rest = keys
    if not isinstance(table, dict):
        raise BadInput(f"There is no setting called {first!r} there.")
    key = next((each for each in table if setting_named(each) == setting_named(first)), first)
    if rest:
        if key not in table and value:
            table[key] = tomlkit.table(is_super_table=len(rest) > 1)
        if key in table:
            _put(table[key], rest, value)
    elif isinstance(old := table.get(key), dict):
        raise BadInput(f"{key} has several settings. Change them one at a time.")
    elif value or (isinstance(old, Item) and old.trivia.comment):
        table[key] = value
    elif key in table:
        del table[key]
