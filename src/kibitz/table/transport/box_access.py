"""Who may fetch a game's files from a public server.

Pictures and scripts are loaded without headers, so a browser is known to these routes by a cookie.
"""

import secrets
from typing import Annotated, NamedTuple

from fastapi import Depends, Request, Response

from kibitz.kit import Face
from kibitz.kit.pictures import LooseTile
from kibitz.table.base.auth import Forbidden, Visitor, hashed, identify, is_token
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.rooms.shelf import Box
from kibitz.table.transport.requests import TheLobby

COOKIE = "__Secure-kibitz-files"
COOKIE_SECONDS = 365 * 24 * 3600
NOT_AT_THE_TABLE = "A game's files are for those at its table. Open your invitation again."


def _hosts_pass(lobby: Lobby) -> str:
    """It opens games' files and nothing else."""
    return hashed(f"files {lobby.host_key}")


def set_cookie(response: Response, lobby: Lobby, visitor: Visitor, token: str) -> None:
    value = f"{token}.{_hosts_pass(lobby) if visitor.is_host else ''}"
    response.set_cookie(
        COOKIE, value, COOKIE_SECONDS, path="/boxes", secure=True, httponly=True, samesite="strict"
    )


class Access(NamedTuple):
    """With a `guest`, it reaches only what that browser has been shown."""

    lobby: Lobby
    box: Box
    guest: str | None

    def has_picture(self, name: str) -> bool:
        return self.guest is None or self.lobby.grants.has_picture(self.guest, self.box.copy, name)

    def has_file(self, file: str) -> bool:
        """A card's art is as secret as the card."""
        if self.guest is None:
            return True
        cards = [
            name
            for name, picture in self.box.pictures.items()
            if isinstance(picture, Face | LooseTile)
            and picture.image
            and self.box.path / picture.image == self.box.path / file
        ]
        return not cards or any(map(self.has_picture, cards))


async def _access(request: Request, lobby: TheLobby, copy: str) -> Access:
    guest = _guest(request, lobby) if lobby.settings.public_url else None
    if guest is not None and not lobby.grants.has_box(guest, copy):
        raise Forbidden(NOT_AT_THE_TABLE)
    return Access(lobby, lobby.shelf.loaded(copy), guest)


def _guest(request: Request, lobby: Lobby) -> str | None:
    """The holder of the token, unless it is the host who asks."""
    if token := request.headers.get("kibitz-token"):
        visitor = identify(token, request.headers.get("kibitz-key", ""), lobby.host_key)
        return None if visitor.is_host else visitor.holder
    token, _, shown = request.cookies.get(COOKIE, "").partition(".")
    if not is_token(token):
        raise Forbidden(NOT_AT_THE_TABLE)
    is_host = secrets.compare_digest(hashed(shown), hashed(_hosts_pass(lobby)))
    return None if is_host else hashed(token)


BoxAccess = Annotated[Access, Depends(_access)]
