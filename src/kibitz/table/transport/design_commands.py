"""What the host can ask of a design table. Everyone at it is told."""

from typing import Literal

from kibitz.engine.base.errors import BadInput
from kibitz.table.base.auth import Forbidden
from kibitz.table.game_host.host import GameHost
from kibitz.table.lobby import reloading
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.rooms import Room
from kibitz.table.storage.rows import PLAYING, Design
from kibitz.table.transport.commands import Command


def _design_of(room: Room, guest: Guest) -> Design:
    if room.row.design is None or not guest.visitor.is_host:
        raise Forbidden("That is for the host of a table opened with `kibitz play FOLDER`.")
    if room.row.status != PLAYING:
        raise BadInput("This game is not being played now.")
    return room.row.design


class See(Command):
    """See through any seat, or with none from one's own again."""

    type: Literal["see"]
    seat: int | None

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        if self.seat is not None:
            _design_of(room, guest)
            if not 0 <= self.seat < len(room.row.seats):
                raise BadInput(f"This game has {len(room.row.seats)} seats.")
            name = room.row.seats[self.seat].name or f"Player {self.seat + 1}"
            if room.guards_hand(self.seat, guest):
                raise Forbidden(f"On a public server, only {name} sees that hand.")
            await room.say(f"The host is seeing through {name}'s seat.")
        guest.through, guest.lines = self.seat, None
        await room.show()


class Rewind(Command):
    type: Literal["rewind"]
    moves: int

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        _design_of(room, guest)
        await reloading.rewind(room, lobby.shelf, self.moves)


class PlayOn(Command):
    type: Literal["play-on"]

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        _design_of(room, guest)
        await room.play_on()
        await room.show()


class SavePosition(Command):
    type: Literal["save-position"]

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        design = _design_of(room, guest)
        if room.awaits_mending:
            raise BadInput("The rules fail here. Rewind a move, and save the position before it.")
        await reloading.reload(room, lobby.shelf)  # The test must pass on the folder as it is now.
        if room.refusal or room.box is None:
            raise BadInput("Mend the error first: a test could not pass on the rules as they are.")
        _ = room.live  # It refuses unless the game is being played.
        saving = (room.brief, design.options, room.row.reference)
        name = await room.host.ask(GameHost.save_position, *saving)
        room.tell(news := f"The host saved this position, hidden cards included, as {name}.")
        await room.say(news)


DesignCommand = See | Rewind | PlayOn | SavePosition
