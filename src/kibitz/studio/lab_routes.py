"""Routes for the host's lab page."""

import asyncio
import secrets
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.replay.records import parse_record
from kibitz.report.pages.sorting import SORTING_POLICY
from kibitz.studio import report_store
from kibitz.studio.feedback_routes import current_version
from kibitz.studio.lab_runs import LabRuns
from kibitz.studio.orders import LabRequest
from kibitz.table.base.auth import Forbidden, Missing, hashed
from kibitz.table.game_host.host import GameHost
from kibitz.table.lobby import replays
from kibitz.table.lobby.lobby import Lobby, new_table_id
from kibitz.table.storage import rows
from kibitz.table.transport.requests import Host, TheLobby, parsed
from kibitz.table.transport.texts import Message, Word

LONGEST_SECONDS = 3600
MOST_VARIED = 4
PAGES = "/lab/reports"
PAGE_POLICY = (
    f"default-src 'none'; style-src 'unsafe-inline'; {SORTING_POLICY}; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
SEEN_AT_THE_END = ("crash", "dead-end", "stall")

router = APIRouter()


async def _runs(request: Request, _: Host) -> LabRuns:
    runs: LabRuns = request.app.state.lab_runs
    return runs


Runs = Annotated[LabRuns, Depends(_runs)]


class NewRun(Message):
    game: Word
    kind: Literal["playtest", "balance", "compare"]
    players: int | None = None
    edition: Word | None = None
    seconds: Annotated[int, Field(ge=1, le=LONGEST_SECONDS)] = 30
    vary: Annotated[list[Word], Field(max_length=MOST_VARIED)] = []


@router.get("/api/lab/run")
async def latest_run(runs: Runs) -> Json:
    return {"run": runs.latest and asdict(runs.latest)}


@router.post("/api/lab/run")
async def start_run(request: Request, lobby: TheLobby, runs: Runs) -> Json:
    wanted = await parsed(request, NewRun)
    if bool(wanted.vary) != (wanted.kind == "compare"):
        raise BadInput("A comparison needs something to vary, and a playtest varies nothing.")
    try:
        box = await lobby.shelf.latest(wanted.game)
    except Failure as error:
        raise BadInput(str(error)) from None  # The host may see the line.
    await lobby.host.ask(GameHost.configure, box.folder, wanted.players, wanted.edition, {})
    order = LabRequest(wanted.kind, wanted.players, wanted.edition, wanted.seconds, wanted.vary)
    runs.start(box, lobby.shelf.sources[wanted.game], order)
    return await latest_run(runs)


@router.delete("/api/lab/run")
async def cancel_run(runs: Runs) -> Json:
    await runs.cancel()
    return await latest_run(runs)


def _pass(lobby: Lobby) -> tuple[str, str]:
    """A cookie, since a link carries no key. It opens reports and nothing else."""
    secret = hashed(f"reports {lobby.host_key}")
    return f"kibitz-{secret[:8]}", secret[8:]


@router.get("/api/lab/reports")
async def past_reports(response: Response, lobby: TheLobby, _: Host, game: str) -> Json:
    found, troubles = await asyncio.to_thread(report_store.of_game, lobby.settings.data, game)
    secure = lobby.settings.public_url is not None
    response.set_cookie(*_pass(lobby), path=PAGES, secure=secure, httponly=True, samesite="strict")
    return {
        "reports": [each.model_dump(exclude={"series", "reference"}) for each in found],
        "current": await current_version(lobby, game),
        "troubles": troubles,
    }


@router.get(PAGES + "/{report}")
async def report_page(request: Request, lobby: TheLobby, report: str) -> Response:
    name, secret = _pass(lobby)
    if not secrets.compare_digest(hashed(request.cookies.get(name, "")), hashed(secret)):
        raise Forbidden("Reports are for the host. Open this one from the lab page.")
    page = await _content(report_store.place_of(lobby.settings.data, report) / report_store.PAGE)
    return Response(page, 200, {"content-security-policy": PAGE_POLICY}, "text/html")


@router.delete("/api/lab/reports/{report}")
async def delete_report(lobby: TheLobby, _: Host, report: str) -> Json:
    try:
        await asyncio.to_thread(shutil.rmtree, report_store.place_of(lobby.settings.data, report))
    except OSError as error:
        raise BadInput(f"{error.filename} cannot be deleted: {error.strerror}.") from None
    return {}


@router.post("/api/lab/reports/{report}/witnesses/{number}")
async def open_witness(lobby: TheLobby, _: Host, report: str, number: int) -> Json:
    """It replays under the rules that the report played, whatever has become of them since."""
    place = report_store.place_of(lobby.settings.data, report)
    summary = report_store.read(place)
    if not 0 <= number < len(summary.findings):
        raise Missing("That report has no such finding.")
    finding = summary.findings[number]
    table = hashed(f"witness {lobby.host_key} {report} {number}")[: len(new_table_id())]
    row = await lobby.database.run(lambda db: rows.find_table(db, table))
    if row is None:
        file = place / report_store.RECORDS / f"{finding.record}.json"
        record = parse_record(await _content(file), str(file))
        box = await lobby.shelf.box(summary.copy_id, summary.game)
        back = f"/lab?{urlencode({'game': summary.game, 'report': report})}"
        witness = replays.Witness(table, finding.title, back)
        row = await lobby.row(await replays.shelve_record(lobby, box, record, str(file), witness))
    step = row.result["steps"] if row.result and finding.kind in SEEN_AT_THE_END else 0
    return {"table": row.id, "step": step}


async def _content(file: Path) -> bytes:
    try:
        return await asyncio.to_thread(file.read_bytes)
    except OSError as error:
        raise Missing(f"{file} cannot be read: {error.strerror}. Run the lab again.") from None
