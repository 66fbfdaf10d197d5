"""A game's rulebook.md, with its numbers filled in from the game as it is set up."""

import re
import traceback
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, UndefinedError
from jinja2.sandbox import SandboxedEnvironment
from markdown_it import MarkdownIt

from kibitz.engine.base.errors import BadInput, Failure, unknown
from kibitz.engine.components.cards import Card, columns_of, printing_of
from kibitz.engine.rules.setups import Setup, configure, editions_of, options_of, player_range
from kibitz.folder.catalogue import RULEBOOK
from kibitz.folder.contents import Contents, contents_of
from kibitz.folder.loading import GameFolder, tell
from kibitz.sheets.formats.decoding import decode, telling_words
from kibitz.sheets.headings import heading

MOST_BYTES = 500_000
CARDS = "cards"

_UNSEEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class _Markdown(str):
    """A value that is Markdown already. All others stay text."""


class _Whole(int):
    """A cell's number. It is worked with as a number, and printed as it was typed."""

    typed: str


class _Decimal(float):
    typed: str


_AS_TYPED = {int: _Whole, float: _Decimal}


def markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def written_rulebook(folder: GameFolder) -> str | None:
    """The file's text, not yet filled in."""
    file = folder.path / RULEBOOK
    if not file.is_file():
        return None
    try:
        if file.stat().st_size > MOST_BYTES:
            raise BadInput(
                f"{file} is over {MOST_BYTES // 1000} KB. Keep images in their own files."
            )
        content = file.read_bytes()
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}.") from None
    fix = "Save it as plain text, in UTF-8."
    text, guess = decode(content, file, fix)
    if text.startswith("{\\rtf"):
        raise BadInput(f"{file} is not plain text. {fix}")
    text = _UNSEEN.sub("", re.sub(r"\r\n?", "\n", text))
    if guess and (found := telling_words(text.split("\n"), guess)):
        at, said = found
        tell(folder.id, [f"{RULEBOOK}, line {at + 1}: {said} To be sure, save it as UTF-8."])
    return text


def rulebook_of(folder: GameFolder, setup: Setup, contents: Contents | None = None) -> str:
    """Markdown. A game with no rulebook has its summary."""
    text = written_rulebook(folder)
    if text is None:
        return _plain(folder.summary)
    return fill(text, folder, setup, cache(lambda: contents or contents_of(folder, setup)))


def fill(text: str, folder: GameFolder, setup: Setup, contents: Callable[[], Contents]) -> str:
    names = _names(folder.under(setup), setup, contents)
    try:
        return _environment().from_string(_straightened(text)).render(names)
    except Failure:
        raise
    except TemplateSyntaxError as error:
        line, why = error.lineno, f"{str(error.message).rstrip('.')}. Check its braces."
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.lineno or 1 for f in reversed(frames) if f.filename == "<template>"), 1)
        why = _explained(error, names)
    raise BadInput(f"{folder.path / RULEBOOK}, line {line}: {why}")


@cache
def _environment() -> SandboxedEnvironment:
    return SandboxedEnvironment(
        undefined=StrictUndefined,
        finalize=_plain,
        keep_trailing_newline=True,
        comment_start_string="<!--",
        comment_end_string="-->",
    )


def _straightened(text: str) -> str:
    """An editor's curly quotes are straight inside braces, and a tag alone takes up no line."""
    text = re.sub(r"\{\{.*?\}\}|\{%.*?%\}", lambda tag: re.sub("[\u201c\u201d]", '"', tag[0]), text)
    # The line's end moves inside the tag, so that lines keep their numbers.
    return re.sub(r"(?m)^[ \t]*(\{%(?:(?!%\}|raw).)*[^-\n])%\}[ \t]*\n", "\\1\n%}", text)


def _explained(error: Exception, names: Mapping[str, Any]) -> str:
    name = re.fullmatch(r"'(.*)' is undefined", str(error))
    if isinstance(error, UndefinedError) and name:
        return str(unknown("name", name[1], names))
    return f"{str(error).rstrip('.')}."


def _plain(value: object) -> str:
    if isinstance(value, _Markdown):
        return value
    if callable(value) and not isinstance(value, StrictUndefined):
        raise BadInput("This needs brackets, as in count()")
    if isinstance(value, _Whole | _Decimal):
        value = value.typed
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value:.10g}"
    return re.sub(r"[\\`*_\[\]<>|#&~]", r"\\\g<0>", " ".join(str(value).split()))


def _names(folder: GameFolder, setup: Setup, contents: Callable[[], Contents]) -> dict[str, Any]:
    def each(**columns: object) -> list[dict[str, Any]]:
        cards = [{**_columns(card, folder), "copies": copies} for card, copies in contents().cards]
        for column in columns:
            if cards and not any(column in card for card in cards):
                raise unknown("column", column, cards[0])
        return [card for card in cards if all(card.get(c) == v for c, v in columns.items())]

    def count(name: object = CARDS, **columns: object) -> int:
        if columns:
            return sum(card["copies"] for card in each(**columns))
        counts = _counts(folder, contents())
        if (wanted := str(name).replace("_", " ").casefold()) not in counts:
            nearest = get_close_matches(wanted, counts, n=1)
            hint = f"Did you mean {nearest[0]!r}?" if nearest else "Name a card, deck or supply."
            raise BadInput(f"This game has no {name!r} to count. {hint}")
        return counts[wanted]

    low, high = player_range(setup.rules)
    editions = editions_of(setup.rules)
    return {
        "players": setup.players,
        "player_range": f"{low}\u2013{high}" if low < high else low,
        "edition": setup.edition,
        "editions": {name: configure(setup.rules, edition=name).options for name in editions},
        "options_table": _options_table(setup),
        "count": count,
        "each": each,
        "plural": _plural,
        **setup.options,
    }


def _columns(card: Card, folder: GameFolder) -> dict[str, Any]:
    entry = folder.entries.get(printing_of(card))
    shown = entry.row.shown if entry else {}
    columns: dict[str, Any] = dict(shown)
    for name, value in columns_of(card).items():
        if (typed := shown.get(heading(name))) and type(value) in _AS_TYPED:
            value = _AS_TYPED[type(value)](value)
            value.typed = typed
        columns[name] = value
    return columns


def _counts(folder: GameFolder, contents: Contents) -> dict[str, int]:
    """A card on the sheet that this edition leaves out counts 0."""
    counts = {entry.card.name: 0 for entry in folder.entries.values()}
    for card, copies in contents.cards:
        counts[card.name] = counts.get(card.name, 0) + copies
    counts |= {name: sum(n for _, n in cards) for name, cards in contents.decks.items()}
    counts |= {CARDS: sum(n for _, n in contents.cards), **contents.supplies}
    counts |= {part.name: part.count for part in contents.parts or ()}
    return {str(name).replace("_", " ").casefold(): count for name, count in counts.items()}


def _plural(number: float, one: str, many: str = "") -> str:
    return f"{number:g} {one if number == 1 else many or one + 's'}"


def _options_table(setup: Setup) -> _Markdown:
    rows = [
        f"| `{name}` | {_plain(setup.options[name])} | {_plain(option.about)} |"
        for name, option in options_of(setup.rules).items()
    ]
    table = "\n".join(["| option | value | meaning |", "| --- | --- | --- |", *rows])
    return _Markdown(table if rows else "This game has no options.")
