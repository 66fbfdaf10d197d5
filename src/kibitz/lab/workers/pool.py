"""Worker processes that never outlive a run."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.base.processes import THIS_PROCESS, Workers, start_pool, stop_pool
from kibitz.engine.base.shell import install_command

MOST_JOBS = 60


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def start_workers(
    jobs: int | None, cluster: str | None = None, folders: Sequence[Path] = ()
) -> Iterator[Workers]:
    """`jobs` workers, by default one a core. A single job runs in this process.

    Or those of the Dask scheduler at `cluster`, who are sent the game `folders`.
    """
    if cluster is not None:
        if jobs is not None:
            raise BadInput("--cluster uses all of the scheduler's workers. Leave out --jobs.")
        if find_spec("distributed") is None:
            raise BadInput(f"--cluster needs Dask. Run: {install_command('distributed')}")
        from kibitz.lab.workers.cluster import join_cluster

        with join_cluster(cluster, folders) as joined:
            yield Workers(joined, joined.count)
        return
    count = min(available_cores(), MOST_JOBS) if jobs is None else jobs
    if not 1 <= count <= MOST_JOBS:
        raise BadInput(f"--jobs must be from 1 to {MOST_JOBS}, not {count}.")
    if count == 1:
        yield THIS_PROCESS
        return
    pool = start_pool(count)
    try:
        yield Workers(pool, count)
    except BrokenProcessPool:
        raise Failure(
            "A worker process died, perhaps for lack of memory, and the run was stopped. "
            "Nothing was written. Run it again, if need be with fewer --jobs."
        ) from None
    finally:
        stop_pool(pool)
