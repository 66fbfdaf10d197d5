"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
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


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` only if the block ends well."""
    target = path.resolve()
    draft = target.with_name(f".kibitz-{os.getpid()}-{target.name[-40:]}.part")
    try:
        target.parent.mkdir(exist_ok=True)
        with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        if draft.parent.is_dir():
            draft.unlink(missing_ok=True)


def write_whole(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text)


def _cannot_write(path: Path, error: OSError) -> BadInput:
    return BadInput(f"{path} cannot be written: {error.strerror}. Any earlier file is unchanged.")
