"""The state of a table, as each guest is sent it. Nothing else about a game leaves the server."""

from pathlib import Path

from kibitz.engine.base.data import Json
from kibitz.engine.decisions.questions import RACE, WINDOW
from kibitz.table.base.messages import LINES_KEPT, Asked, Status, View, Viewpoint, fault_data
from kibitz.table.base.workers import Halted
from kibitz.table.game_host.host import GameHost
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.pacing import window_limit
from kibitz.table.rooms.rooms import Room
from kibitz.table.rooms.sitters import credited, sitters_among
from kibitz.table.storage.rows import TableRow


async def show(room: Room, with_stills: bool) -> None:
    """Fetch from the host the views that the room lacks, and send each guest its own."""
    for guest in room.guests:
        mine = room.seats_of(guest)
        if guest.seat not in mine:
            look_from(guest, mine[0] if len(mine) == 1 else None)
        if guest.through is not None and room.row.result:
            guest.through = guest.lines = None
    if with_stills:
        room.views = {}
        if [event.kind for event in room.history.events[-1:]] == ["undo"]:
            for guest in room.guests:
                guest.lines = None
    if wanted := room.status and _views_lacking(room, room.status):
        views = room.views  # If the game moves on meanwhile, the room will have others.
        try:
            views |= await room.host.work(GameHost.views, room.brief, wanted, with_stills)
        except Halted as error:
            await room.halt(error, in_look=True)
    send(room, with_stills)


def _viewpoint(room: Room, guest: Guest) -> Viewpoint:
    seat = guest.viewpoint
    is_players = guest.through is None and seat is not None and not room.row.seats[seat].bot
    return Viewpoint(seat, is_players)


def _first_line(game: Status, guest: Guest) -> int:
    """Where this guest's copy of the log ends. If it is far behind, it starts afresh."""
    if guest.lines is not None and game.log_length - guest.lines > LINES_KEPT:
        guest.lines = None
    if guest.lines is None:
        return max(game.log_length - LINES_KEPT, 0)
    return min(guest.lines, game.log_length)


def _views_lacking(room: Room, game: Status) -> dict[Viewpoint, int]:
    wanted: dict[Viewpoint, int] = {}
    if room.row.halt and room.row.halt.in_look:
        return wanted
    for guest in room.guests:
        viewpoint, first = _viewpoint(room, guest), _first_line(game, guest)
        if viewpoint not in room.views or room.views[viewpoint].first_line > first:
            wanted[viewpoint] = min(first, wanted.get(viewpoint, first))
    return wanted


def send(room: Room, with_stills: bool = False) -> None:
    """A guest whose view is on its way from the host is left for the `show` that asked for it."""
    table, game = table_data(room), room.status
    lacking = _views_lacking(room, game) if game else {}
    for guest in room.guests:
        if (viewpoint := _viewpoint(room, guest)) in lacking:
            continue
        mine, view = room.seats_of(guest), room.views.get(viewpoint)
        through: Json = {"seat": guest.through, "prompt": None, "options": []}
        you = {
            "seat": guest.seat,
            "seats": mine,
            "played": bool(sitters_among(room.row.seats, guest.visitor.holders)),
            "undo": next((at for at in mine if _may_undo(room, guest, at)), None),
            "runs": room.is_run_by(guest),
            "host": guest.visitor.is_host,
            "through": None if guest.through is None else through | (view.question if view else {}),
        }
        shown = game and view and _game_data(room, game, guest, view, with_stills)
        if room.settings.public_url and room.box:
            room.grants.add(guest.visitor.holder, room.box.copy, view and view.shown)
        guest.send("state", table=table, you=you, game=shown)


def _design_data(room: Room) -> Json | None:
    if (design := room.row.design) is None:
        return None
    fault = room.status.fault if room.status and room.awaits_mending else None
    return {
        "moves": room.moves,
        "held": len(room.held),
        "paused": design.why,
        "refusal": room.refusal,
        "fault": fault and fault_data(fault),
        "seen": sorted({guest.through for guest in room.guests if guest.through is not None}),
    }


def _may_undo(room: Room, guest: Guest, seat: int) -> bool:
    """Once a shared screen has been passed on, the move that came before is not its to undo."""
    if room.status is None or not room.can_undo(seat) or room.row.seats[seat].bot:
        return False
    return guest.last_seat in (seat, None) or not room.status.has_secrets


def look_from(guest: Guest, seat: int | None) -> None:
    if seat != guest.seat:
        guest.seat, guest.lines = seat, None
    if seat is not None:
        guest.last_seat = seat


def row_data(row: TableRow) -> Json:
    """What anyone with the link may know of a table. The seed is not among it."""
    names = ("id", "game", "title", "kind", "status", "rematch", "result")
    seats = [
        {"name": s.name, "bot": s.bot, "taken": bool(s.holder), "earlier": s.earlier_names}
        for s in row.seats
    ]
    chosen = {"edition": row.config.edition, "options": row.config.options, "seats": seats}
    return {name: getattr(row, name) for name in names} | chosen


def table_data(room: Room) -> Json:
    data = row_data(room.row)
    for at, seat in enumerate(data["seats"]):
        seat["present"] = room.is_present(at)
    return data | {
        "box": room.box and room.box.data,
        "changed": room.box and room.box.changed_options(room.row.config),
        "trouble": room.trouble,
        "own": Path(room.row.reference).is_absolute(),
        "design": _design_data(room),
        "stopping": sorted(room.stopping),
        "watching": sum(not room.seats_of(guest) for guest in room.guests),
    }


def _game_data(room: Room, game: Status, guest: Guest, view: View, with_stills: bool) -> Json:
    first, is_fresh = _first_line(game, guest), guest.lines is None
    lines, guest.lines = view.lines[first - view.first_line :], game.log_length
    seat, is_players = _viewpoint(room, guest)
    return view.shown | {
        "stills": view.shown["stills"] if with_stills else [],
        "timing": game.timing,
        "waiting": game.invited,
        "secrets": game.has_secrets,
        "pace": room.stopwatch.pace,
        "running": room.stopwatch.running,
        "clock": _clock(room, game, game.asked.get(seat or 0) if is_players else None),
        "log": {"fresh": is_fresh, "from": first, "lines": credited(lines, room.row.seats)},
    }


def _clock(room: Room, game: Status, asked: Asked | None) -> Json | None:
    now, held = room.stopwatch.now, sorted(room.holding)
    if game.timing == WINDOW:
        return {"now": now, "opens": game.now, "held": held} | window_limit(room, game)
    if game.timing == RACE:
        opens = asked.earliest if asked else game.now
        return {"now": now, "opens": opens, "deadline": game.deadline, "held": []}
    return None
