"""The lab page's runs, one at a time."""

import asyncio
import logging
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal
from urllib.parse import urlencode

from kibitz.engine.base.errors import BadInput
from kibitz.folder.catalogue import reference_to
from kibitz.studio import report_store
from kibitz.studio.orders import Job, LabRequest
from kibitz.table.base.settings import Settings
from kibitz.table.base.subprocesses import OUR_FAULT, run_errand
from kibitz.table.rooms.shelf import Box
from kibitz.table.storage.database import NotSaved


@dataclass
class Run:
    """Its `id` becomes its report's."""

    id: str
    game: str
    title: str
    kind: str
    fingerprint: str
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    doing: str = "starting"
    share: float = 0.0
    error: str | None = None

    def tell(self, doing: str, share: float) -> None:
        self.doing, self.share = doing, max(share, self.share)


class LabRuns:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._task: asyncio.Task[None] | None = None
        self.latest: Run | None = None

    def start(self, box: Box, source: Path, order: LabRequest) -> None:
        """The kept copy is played, so the designer can go on editing `source`."""
        if self.latest and self.latest.state == "running":
            raise BadInput(f"The lab is busy with {self.latest.title}. Wait, or cancel that run.")
        self.latest = Run(
            report_store.new_id(), box.lid.id, box.lid.name, order.kind, box.lid.fingerprint
        )
        self._task = asyncio.create_task(self._run(self.latest, box, source, order))
        self._task.add_done_callback(partial(self._end, self.latest))

    async def cancel(self) -> None:
        """Returns once the process is gone."""
        if self._task:
            if not self._task.cancelling():
                self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self, run: Run, box: Box, source: Path, order: LabRequest) -> None:
        try:
            await self._report(run, box, source, order)
        except BadInput as error:
            said = str(error).replace(str(box.path), str(source))
            run.error = said.replace("--time, or a larger --plan", "time").replace("--time", "time")
        except OSError as error:
            run.error = str(NotSaved(error.strerror))
        except Exception:
            logging.getLogger("kibitz").exception("A report could not be kept.")
            run.error = OUR_FAULT

    def _end(self, run: Run, task: asyncio.Task[None]) -> None:
        report_store.drop_drafts(self._settings.data)
        run.state = "cancelled" if task.cancelled() else "done" if run.error is None else "failed"

    async def _report(self, run: Run, box: Box, source: Path, order: LabRequest) -> None:
        from kibitz.studio.jobs import run_job

        data, reference = self._settings.data, reference_to(source)
        draft = report_store.start_draft(data, run.id)
        past, _ = await asyncio.to_thread(report_store.of_game, data, run.game)
        job = Job(
            order=order,
            folder=box.path,
            source=source,
            data=data,
            out=draft / report_store.PAGE,
            earlier=[each.model_dump() for each in past if each.reference == reference],
            lab_link=f"/lab?{urlencode({'game': run.game, 'report': run.id})}",
        )
        found = await run_errand(partial(run_job, job), run.tell)
        summary = report_store.Summary(
            id=run.id,
            kind=order.kind,
            game=run.game,
            reference=reference,
            copy_id=box.copy,
            at=time.time(),
            **found,
        )
        await asyncio.to_thread(report_store.keep, data, draft, summary)
