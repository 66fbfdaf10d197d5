"""What routes need from a request: the lobby, who is asking, and a body within limits."""

from typing import Annotated, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel, ValidationError

from kibitz.engine.base.errors import BadInput
from kibitz.table.base import limits
from kibitz.table.base.auth import Forbidden, Visitor, identify
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.transport.texts import complaint

M = TypeVar("M", bound=BaseModel)


class TooLarge(BadInput):
    """A request is past its size limit."""


async def _lobby(request: Request) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


TheLobby = Annotated[Lobby, Depends(_lobby)]


async def _visitor(request: Request, lobby: TheLobby) -> Visitor:
    headers = request.headers
    return identify(headers.get("kibitz-token", ""), headers.get("kibitz-key", ""), lobby.host_key)


Asker = Annotated[Visitor, Depends(_visitor)]


async def _host(visitor: Asker) -> Visitor:
    visitor.require_host()
    return visitor


Host = Annotated[Visitor, Depends(_host)]


async def _lobby_guest(visitor: Asker, lobby: TheLobby) -> Visitor:
    if lobby.restricts(visitor):
        raise Forbidden("Only the host picks games here. Ask them for an invitation.")
    return visitor


LobbyGuest = Annotated[Visitor, Depends(_lobby_guest)]


def link_to(request: Request, path: str) -> str:
    """At the address that others can reach."""
    return (request.app.state.shared_address or str(request.base_url).rstrip("/")) + path


async def body_of(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise TooLarge(f"That is over {most:,} bytes, which is the most. Send less.")
    return bytes(body)


async def parsed(request: Request, kind: type[M], most: int = limits.MESSAGE_BYTES) -> M:
    try:
        return kind.model_validate_json(await body_of(request, most))
    except ValidationError as error:
        raise BadInput(complaint(error)) from None
