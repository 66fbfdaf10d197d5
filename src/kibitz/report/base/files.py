"""Writing a file whole or not at all."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TextIO

from kibitz.engine.base.errors import BadInput


def require_writable(path: Path) -> None:
    """Refuse at once, not after the games are played."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is a folder or a device. Name a file to write.")
        if not path.parent.is_dir():
            raise BadInput(
                f"There is no folder {path.parent} to write {path.name} in. Make it first."
            )
    except OSError as error:
        raise _cannot_write(path, error) from None
    if not os.access(path.parent, os.W_OK):
        raise BadInput(f"{path.parent} cannot be written to. Choose another place with --out.")


@dataclass
class Draft:
    """Once the block has ended, `path` is where the file went."""

    file: TextIO
    path: Path


@contextmanager
def saving(path: Path) -> Iterator[Draft]:
    """A result. Windows cannot replace a file that is open in Excel, so it then goes beside it."""
    with _drafting(path) as (file, finish):
        yield (draft := Draft(file, path))
        try:
            finish(path)
        except PermissionError:
            names = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
            draft.path = next(name for name in names if not name.exists())
            finish(draft.path)
            print(
                f"{path} is open in another program, or is read-only, so it is unchanged. "
                f"The new one is {draft.path}.",
                file=sys.stderr,
            )


def save(path: Path, content: str | bytes) -> Path:
    """Returns where it went."""
    with saving(path) as draft:
        draft.file.buffer.write(
            content.encode(errors="replace") if isinstance(content, str) else content
        )
    return draft.path


def write_whole(path: Path, text: str) -> None:
    """For a file that is of no use under another name."""
    with _drafting(path) as (file, finish):
        file.write(text)
        finish(path)


@contextmanager
def _drafting(path: Path) -> Iterator[tuple[TextIO, Callable[[Path], None]]]:
    """A hidden file, and a function that gives it its name. Without one, it is deleted."""
    target = path.resolve()
    draft = target.with_name(f".kibitz-{os.getpid()}-{target.name[-40:]}.part")

    def finish(name: Path) -> None:
        if not file.closed:
            file.flush()
            os.fsync(file.fileno())
            file.close()  # Windows does not rename an open file.
        draft.replace(name.resolve())

    try:
        target.parent.mkdir(exist_ok=True)
        with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            yield file, finish
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        if draft.parent.is_dir():
            draft.unlink(missing_ok=True)


def _cannot_write(path: Path, error: OSError) -> BadInput:
    return BadInput(f"{path} cannot be written: {error.strerror}. Any earlier file is unchanged.")
