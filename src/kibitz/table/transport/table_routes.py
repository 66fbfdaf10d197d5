"""Routes for tables: opening and listing them, invitations, replays and the feedback form."""

import io
import secrets
from pathlib import PureWindowsPath
from typing import Annotated

import segno
from fastapi import APIRouter, Request, Response
from pydantic import Field

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.engine.replay.records import MOST_BYTES, parse_record
from kibitz.engine.rules.setups import MOST_PLAYERS
from kibitz.folder.catalogue import reference_to
from kibitz.table.base import limits
from kibitz.table.base.auth import Forbidden, Missing, hashed, is_token
from kibitz.table.lobby import feedback, replays
from kibitz.table.rooms import seats
from kibitz.table.rooms.showing import row_data
from kibitz.table.rooms.sitters import sitters_among
from kibitz.table.storage import rows, schema
from kibitz.table.storage.database import NotSaved
from kibitz.table.storage.deleting import count_feedback
from kibitz.table.storage.rows import FINISHED, IS_UNFINISHED, Seat
from kibitz.table.transport import box_access
from kibitz.table.transport.game_routes import UNLOADABLE
from kibitz.table.transport.requests import (
    Asker,
    Host,
    LobbyGuest,
    TheLobby,
    body_of,
    link_to,
    parsed,
)
from kibitz.table.transport.texts import Essay, Message, Name, Word

FINISHED_LISTED = 100

router = APIRouter(prefix="/api")


class NewSeat(Message):
    """A person at this browser, a bot, or with neither a seat for a friend."""

    here: bool = False
    name: Name = ""
    bot: Word | None = None


class NewTable(Message):
    game: Word
    edition: Word | None = None
    options: dict[Word, bool | int | float | Word] = Field(default_factory=dict)
    seats: Annotated[list[NewSeat], Field(max_length=MOST_PLAYERS)]


class Form(Message):
    seat: int
    sitter: int | None = None
    answers: list[Essay]


@router.post("/tokens")
async def new_token() -> Json:
    return {"token": secrets.token_urlsafe(24)}


@router.post("/session")
async def session(request: Request, response: Response, lobby: TheLobby, visitor: Asker) -> Json:
    if lobby.settings.public_url:
        box_access.set_cookie(response, lobby, visitor, request.headers["kibitz-token"])
    return {"invited": lobby.restricts(visitor)}


@router.post("/tables")
async def open_table(request: Request, lobby: TheLobby, visitor: LobbyGuest) -> Json:
    wanted = await parsed(request, NewTable)
    try:
        box = await lobby.shelf.latest(wanted.game)
    except BadInput as error:
        if visitor.is_host or isinstance(error, Missing | NotSaved):
            raise
        raise BadInput(UNLOADABLE) from None  # The cause would name the host's folders.
    sitting = [
        Seat(seat.name, visitor.holder)
        if seat.here
        else Seat(bot=seat.bot and seats.checked_bot(seat.bot, box))
        for seat in wanted.seats
    ]
    reference = reference_to(lobby.shelf.sources[wanted.game])
    row = await lobby.draft(box, reference, visitor.holder, sitting, wanted.edition, wanted.options)
    await lobby.open(row, visitor.is_host)
    return {"id": row.id}


@router.get("/tables")
async def my_tables(lobby: TheLobby, visitor: Asker) -> Json:
    """The host sees every table. Others see those that they opened or sit at.

    Games of their own to `resume` come first, then other unfinished ones, each by its latest move.
    """
    mine = [] if visitor.is_host else [rows.held_by(visitor.holder)]
    is_a_witness = schema.tables.c.result[("witness", "back")].as_string().is_not(None)
    is_over = (schema.tables.c.status == FINISHED) & ~is_a_witness
    found = await lobby.database.run(
        lambda db: (
            rows.list_tables(db, IS_UNFINISHED, *mine)
            + rows.list_tables(db, is_over, *mine, limit=FINISHED_LISTED)
        )
    )
    played = await lobby.database.run(lambda db: rows.last_played(db, found))
    said = await lobby.database.run(lambda db: count_feedback(db, list(played)))
    tables = [
        row_data(row)
        | {
            "played_at": played[row.id],
            "runs": visitor.is_host or row.owner in visitor.holders,
            "feedback": visitor.is_host and row.id in said,
            "resume": row.is_solo_game_of(visitor.holders),
        }
        for row in found
    ]
    tables.sort(key=lambda t: (not t["resume"], t["status"] == FINISHED, -t["played_at"]))
    return {"tables": tables}


