"""Game folders on their way to a worker that cannot see them, and the work that names them."""

import io
import pickle
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from kibitz.engine.base.errors import BadInput, Failure

_one_at_a_time = threading.Lock()  # The watchdog can follow only one game in a process.


class FolderArchive(NamedTuple):
    """`home` is where the sender keeps the folder, and `name` is that folder's own name."""

    home: str
    name: str
    files: Mapping[str, bytes]

    def unpack(self, place: Path) -> str:
        for name, content in self.files.items():
            (file := place / self.name / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        return str((place / self.name).resolve())


def moved(message: bytes, places: Mapping[str, str]) -> Any:
    """A pickled value, with each of the folders in `places` renamed wherever text names it."""
    value = pickle.loads(message)
    if not any(old.encode(errors="surrogatepass") in message for old in places):
        return value

    class Marker(pickle.Pickler):
        def persistent_id(self, part: Any) -> bytes | None:
            if type(part) is not str:
                return None
            old = max((old for old in places if old in part), key=len, default=None)
            return None if old is None else _renamed(part, old, places[old]).encode()

    class Reader(pickle.Unpickler):
        def persistent_load(self, text: bytes) -> str:
            return text.decode()

    Marker(marked := io.BytesIO()).dump(value)
    return Reader(io.BytesIO(marked.getvalue())).load()


def _renamed(text: str, old: str, new: str) -> str:
    """The two computers may not write paths alike."""
    was, now = ("\\" if "\\" in path else "/" for path in (old, new))
    return text.replace(old + was, old + now).replace(old, new)


def carry_out(errand: bytes, places: Mapping[str, str]) -> bytes:
    """Do pickled work on this worker's copies, and answer in terms of the sender's folders."""
    work: Callable[[], Any] = moved(errand, places)
    result: tuple[Any, Exception | None]
    with _one_at_a_time:
        try:
            result = work(), None
        except (BadInput, Failure) as error:
            result = None, error
    return pickle.dumps(moved(pickle.dumps(result), {new: old for old, new in places.items()}))
