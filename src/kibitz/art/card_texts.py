"""A row's prices and effects as the card prints them: in sentences, with icons."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from kibitz.engine.base.wording import spelt_as
from kibitz.engine.components.cards import Card
from kibitz.engine.components.prices import Price
from kibitz.engine.effects.effects import Effect
from kibitz.engine.effects.syntax import When, Word, is_lasting
from kibitz.engine.effects.texts import text_of
from kibitz.engine.effects.vocabulary import POINTS
from kibitz.engine.rules.setups import Rules
from kibitz.folder.loading import GameFolder
from kibitz.sheets.cells import is_empty
from kibitz.sheets.formats.image_files import ICONS
from kibitz.sheets.headings import heading

TEXT = "text"
_OWN_TEXTS = (TEXT, "card_text", "rules_text")
_SAYS_NOTHING = ("effect", "ability", *_OWN_TEXTS)  # As a heading in front of an effect.


class CardTexts:
    """For one kind of card. A card that has a text of its own keeps it."""

    def __init__(self, kind: type[Card], rules: Rules, icons: list[str]) -> None:
        self._notations = {heading(name): each for name, each in kind._notations.items()}
        self._icons = icons
        self._events = rules._interpreter.vocabulary.events if self._notations else []
        self._effects = [c for c, each in self._notations.items() if issubclass(each, Effect)]
        self._has_text = any(issubclass(each, Effect | Price) for each in self._notations.values())

    def labels(self, labels: Mapping[str, str]) -> dict[str, str]:
        return dict(labels) | ({TEXT: labels.get(TEXT, TEXT)} if self._has_text else {})

    def cells(self, typed: Mapping[str, str], labels: Mapping[str, str]) -> dict[str, str]:
        cells, prices, effects = dict(typed), [], []
        for column, kind in self._notations.items():
            if column in typed and not labels[column].startswith("_"):
                cell, cells[column] = kind("" if is_empty(typed[column]) else typed[column]), ""
                if isinstance(cell, Price) and str(cell):
                    prices.append(f"{_titled(labels[column])}: {self._price(cell)}")
                elif isinstance(cell, Effect) and cell.sentences:
                    effects.append(self._paragraph(cell, column, labels[column]))
        if self._has_text:
            is_own = any(not is_empty(cells.get(column, "")) for column in _OWN_TEXTS)
            cells[TEXT] = "\n".join(
                filter(None, [*prices, *([cells.get(TEXT, "")] if is_own else effects)])
            )
        return cells

    def _paragraph(self, effect: Effect, column: str, label: str) -> str:
        """Where a sheet has several columns of effects, the heading says when one happens."""
        text = text_of(effect.sentences, self._events, self._pictured)
        speaks_for_itself = all(isinstance(s, When) or is_lasting(s) for s in effect.sentences)
        if speaks_for_itself or len(self._effects) == 1 or column in _SAYS_NOTHING:
            return text
        return f"{_titled(label)} \N{EN DASH} {text}"

    def _price(self, price: Price) -> str:
        amounts = price.amounts.items()
        return ", ".join(f"{n} {self._icon(word) or word}" for word, n in amounts) or str(price)

    def _pictured(self, word: Word) -> str:
        return self._icon(word.text) or word.typed

    def _icon(self, word: str) -> str | None:
        names = (
            spelt_as(each, self._icons) for each in (POINTS if spelt_as(word, POINTS) else [word])
        )
        return next((f"{{{name}}}" for name in names if name), None)


def _titled(label: str) -> str:
    return label[:1].upper() + label[1:].replace("_", " ")


def texts_for(card: Card, folder: GameFolder) -> CardTexts:
    return _texts(type(card), folder.rules, folder.path, tuple(folder.look.tokens))  # type: ignore[arg-type]


@lru_cache(maxsize=64)
def _texts(kind: type[Card], rules: Rules, path: Path, tokens: tuple[str, ...]) -> CardTexts:
    files = [file.stem for file in (path / ICONS).glob("*.*")]
    return CardTexts(kind, rules, [name.lower() for name in (*tokens, *sorted(files))])
