"""A card's cell as a setting, such as `Sea Hag.cost`. `Storm#2` is the second row called Storm.

A number in a price or an effect is one too: `Smelter.action.gain_gear`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.components.declarations import Setting
from kibitz.engine.components.notation import Figure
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

    def _parts(self, setting: str) -> tuple[Entry, str, str]:
        """Its row, its column, and its figure if it has one. It is spelt in the usual way."""
        name, _, column = setting.rpartition(".")
        if name in self.rows:
            return self.rows[name], column, ""
        name, _, cell = name.rpartition(".")
        return self.rows[name], cell, column

    def spelling(self, setting: str) -> str:
        """The usual way to write it. Capitals do not matter."""
        cell, _, figure = (part.strip() for part in setting.rpartition("."))
        if self._is_a_row(cell) or not self._is_a_row(cell.rpartition(".")[0].strip()):
            return self._cell_spelt(setting)
        entry, column, _ = self._parts(cell := self._cell_spelt(cell))
        if not (figures := _figures_in(entry, column)):
            raise BadInput(f"{cell} is no price or effect with a number in it. Set the whole cell.")
        if (wanted := figure.lower().replace(" ", "_")) not in figures:
            raise unknown(f"number in {cell} called", figure, figures)
        return f"{cell}.{wanted}"

    def _is_a_row(self, card: str) -> bool:
        return any(card.casefold() == name.casefold() for name in (*self._alike, *self.rows))

    def _cell_spelt(self, setting: str) -> str:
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
        entry, column, figure = self._parts(setting)
        is_count = column == entry.count_column or column not in entry.table.labels
        return Edit(setting, _key(entry), None if is_count else column, str(value), figure)

    def value_of(self, setting: str) -> Setting:
        """As the sheet has it."""
        entry, column, figure = self._parts(setting)
        if figure:
            return _figures_in(entry, column)[figure].value
        if column in entry.table.labels:
            return as_setting(entry.row.cells[column])
        return as_setting(entry.row.cells[entry.count_column] or 1) if entry.count_column else 1


def _figures_in(entry: Entry, column: str) -> Mapping[str, Figure]:
    cells = [getattr(entry.card, n) for n in entry.card._notations if heading(n) == column]
    return cells[0].figures if cells else {}


def _key(entry: Entry) -> tuple[str, ...]:
    return key_of(entry.table, entry.row, entry.count_column)


def as_setting(given: object) -> Setting:
    """A number, unless it would then print otherwise than it was typed, as +1 would."""
    text = str(given).lower() if isinstance(given, bool) else str(given).strip()
    if re.fullmatch(r"0|-?[1-9]\d{0,14}", text):
        return int(text)
    is_plain = re.fullmatch(r"-?\d{1,9}\.\d{1,6}", text) and str(float(text)) == text
    return float(text) if is_plain else text
