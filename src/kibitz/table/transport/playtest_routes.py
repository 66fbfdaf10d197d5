"""Routes for blind playtests: the host's list of them, and what a visitor's link leads to."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.table.base import limits
from kibitz.table.lobby.playtests import open_playtest, require, seat_visitor
from kibitz.table.storage import playtests
from kibitz.table.transport.guards import client_of
from kibitz.table.transport.requests import Asker, Host, TheLobby, link_to, parsed
from kibitz.table.transport.table_routes import NewTable
from kibitz.table.transport.texts import Message, Name

router = APIRouter(prefix="/api/playtests")


class NewPlaytest(NewTable):
    """The one seat with no bot is the visitor's."""

    cap: Annotated[int, Field(ge=1, le=limits.OPEN_TABLES)]


class Arrival(Message):
    name: Name = ""


@router.post("")
async def new_playtest(request: Request, lobby: TheLobby, _: Host) -> Json:
    wanted = await parsed(request, NewPlaytest)
    bots = [None if seat.here else seat.bot for seat in wanted.seats]
    made = await open_playtest(lobby, wanted.game, wanted.edition, wanted.options, bots, wanted.cap)
    return {"id": made.id, "link": link_to(request, f"/playtests/{made.id}")}


@router.get("")
async def all_playtests(request: Request, lobby: TheLobby, _: Host) -> Json:
    found = await lobby.database.run(
        lambda db: [(each, playtests.turnout(db, each.id)) for each in playtests.list_all(db)]
    )
    listed = [
        playtest._asdict()
        | turnout._asdict()
        | {"link": link_to(request, f"/playtests/{playtest.id}")}
        for playtest, turnout in found
    ]
    return {"playtests": listed, "shared": lobby.settings.is_shared}


@router.delete("/{playtest}")
async def close_playtest(lobby: TheLobby, _: Host, playtest: str) -> Json:
    await lobby.database.run(lambda db: playtests.drop(db, require(db, playtest).id))
    return {}


@router.get("/{playtest}")
async def welcome(lobby: TheLobby, visitor: Asker, playtest: str) -> Json:
    found, turnout, table = await lobby.database.run(
        lambda db: (
            require(db, playtest),
            playtests.turnout(db, playtest),
            playtests.table_of(db, playtest, visitor.holder),
        )
    )
    about = {"title": found.title, "table": table, "game": None}
    if table is None and turnout.visitors >= found.cap:
        return about
    box = await lobby.shelf.box(found.copy, found.game)
    lid = {name: box.lid.listing[name] for name in ("summary", "facts", "icon")}
    setup = {"players": len(found.bots), "edition": found.edition, "options": found.options}
    lobby.grants.add(visitor.holder, box.copy, lid["icon"])
    return about | {"game": lid | setup | {"box": box.data}}


@router.post("/{playtest}/tables")
async def sit_down(request: Request, lobby: TheLobby, visitor: Asker, playtest: str) -> Json:
    """A browser gets one table, however often it asks."""
    name, holder = (await parsed(request, Arrival)).name, visitor.holder
    if theirs := await lobby.database.run(lambda db: playtests.table_of(db, playtest, holder)):
        return {"id": theirs}
    arrivals: Counter[tuple[str, str]] = request.app.state.arrivals
    source = playtest, client_of(request.scope)
    if lobby.restricts(visitor) and arrivals[source] >= limits.VISITORS_AN_ADDRESS:
        raise BadInput(
            f"{limits.VISITORS_AN_ADDRESS} people have joined this playtest from your network, "
            "which is the most. Ask the host for another link."
        )
    arrivals[source] += 1
    try:
        return {"id": await seat_visitor(lobby, playtest, holder, name)}
    except BaseException:
        arrivals -= Counter([source])
        raise