@router.delete("/tables/{table}")
async def delete_table(
    lobby: TheLobby, visitor: Asker, table: str, with_feedback: bool = False
) -> Json:
    row = await lobby.row(table, even_deleted=with_feedback)
    if with_feedback and not visitor.is_host:
        raise Forbidden("Only the host can delete feedback.")
    if not (visitor.is_host or (row.owner in visitor.holders and row.status != FINISHED)):
        raise Forbidden("Only the host can delete this table.")
    await lobby.delete(table, with_feedback)
    return {}


def _invitation(request: Request, table: str) -> str:
    return link_to(request, f"/tables/{table}")


@router.get("/tables/{table}/invitation")
async def invitation(request: Request, lobby: TheLobby, table: str) -> Json:
    return {
        "link": _invitation(request, (await lobby.row(table)).id),
        "shared": lobby.settings.is_shared,
    }


@router.get("/tables/{table}/invitation.svg")
async def qr_code(request: Request, lobby: TheLobby, table: str) -> Response:
    code = segno.make(_invitation(request, (await lobby.row(table)).id), micro=False)
    code.save(drawn := io.BytesIO(), kind="svg", scale=6, light="#fff")
    return Response(drawn.getvalue(), media_type="image/svg+xml")


@router.get("/tables/{table}/summary")
async def summary(lobby: TheLobby, visitor: Asker, table: str) -> Json:
    """A finished game, without running its rules. Players see their own flags and answers."""
    row = await lobby.row(table)
    if row.status != FINISHED:
        raise Forbidden("This game is not over yet.")
    story, moments, forms = await lobby.database.run(
        lambda db: (
            rows.long_column(db, table, "story"),
            rows.rows_of(db, schema.moments, table),
            rows.rows_of(db, schema.feedback, table),
        )
    )
    sitters = sitters_among(row.seats, visitor.holders)
    mine = [(each.seat, each.sitter) for each in sitters]
    sent = {(form["seat"], form["sitter"]): [text for _, text in form["answers"]] for form in forms}
    return {
        "table": row_data(row),
        "seats": [at for at, seat in enumerate(row.seats) if seat.holder in visitor.holders],
        "story": story,
        "moments": [m for m in moments if visitor.is_host or (m["seat"], m["sitter"]) in mine],
        "questions": list(await feedback.questions_at(lobby, row)),
        "answers": {seat: sent[seat, sitter] for seat, sitter in mine if (seat, sitter) in sent},
        "forms": [s._asdict() | {"answers": sent.get((s.seat, s.sitter))} for s in sitters],
    }


@router.post("/tables/{table}/feedback")
async def give_feedback(request: Request, lobby: TheLobby, visitor: Asker, table: str) -> Json:
    form = await parsed(request, Form, 4 * limits.MESSAGE_BYTES)
    await feedback.save(
        lobby, await lobby.row(table), visitor, form.seat, form.sitter, form.answers
    )
    return {}


@router.get("/tables/{table}/frame")
async def frame(
    request: Request,
    lobby: TheLobby,
    table: str,
    step: int,
    seat: int | None = None,
    everything: bool = False,
) -> Json:
    shown = await replays.frame(lobby, row := await lobby.row(table), step, seat, everything)
    if lobby.settings.public_url and is_token(token := request.headers.get("kibitz-token", "")):
        lobby.grants.add(hashed(token), row.copy, [shown["scene"], shown["view"]])
    return shown


@router.get("/tables/{table}/record.json")
async def record(lobby: TheLobby, table: str) -> Response:
    text = await replays.record_text(lobby, await lobby.row(table))
    return Response(text, media_type="application/json")


@router.post("/records")
async def open_record(request: Request, lobby: TheLobby, _: Host) -> Json:
    """The game is looked for on the shelf by its name. A path in the record is never followed."""
    saved = parse_record(await body_of(request, MOST_BYTES), "That file")
    if (game := PureWindowsPath(saved.game).name) not in lobby.shelf.sources:
        raise BadInput(
            f"That is a record of {game[:60]!r}, which is not in this lobby. "
            "Open it with `kibitz play RECORD`, or name its folder: `kibitz serve FOLDER`."
        )
    box = await lobby.shelf.latest(game)
    return {"id": await replays.shelve_record(lobby, box, saved, "That file")}
