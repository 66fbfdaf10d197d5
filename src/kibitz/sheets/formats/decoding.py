"""A text file's bytes as text."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput

WESTERN = "windows-1252"  # What Excel and Notepad write in the Americas and western Europe.

_BEYOND_ASCII = re.compile(r"\S{0,15}?[^\x00-\x7f]\S{0,15}")


class Decoded(NamedTuple):
    """`guess` names the encoding if the bytes leave room for doubt."""

    text: str
    guess: str = ""


def decode(content: bytes, path: Path, fix: str, encoding: str | None = None) -> Decoded:
    """`fix` tells how to save the file again, should it not be text."""
    used = encoding or _detected(content)
    try:
        text = content.decode(used)
    except LookupError:
        raise BadInput(
            f"{path}: there is no encoding {used!r}. Name one such as 'utf-8' or {WESTERN!r}."
        ) from None
    except UnicodeError as error:
        line = content[: getattr(error, "start", 0)].count(b"\n") + 1
        why = f"is not {used}" if encoding else "is damaged, or is not a text file"
        raise BadInput(f"{path}, line {line}: this {why}. {fix}") from None
    if "\0" in text:
        raise BadInput(f"{path} is not a text file. {fix}")
    is_certain = encoding or used.startswith(("ascii", "utf-8", "utf-16", "utf-32"))
    return Decoded(text.lstrip("\ufeff"), "" if is_certain else used)


def _detected(content: bytes) -> str:
    from chardet import EncodingEra, detect

    found = detect(content, max_bytes=len(content) + 1, encoding_era=EncodingEra.MODERN_WEB)
    return (found["encoding"] or "utf-8").lower()


def as_western(text: str, guess: str) -> str:
    """How the same bytes read in the commonest code page, to set beside a guess."""
    return text.encode(guess, "replace").decode(WESTERN, "replace")


def telling_words(texts: Sequence[str], guess: str) -> tuple[int, str] | None:
    """Which text best shows whether a guess is right, and a sentence that quotes it."""
    words = [(at, word) for at, text in enumerate(texts) for word in _BEYOND_ASCII.findall(text)]
    if not words:
        return None
    at, word = next((pair for pair in words if as_western(pair[1], guess) != pair[1]), words[0])
    said = f"the encoding is guessed to be {guess}, which gives {word!r}."
    if (western := as_western(word, guess)) != word:
        said += f" In {WESTERN} that would be {western!r}."
    return at, said
