"""Routes for the Cards page. Only the host has it, since it shows every card."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.folder.catalogue import is_bundled
from kibitz.folder.designs.settings import settings_file
from kibitz.studio.cards import exports
from kibitz.studio.cards.choosing import choose
from kibitz.studio.cards.desks import Desk, Desks
from kibitz.studio.printing import within_time
from kibitz.table.base.auth import Missing
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.transport.game_routes import PICTURE_HEADERS
from kibitz.table.transport.requests import Host, TheLobby, parsed
from kibitz.table.transport.texts import Message, Word

router = APIRouter()


class Design(NamedTuple):
    desks: Desks
    source: Path

    async def desk(self) -> Desk:
        return await self.desks.latest(self.source)


def _own(lobby: Lobby) -> dict[str, Path]:
    return {name: at for name, at in lobby.shelf.sources.items() if not is_bundled(at)}


async def _design(request: Request, lobby: TheLobby, _: Host, game: str) -> Design:
    if game not in (own := _own(lobby)):
        raise Missing(unknown("game of your own", game, own))
    return Design(request.app.state.desks, own[game])


TheDesign = Annotated[Design, Depends(_design)]


class Choice(Message):
    keys: Annotated[list[Word], Field(min_length=1, max_length=3)]
    value: Word | list[Word]


class Choices(Message):
    changes: list[Choice]


@router.get("/api/cards")
async def designs(lobby: TheLobby, _: Host) -> Json:
    return {"games": [*_own(lobby)]}


@router.get("/api/cards/{game}")
async def cards(design: TheDesign, known: str = "") -> Json:
    data = (await design.desk()).data(known)
    return data | {"file": settings_file(design.source).name if design.source.exists() else ""}


@router.put("/api/cards/{game}/settings")
async def change_settings(request: Request, design: TheDesign) -> Json:
    changes = [(each.keys, each.value) for each in (await parsed(request, Choices)).changes]
    async with (await design.desk()).turn:
        await asyncio.to_thread(choose, design.source, changes)
    return {}


@router.get("/cards/{picture}.svg")
async def picture(request: Request, picture: str) -> Response:
    """An image's request has no key, so the name is the secret."""
    desks: Desks = request.app.state.desks
    return Response(await desks.svg(picture), 200, PICTURE_HEADERS, "image/svg+xml")


@router.get("/api/cards/{game}/files/{kind}")
async def file(
    lobby: TheLobby,
    design: TheDesign,
    kind: exports.Kind,
    paper: Word = "a4",
    backs: Word = "none",
    preset: Word = "none",
    base_url: Annotated[str, Query(max_length=500)] = "",
    anyway: bool = False,
) -> Response:
    if (desk := await design.desk()).trouble:
        raise BadInput(desk.trouble)
    order = exports.Order(kind, paper, backs, preset, base_url, anyway)
    work = partial(exports.make, Path(desk.copy), desk.source, lobby.settings.data, order)
    made = await within_time(work, lambda error: desk.named(str(error)))
    return Response(made, media_type="application/octet-stream")
