"""A page's live link to its table."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field, TypeAdapter, ValidationError

from kibitz.engine.base.errors import BadInput
from kibitz.table.base import limits
from kibitz.table.base.auth import identify
from kibitz.table.lobby.lobby import FAULT, Lobby, log
from kibitz.table.rooms import seats
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.rooms import Room
from kibitz.table.transport.commands import Command, TableCommand
from kibitz.table.transport.design_commands import DesignCommand
from kibitz.table.transport.guards import TOO_FAST, Allowance, client_of
from kibitz.table.transport.texts import Message, Word, complaint

HELLO_SECONDS = 10
BEAT_SECONDS = 4
BEAT = '{"type":"beat"}'
COMMANDS: TypeAdapter[Command] = TypeAdapter(
    Annotated[TableCommand | DesignCommand, Field(discriminator="type")]
)

router = APIRouter()


class Hello(Message):
    """Tokens travel here and not in the address, where logs and history would keep them."""

    type: Literal["hello"]
    token: Word
    key: Word = ""
    patches: bool = False
    beats: bool = False


@router.websocket("/api/tables/{table}/socket")
async def table_socket(socket: WebSocket, table: str) -> None:
    lobby: Lobby = socket.app.state.lobby
    sockets: Counter[str] = socket.app.state.sockets
    await socket.accept()
    sockets[client := client_of(socket.scope)] += 1
    try:
        if sockets.total() > limits.SOCKETS:
            raise BadInput(f"{limits.SOCKETS:,} pages are open on this server, which is the most.")
        if lobby.settings.public_url and sockets[client] > limits.SOCKETS_AN_ADDRESS:
            raise BadInput(
                f"{limits.SOCKETS_AN_ADDRESS} pages are open from your network, which is the most."
            )
        hello = Hello.model_validate_json(await asyncio.wait_for(_text(socket), HELLO_SECONDS))
        guest = Guest(identify(hello.token, hello.key, lobby.host_key), hello.patches)
        # It beats from now on, since a long game may take a while to reopen.
        writer = asyncio.create_task(_write(socket, guest, hello.beats))
        try:
            await _attend(socket, lobby, await lobby.enter(table, guest), guest, writer)
        finally:
            writer.cancel()
    except (BadInput, ValidationError) as error:
        message = complaint(error) if isinstance(error, ValidationError) else str(error)
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_json({"type": "closed", "message": message})
    except (WebSocketDisconnect, TimeoutError, asyncio.CancelledError):
        pass  # Only a server that is stopping cancels it, while a game's code hangs.
    finally:
        sockets -= Counter([client])
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close()


async def _text(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _attend(
    socket: WebSocket, lobby: Lobby, room: Room, guest: Guest, writer: asyncio.Task[None]
) -> None:
    allowance = Allowance()
    try:
        async with room.lock:
            try:
                await seats.start_if_ready(room)
            except BadInput as error:
                guest.send("notice", message=str(error))
                await room.show()
        while not writer.done():
            text = await _text(socket)
            is_allowed = allowance.take()
            if allowance.left <= -limits.MESSAGE_BURST:
                raise BadInput(TOO_FAST)
            await _obey(text, is_allowed, lobby, room, guest)
    finally:
        lobby.leave(room, guest)


async def _obey(text: str, is_allowed: bool, lobby: Lobby, room: Room, guest: Guest) -> None:
    try:
        command = COMMANDS.validate_json(text)
    except ValidationError as error:
        return guest.send("refused", id=_id_in(text), message=complaint(error))
    try:
        if not is_allowed:
            raise BadInput(TOO_FAST)
        await command.prepare(room)
        async with room.lock:
            await command.run(lobby, room, guest)
    except BadInput as error:
        guest.send("refused", id=command.id, message=str(error))
    except Exception:  # Were the socket to drop, the page would send the same again for ever.
        log.exception("The table %s could not do a command.", room.row.id)
        guest.send("refused", id=command.id, message=FAULT)
    else:
        guest.send("done", id=command.id)


class _Named(Message, extra="ignore"):
    id: Word


def _id_in(text: str) -> str | None:
    with suppress(ValidationError):
        return _Named.model_validate_json(text).id
    return None


async def _write(socket: WebSocket, guest: Guest, beats: bool) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while (text := await _next_for(guest, beats)) is not None:
            await socket.send_text(text)
        await socket.close()


async def _next_for(guest: Guest, beats: bool) -> str | None:
    """A browser's script cannot see the socket's own pings, so a quiet link gets a beat."""
    try:
        async with asyncio.timeout(BEAT_SECONDS if beats else None):
            return await guest.outbox.get()
    except TimeoutError:
        return BEAT
