"""The data folder: where it is, the host's key, and which server is using it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kibitz.engine.base.errors import BadInput
from kibitz.table.base.auth import is_token

FILE = "tables.sqlite"
KEY_FILE, LOCK_FILE, ADDRESS_FILE = "host-key", "server.lock", "server-address"


def data_folder(chosen: Path | None = None) -> Path:
    from platformdirs import user_data_path

    return Path(chosen or os.environ.get("KIBITZ_DATA") or user_data_path("kibitz")).resolve()


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Makes the folder if need be."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise BadInput(
            f"{folder} cannot hold the tables: {error.strerror}. Choose another folder with --data."
        ) from None


def host_key(folder: Path) -> str:
    file = folder / KEY_FILE
    with writing_in(folder):
        key = file.read_text(encoding="ascii", errors="replace").strip() if file.exists() else ""
        if not is_token(key):
            file.touch(mode=0o600)
            write_durably(file, (key := secrets.token_urlsafe(24)).encode())
    return key


def write_durably(file: Path, content: bytes) -> None:
    with file.open("wb") as opened:
        opened.write(content)
        opened.flush()
        os.fsync(opened.fileno())


@contextmanager
def drafting(file: Path) -> Iterator[Path]:
    """A place to build a database, which takes the name of `file` only once it is whole."""
    draft = file.with_name(".draft.sqlite")

    def clear() -> None:
        for litter in file.parent.glob(f"{draft.name}*"):
            litter.unlink()

    clear()
    try:
        yield draft
        draft.rename(file)
    finally:
        clear()
