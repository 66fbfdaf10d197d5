"""A game's own card.typ: what it may use, and what to say when it is broken."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.package import ROOT

# The drawing functions are local Typst packages, so the root can be the game's folder.
PACKAGES = ROOT / "art/typst"
LIBRARY = "@kibitz/art:1.0.0"
TEMPLATE = "card.typ"
SIGNATURE = "#let card(face, width, height) = ..."

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|//.*|/\*[\s\S]*?\*/')
_PACKAGE = re.compile(r'"@(preview\b|(?!kibitz/)[\w-]+/)')
_PLACE = re.compile(r"┌─ (.+):(\d+):\d+")


def vet(folder: Path) -> None:
    """Refuse what Typst's root does not: it downloads packages, and follows links anywhere.

    This catches slips. It is no sandbox: a folder's rules.py can do anything already.
    """
    for file in _files(folder):
        if file.is_symlink() and not file.resolve().is_relative_to(folder):
            raise BadInput(
                f"{file} links to outside the game's folder, where {TEMPLATE} may not read. "
                "Put a copy there instead."
            )
        if file.suffix == ".typ" and file.is_file():
            _refuse_packages(file)


def template_files(folder: Path) -> list[Path]:
    """The template, and each file that it or a file that it imports names in quotes."""
    files = [folder / TEMPLATE] if (folder / TEMPLATE).is_file() else []
    for file in files:
        source = file.read_text("utf-8", "replace") if file.suffix == ".typ" else ""
        for name in re.findall(r'"([^"\\\n\0]{1,200})"', source):
            named = (folder / name[1:] if name[0] == "/" else file.parent / name).resolve()
            if named not in files and named.is_relative_to(folder) and os.path.isfile(named):  # noqa: PTH113
                files.append(named)
    return files


def explain(folder: Path, message: str, diagnostic: str) -> BadInput:
    """Typst's complaint, at the innermost line that the designer wrote."""
    if "outside" in message or "escape" in message:
        message += ". A template can read only files in the game's folder"
    for name, line in _PLACE.findall(diagnostic):
        for file in (Path(name).resolve(), folder / name):
            if file.is_relative_to(folder) and file.is_file():
                return BadInput(f"{file}, line {line}: {message}.")
    return BadInput(f"{folder / TEMPLATE}, line 1: {message}. It must define `{SIGNATURE}`.")


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files:  # A virtual environment is large, and full of links.
            folders.clear()
            continue
        yield from (Path(parent, name) for name in (*folders, *files))
        folders[:] = [name for name in folders if name != ".git"]


def _refuse_packages(file: Path) -> None:
    source = file.read_text(encoding="utf-8", errors="replace")
    for found in _STRING_OR_COMMENT.finditer(source):
        if _PACKAGE.match(found[0]):
            line = source.count("\n", 0, found.start()) + 1
            raise BadInput(
                f"{file}, line {line}: {found[0]} is a Typst package, and Kibitz downloads none. "
                "Copy its files into the game's folder and import them by path."
            )
