"""Playing a design table's game again: under new rules, or up to an earlier move.

Each function runs with the room's lock held.
"""

import re
from dataclasses import astuple, replace
from os import sep
from pathlib import Path
from typing import Any

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.decisions.questions import RACE, WINDOW
from kibitz.engine.rules.setups import Configuration
from kibitz.folder.designs.stock import STOCK, restocked
from kibitz.folder.modules import BrokenRules
from kibitz.sheets.formats.files import is_sheet
from kibitz.table.base.messages import Brief, Event, History, Status, fault_data
from kibitz.table.game_host.host import GameHost
from kibitz.table.rooms.rooms import Room
from kibitz.table.rooms.shelf import Box, Shelf
from kibitz.table.storage.rows import FINISHED, PLAYING, Design


async def reload(room: Room, shelf: Shelf) -> None:
    """Take up the folder as it is now. If that fails, keep the old rules and show why."""
    if (design := room.row.design) is None or room.row.status == FINISHED:
        return
    before, room.refusal = room.refusal, None
    try:
        box = await shelf.copy_of(Path(room.row.reference))
        if box.copy != room.row.copy or room.trouble:
            await _revise(room, design, box)
            if box.lid.cards:
                room.tell("The cards now follow the saved sheet.")
            elif not (room.is_paused or room.awaits_mending):  # The page says more about those.
                room.tell(f"New rules loaded.{' Every move still holds.' if room.moves else ''}")
            return
    except (BadInput, Failure) as error:
        source = Path(room.row.reference)
        room.refusal = _refusal(error, str(source.parent if is_sheet(source) else source))
    if room.refusal != before:
        await room.show()


async def rewind(room: Room, shelf: Shelf, moves: int) -> None:
    """Go back, or forward again, to just after this many moves."""
    if (design := room.row.design) is None or room.box is None:
        raise BadInput(room.trouble or "Only a design table can be rewound.")
    if not 0 <= moves <= (most := room.moves + len(room.held)):
        raise BadInput(f"This game has had {most} moves. Choose from 0 to {most}.")
    if design.rewound_to is None:
        await room.say("The host has rewound the game.")
    try:
        await _revise(room, replace(design, rewound_to=moves), room.box)
    except BrokenRules as error:
        raise BadInput(error.faults[0].message) from None
    if room.refusal:  # The saved rules may have failed only on a move that is now out of the way.
        await reload(room, shelf)


async def _revise(room: Room, design: Design, box: Box) -> None:
    config, revision = await _config(room, design, box), design.revision + 1
    brief = Brief(room.row.id, box.folder, config, room.row.seed, revision)
    events = [*room.history.events, *room.held]
    wanted = events[: design.rewound_to]
    play, count = await room.host.work(GameHost.open, brief, History(None, wanted))
    if play.fault and not room.awaits_mending and count <= room.moves:
        raise BrokenRules(play.fault)
    why = None
    is_mended_ending = room.awaits_mending and count == len(events)
    if play.is_over and not play.fault and not is_mended_ending:
        # A finished table is past editing, so an edit alone never finishes one.
        if count == 0:
            raise BadInput("The game now ends before anyone is asked anything.")
        play, count = await room.host.work(GameHost.open, brief, History(None, wanted[: count - 1]))
        why = _stopped(play, count, events, "it would now end the game")
    elif count < len(wanted):
        why = _stopped(play, count, events, _misfit(room, play, wanted[count]))
    elif design.rewound_to is not None:
        why = f"Rewound to {f'move {count} of {len(events)}' if count else 'the start'}."
    earlier = room.brief
    await room.change(
        title=box.lid.name,
        copy=box.copy,
        fingerprint=box.lid.fingerprint,
        config=config,
        clock=0,
        halt=None,
        design=replace(design, revision=revision, kept=count if why else None, why=why),
    )
    room.host.forget(earlier)
    room.box, room.trouble = box, None
    room.history, room.held = History(None, events[:count]), events[count:]
    if room.row.status == PLAYING:
        await room.take_up(play._replace(stills_ms=0))
    for guest in room.guests:
        guest.lines = None
    await room.show()


async def _config(room: Room, design: Design, box: Box) -> Configuration:
    """An option or an edition that is no longer in the rules is passed over."""
    editions, (players, edition, *_) = box.lid.listing["editions"], astuple(room.row.config)
    options = await room.host.ask(GameHost.still_known, box.folder, design.options)
    edition = edition if edition in editions else None
    if box.lid.cards and room.box and room.box.lid.cards:
        kinds = [event.kind for event in (*room.history.events, *room.held)]
        stock, moves = room.row.config.options[STOCK], kinds.count("answer") - kinds.count("undo")
        options[STOCK] = restocked(str(stock), room.box.lid.cards, box.lid.cards, moves)
    return await room.host.ask(GameHost.configure, box.folder, players, edition, options)


def _stopped(play: Status, count: int, events: list[Event], cause: str) -> str:
    place = f"before move {count + 1} of {len(events)}, in turn {play.turns}"
    return f"The replay stopped {place}: {cause}."


def _misfit(room: Room, play: Status, event: Event) -> str:
    names = [seat.name or f"seat {at + 1}" for at, seat in enumerate(room.row.seats)]
    if play.fault:
        return "the rules fail there"
    if event.seat is None:
        return "time can no longer run out there"
    if event.kind == "away":
        return "real time can no longer pass there"
    if event.kind == "undo":
        return f"{names[event.seat]} can no longer undo there"
    if (question := play.asked.get(event.seat)) is None:
        if play.timing in (RACE, WINDOW):
            return f"{names[event.seat]} can no longer act there"
        asked = " and ".join(names[seat] for seat in play.invited)
        return f"the rules now ask {asked}, not {names[event.seat]}"
    prompt = re.sub(r"\{[^{}]*\}", "…", question.prompt)  # What fills a blank may be secret.
    return f"{names[event.seat]}'s answer no longer fits “{prompt}”"


def _refusal(error: Exception, folder: str) -> dict[str, Any]:
    """Everyone at the table sees it, so it leaves out where the folder is."""
    data = fault_data(error.faults[0]) if isinstance(error, BrokenRules) else {"message": error}
    return data | {"message": str(data["message"]).replace(folder + sep, "")}
