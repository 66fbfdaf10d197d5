"""Copies of game folders, each under a hash of its files, so that no edit breaks a table."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from kibitz.engine.base.errors import BadInput
from kibitz.folder.game_files import files_of
from kibitz.table.storage.database import NotSaved
from kibitz.table.storage.home import write_durably

COPY, _FILE = "[0-9a-f]{20}", "[0-9a-f]{64}"
_UNNEEDED = ".unneeded"


def place_of_copy(data: Path, copy: str, game: str) -> Path:
    return data / "games" / copy / game


def keep_copy(data: Path, folder: Path) -> str:
    try:
        files = files_of(folder, data)
    except OSError as error:
        raise BadInput(f"{error.filename} cannot be read: {error.strerror}.") from None
    contents = [(name, hashlib.sha256(content).hexdigest()) for name, content in files.items()]
    copy = hashlib.sha256(ascii([folder.name, contents]).encode()).hexdigest()[:20]
    target = place_of_copy(data, copy, folder.name)
    if not target.is_dir():
        try:
            _write(files, dict(contents), target)
        except OSError as error:
            if not target.is_dir():
                raise NotSaved(error.strerror) from None
    with suppress(OSError):
        (target.parent / _UNNEEDED).unlink(missing_ok=True)
    return copy


def _write(files: dict[str, bytes], hashes: dict[str, str], target: Path) -> None:
    """Each save makes a copy, so what they share is linked, on a disk that allows it."""
    (shared := target.parent.with_name("files")).mkdir(parents=True, exist_ok=True)
    target.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".part", dir=target.parent))
    try:
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                os.link(shared / hashes[name], draft / name)
            except OSError:
                write_durably(draft / name, content)
                with suppress(OSError):
                    os.link(draft / name, shared / hashes[name])
        draft.rename(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def mark_unneeded(data: Path, needed: Collection[str]) -> None:
    """A mark keeps its first date until its copy is needed, or `keep_copy` is asked for it."""
    for place in _named(data / "games", COPY):
        if place.name in needed:
            (place / _UNNEEDED).unlink(missing_ok=True)
        elif not (place / _UNNEEDED).exists():
            (place / _UNNEEDED).touch()


def unneeded_since(data: Path, time: float) -> set[str]:
    marks = (place / _UNNEEDED for place in _named(data / "games", COPY))
    return {mark.parent.name for mark in marks if mark.exists() and mark.stat().st_mtime < time}


def drop_copies(data: Path, copies: Iterable[str]) -> None:
    """Each is moved away first, so that a half-deleted one is never taken for whole."""
    games = data / "games"
    for copy in copies:
        (games / copy).rename(games / f".{copy}")
    for place in _named(games, rf"\.{COPY}"):
        shutil.rmtree(place)
    for file in _named(games / "files", _FILE):
        if file.stat().st_nlink == 1:
            file.unlink()


def _named(folder: Path, pattern: str) -> list[Path]:
    """The data folder may be one that also holds a designer's own `games`."""
    return [place for place in folder.glob("*") if re.fullmatch(pattern, place.name)]
