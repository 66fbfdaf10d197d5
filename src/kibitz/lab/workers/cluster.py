"""Workers on a Dask cluster, behind the same executor interface as local ones."""

import logging
import os
import pickle
import secrets
import shutil
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import distributed

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.base.package import code_version, python_version
from kibitz.folder.catalogue import is_bundled
from kibitz.folder.game_files import files_of
from kibitz.folder.loading import load_game
from kibitz.lab.workers.folder_transfer import FolderArchive, carry_out

CONNECT_SECONDS = 4
LONGEST_WITHOUT_WORKERS = 20
MOST_CLOCK_ERROR = 1.0
PACKAGES = ("kibitz", "distributed")
_LOST = "The cluster lost its scheduler or all its workers"

dask: Any = distributed


class _Delivery(distributed.WorkerPlugin):
    """The scheduler gives this to every worker, also to one that joins later."""

    def __init__(self, parcels: Sequence[FolderArchive]) -> None:
        self.parcels = parcels

    def setup(self, worker: Any) -> None:
        self.place = Path(tempfile.mkdtemp("-kibitz", dir=worker.local_directory))
        self.places = {
            parcel.home: parcel.unpack(self.place / str(at))
            for at, parcel in enumerate(self.parcels)
        }

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(self.place, ignore_errors=True)


def _on_a_worker(delivery: str, errand: bytes) -> bytes:
    return carry_out(errand, dask.get_worker().plugins[delivery].places)


class Cluster(Executor):
    """Work that a dying worker held is done again by another."""

    def __init__(self, client: Any, delivery: str, count: int) -> None:
        self.client, self.delivery, self.count = client, delivery, count
        self._waiting: set[Future[Any]] = set()
        self._lost: Failure | None = None
        self._over = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if self._lost:
            raise self._lost
        errand, future = pickle.dumps(partial(work, *args, **kwargs)), Future[Any]()
        try:
            task = self.client.submit(
                _on_a_worker, self.delivery, errand, key=f"kibitz-{secrets.token_hex(8)}"
            )
        except Exception:
            if self.client.status == "running":
                raise
            raise _stopped(_LOST) from None
        self._waiting.add(future)
        future.add_done_callback(self._waiting.discard)
        self.client.loop.add_callback(self._settle, future, task)
        return future

    async def _settle(self, future: Future[Any], task: Any) -> None:
        """On the client's loop. A thread would wait for ever if the client closed meanwhile."""
        try:
            result, error = pickle.loads(await task)
        except CancelledError:  # Dask gives up every task once it has lost the scheduler.
            result, error = None, _stopped(_LOST)
        except BaseException as cause:
            result, error = None, _stopped(f"The cluster could not do the work ({cause!r:.300})")
        with suppress(InvalidStateError):  # It is no longer wanted.
            future.set_exception(error) if error else future.set_result(result)

    def _watch(self) -> None:
        """Dask would wait for ever for a worker to come back."""
        staffed_at = time.monotonic()
        while not self._over.wait(0.5):
            with suppress(Exception):
                if self.client.nthreads(callback_timeout=CONNECT_SECONDS):
                    staffed_at = time.monotonic()
            if time.monotonic() - staffed_at > LONGEST_WITHOUT_WORKERS:
                self._lost = _stopped(_LOST)
                for future in list(self._waiting):
                    with suppress(InvalidStateError):
                        future.set_exception(self._lost)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._over.set()
        for future in list(self._waiting):
            future.cancel()
        with suppress(Exception):  # The scheduler may be gone.
            self.client.sync(
                self.client._unregister_worker_plugin, self.delivery, callback_timeout=2
            )


def _stopped(cause: str) -> Failure:
    return Failure(f"{cause}, and the run was stopped. Nothing was written. Run it again.")


@contextmanager
def join_cluster(address: str, folders: Sequence[Path]) -> Iterator[Cluster]:
    parcels = [_pack(folder) for folder in dict.fromkeys(folders) if not is_bundled(folder)]
    with _connect(address) as client:
        count, delivery = _vet(client, address), f"kibitz-{secrets.token_hex(8)}"
        client.register_plugin(_Delivery(parcels), name=delivery)
        with Cluster(client, delivery, count) as cluster:
            yield cluster


def _pack(folder: Path) -> FolderArchive:
    files = files_of(folder)
    for sheet in load_game(str(folder)).sheets:
        if (name := Path(os.path.relpath(sheet, folder)).as_posix()) not in files:
            raise BadInput(
                f"The rules read {name}, but only the game's folder travels to the workers. "
                "Put that sheet, or a link to it, beside rules.py."
            )
    return FolderArchive(str(folder), folder.name, files)


def _connect(address: str) -> Any:
    # Some of Dask's loggers have levels of their own, and print tracebacks if the scheduler dies.
    for name in list(logging.root.manager.loggerDict):
        if name.partition(".")[0] == "distributed":
            logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):  # `_vet` says what matters.
            return dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, AssertionError):
        raise BadInput(
            f"No Dask scheduler answers at {address!r}. Start one with `dask scheduler`, and give "
            "the address that it prints, such as tcp://127.0.0.1:8786."
        ) from None


def _vet(client: Any, address: str) -> int:
    """Refuse a cluster that would give other results than this computer. Returns its workers."""
    if not (workers := client.nthreads()):
        raise BadInput(f"The scheduler has no workers. Start some: `dask worker {address}`.")
    fix = "Install the same kibitz[cluster] on every computer."
    for package in PACKAGES:
        try:
            found = client.run(version, package)
            found["The scheduler"] = client.run_on_scheduler(version, package)
        except PackageNotFoundError:
            raise BadInput(f"The scheduler or a worker has no {package}. {fix}") from None
        for name, theirs in found.items():
            if theirs != (ours := version(package)):
                raise BadInput(f"{name} has {package} {theirs}, and this is {ours}. {fix}")
    for name, code in client.run(code_version).items():
        if code != code_version():
            raise BadInput(f"{name} has another build of kibitz {version('kibitz')}. {fix}")
    for name, theirs in client.run(python_version).items():
        if theirs != python_version():
            raise BadInput(
                f"{name} has Python {theirs}, and this is {python_version()}. They may round "
                "differently, so use the same Python on every computer."
            )
    before, clocks, after = time.time(), client.run(time.time), time.time()
    for name, clock in clocks.items():
        if not before - MOST_CLOCK_ERROR < clock < after + MOST_CLOCK_ERROR:
            raise BadInput(
                f"The clock of {name} is {abs(clock - after):.0f} s off this computer's, "
                "so it would not keep to --time. Have both set their clocks from the network."
            )
    return len(workers)
