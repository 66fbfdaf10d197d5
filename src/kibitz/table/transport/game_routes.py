"""Routes for games: the shelf, pictures and widgets."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.folder.catalogue import is_bundled
from kibitz.table.base.auth import Missing, Visitor
from kibitz.table.rooms.shelf import FOR_WIDGETS, NO_PICTURE, Box
from kibitz.table.transport.box_access import BoxAccess
from kibitz.table.transport.requests import LobbyGuest, TheLobby

UNLOADABLE = "This game cannot be loaded just now."
PICTURE_HEADERS = {
    "cache-control": "private, max-age=86400",
    "content-security-policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'",
}

router = APIRouter()


@router.get("/api/games")
async def games(lobby: TheLobby, visitor: LobbyGuest) -> dict[str, Any]:
    listed = [
        await _entry(game, lobby.shelf.listed, visitor) | {"own": not is_bundled(source)}
        for game, source in lobby.shelf.sources.items()
    ]
    return {"games": listed, "host": visitor.is_host}


@router.get("/api/games/{game}")
async def one_game(lobby: TheLobby, visitor: LobbyGuest, game: str) -> dict[str, Any]:
    """As its folder is now."""
    return await _entry(game, lobby.shelf.latest, visitor)


async def _entry(
    game: str, find: Callable[[str], Awaitable[Box]], visitor: Visitor
) -> dict[str, Any]:
    try:
        box = await find(game)
        return box.lid.listing | {"box": box.data}
    except Missing:
        raise
    except (BadInput, Failure) as error:
        return {"id": game, "name": game, "trouble": str(error) if visitor.is_host else UNLOADABLE}


@router.get("/boxes/{copy}/files/{name:path}")
async def widget_file(access: BoxAccess, name: str) -> Response:
    if (file := access.box.files.get(name)) is None or not access.has_file(name):
        raise Missing("This game's widget has no such file.")
    return FileResponse(file, 200, PICTURE_HEADERS, FOR_WIDGETS[file.suffix.lower()])


@router.get("/boxes/{copy}/{picture}.svg")
async def picture(lobby: TheLobby, access: BoxAccess, picture: str) -> Response:
    if not access.has_picture(picture):
        raise Missing(NO_PICTURE)
    return Response(
        await lobby.shelf.svg(access.box.copy, picture), 200, PICTURE_HEADERS, "image/svg+xml"
    )
