"""A card's cell as a setting, such as `Sea Hag.cost`. `Storm#2` is the second row called Storm."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.components.declarations import Setting
from kibitz.sheets.cards import Entry
from kibitz.sheets.edits import COPIES, Edit, key_of
from kibitz.sheets.headings import heading

MOST_LISTED = 20


class CellSettings:
    def __init__(self, entries: Iterable[Entry]) -> None:
        alike = defaultdict[str, dict[tuple[str, ...], Entry]](dict)
        for entry in entries:
            alike[entry.card.name].setdefault(_key(entry), entry)
        self._alike = {name: [*rows.values()] for name, rows in alike.items()}
        self.rows = {
            f"{name}#{at}" if len(rows) > 1 else name: entry
            for name, rows in self._alike.items()
            for at, entry in enumerate(rows, start=1)
        }

    def row_of(self, entry: Entry) -> str:
        """What to call that card in a setting."""
        place = entry.table.place, entry.row.number
        alike = {n: each for n, each in self.rows.items() if each.card.name == entry.card.name}
        same = (n for n, each in alike.items() if (each.table.place, each.row.number) == place)
        return next(same)

    def spelling(self, setting: str) -> str:
        """The usual way to write it. Capitals do not matter."""
        card, _, column = (part.strip() for part in setting.rpartition("."))
        name = self._row_called(card)
        entry, wanted = self.rows[name], heading(column)
        table = entry.table
        wanted = next((at for at, label in table.labels.items() if label == column), wanted)
        columns = [at for at in table.columns if at not in (table.name_column, entry.count_column)]
        if wanted == entry.count_column and COPIES not in columns:
            wanted = COPIES
        if wanted not in (*columns, COPIES):
            raise unknown("column", column, dict.fromkeys([*columns, COPIES]))
        return f"{name}.{wanted}"

    def _row_called(self, card: str) -> str:
        if card in self.rows:
            return card
        folded = {name.casefold(): name for name in (*self._alike, *self.rows)}
        if (name := card if card in self._alike else folded.get(card.casefold())) in self.rows:
            return str(name)
        if name:
            choices = [
                f"“{name}#{at}” for {entry.table.path.name}, row {entry.row.number}"
                for at, entry in enumerate(self._alike[name][:MOST_LISTED], start=1)
            ]
            raise BadInput(
                f"Different rows are called {name}. Which one? Write {', or '.join(choices)}."
            )
        if not self.rows:
            raise BadInput(f"There is no card {card!r}: this game reads no sheet of cards.")
        nearest = get_close_matches(card.casefold(), folded, n=1, cutoff=0)
        raise BadInput(f"There is no card {card!r}. Did you mean {folded[nearest[0]]!r}?")

    def edit(self, setting: str, value: Setting) -> Edit:
        name, _, column = setting.rpartition(".")
        entry = self.rows[name]
        is_count = column == entry.count_column or column not in entry.table.labels
        return Edit(setting, _key(entry), None if is_count else column, str(value))

    def value_of(self, setting: str) -> Setting:
        """As the sheet has it."""
        name, _, column = setting.rpartition(".")
        entry = self.rows[name]
        if column in entry.table.labels:
            return as_setting(entry.row.cells[column])
        return as_setting(entry.row.cells[entry.count_column] or 1) if entry.count_column else 1


def _key(entry: Entry) -> tuple[str, ...]:
    return key_of(entry.table, entry.row, entry.count_column)


def as_setting(given: object) -> Setting:
    """A number, unless it would then print otherwise than it was typed, as +1 would."""
    text = str(given).lower() if isinstance(given, bool) else str(given).strip()
    if re.fullmatch(r"0|-?[1-9]\d{0,14}", text):
        return int(text)
    is_plain = re.fullmatch(r"-?\d{1,9}\.\d{1,6}", text) and str(float(text)) == text
    return float(text) if is_plain else text
