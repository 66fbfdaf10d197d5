"""The state of a table, as each guest is sent it. Nothing else about a game leaves the server."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from kibitz.engine.base.errors import Looping
from kibitz.engine.base.watchdog import watching
from kibitz.engine.components.knowledge import mask_of
from kibitz.engine.decisions.questions import RACE, SEALED, WINDOW, Question
from kibitz.engine.observation.json_view import option_labels, prompt_text
from kibitz.engine.rules.match import Match
from kibitz.table.game_host.live_game import LINES_KEPT, LiveGame
from kibitz.table.game_host.log_text import fault_data, text_of
from kibitz.table.game_host.shelf import STYLES, Box
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.pacing import WINDOW_MS
from kibitz.table.rooms.rooms import Room
from kibitz.table.rooms.sitters import credited, former_names, sitters_among
from kibitz.table.scenes.scene import scene_of
from kibitz.table.scenes.widgets import widget_view
from kibitz.table.storage.rows import Seat, TableRow

Data = dict[str, Any]


def show(room: Room, with_stills: bool) -> None:
    if not room.guests:
        return
    table = table_data(room)
    game = _Showing(room, room.play, room.box, with_stills) if room.play and room.box else None
    for guest in room.guests:
        mine = room.seats_of(guest)
        if guest.seat not in mine:
            look_from(guest, mine[0] if len(mine) == 1 else None)
        if guest.through is not None and room.row.result:
            guest.through = guest.lines = None
        you = {
            "seat": guest.seat,
            "seats": mine,
            "played": bool(sitters_among(room.row.seats, guest.visitor.holders)),
            "undo": next((at for at in mine if _may_undo(room, guest, at)), None),
            "runs": room.is_run_by(guest),
            "host": guest.visitor.is_host,
            "through": None if guest.through is None else _seen_through(room, guest.through),
        }
        guest.send("state", table=table, you=you, game=game and game.to(guest))


def _seen_through(room: Room, seat: int) -> Data:
    """That seat's question comes in words only, since it cannot be answered from here."""
    play = room.play
    if play and (question := play.shown_to(seat)[0]):
        with suppress(Exception, Looping), watching(match := play.match):
            prompt, options = prompt_text(match, question), option_labels(match, question)
            return {"seat": seat, "prompt": prompt, "options": options}
    return {"seat": seat, "prompt": None, "options": []}


def _design_data(room: Room) -> Data | None:
    if (design := room.row.design) is None:
        return None
    fault = room.play.fault if room.play and room.awaits_mending else None
    return {
        "moves": room.moves,
        "held": len(room.held),
        "paused": design.why,
        "refusal": room.refusal,
        "fault": fault and fault_data(fault),
        "seen": sorted({guest.through for guest in room.guests if guest.through is not None}),
    }


def _has_secrets(play: LiveGame) -> bool:
    hides_cards = any(zone.seen_by != "everyone" for zone in play.match.zones)
    return play.timing == SEALED or hides_cards or any(q.private for q in play.pending)


def _may_undo(room: Room, guest: Guest, seat: int) -> bool:
    """Once a shared screen has been passed on, the move that came before is not its to undo."""
    if room.play is None or not room.can_undo(seat) or room.row.seats[seat].bot:
        return False
    return guest.last_seat in (seat, None) or not _has_secrets(room.play)


def look_from(guest: Guest, seat: int | None) -> None:
    if seat != guest.seat:
        guest.seat, guest.lines = seat, None
    if seat is not None:
        guest.last_seat = seat


def row_data(row: TableRow) -> Data:
    """What anyone with the link may know of a table. The seed is not among it."""
    names = ("id", "game", "title", "edition", "options", "kind", "status", "rematch", "result")
    seats = [
        {"name": s.name, "bot": s.bot, "taken": bool(s.holder), "earlier": s.earlier_names}
        for s in row.seats
    ]
    return {name: getattr(row, name) for name in names} | {"seats": seats}


def box_data(box: Box) -> Data:
    return {
        "copy": box.copy,
        "felt": box.felt,
        "widget": box.has_widget,
        "styles": STYLES in box.files,
    }


def table_data(room: Room) -> Data:
    data = row_data(room.row)
    for at, seat in enumerate(data["seats"]):
        seat["present"] = room.is_present(at)
    return data | {
        "box": room.box and box_data(room.box),
        "changed": room.box and room.box.changed_options(room.row.edition, room.row.options),
        "trouble": room.trouble,
        "design": _design_data(room),
        "stopping": sorted(room.stopping),
        "watching": sum(not room.seats_of(guest) for guest in room.guests),
    }


class _Showing:
    """One moment of a game. What is the same for every seat is worked out once."""

    def __init__(self, room: Room, play: LiveGame, box: Box, with_stills: bool) -> None:
        self.room, self.play, self.box, match = room, play, box, play.match
        with suppress(Looping), watching(match):  # The scene then says where the look loops.
            box.gallery.hang_all(match)
        stills = play.stills if with_stills else ()
        self._stills = [(still.of(match), still.milliseconds) for still in stills]
        self._common: Data = {
            "timing": play.timing,
            "waiting": play.invited,
            "secrets": _has_secrets(play),
            "pace": room.stopwatch.pace,
            "running": room.stopwatch.running,
        }
        self._has_moved, self._seen = with_stills, dict[tuple[int | None, bool], Data]()

    def to(self, guest: Guest) -> Data:
        if (seat_mask := (guest.viewpoint, guest.through is None)) not in self._seen:
            self._seen[seat_mask] = self._seen_from(*seat_mask)
        return self._seen[seat_mask] | {"log": _news(self.room, self.play, guest, self._has_moved)}

    def _seen_from(self, seat: int | None, may_answer: bool) -> Data:
        play, gallery, seat_mask = self.play, self.box.gallery, mask_of(seat)
        is_mine = may_answer and seat is not None and not self.room.row.seats[seat].bot
        question, keys = play.shown_to(seat if is_mine else None)
        data: Data = self._common | {
            "scene": scene_of(play.match, seat_mask, gallery, question, keys),
            "stills": [
                {"scene": scene_of(at, seat_mask, gallery), "ms": ms} for at, ms in self._stills
            ],
            "clock": _clock(self.room, play, seat if question else None),
        }
        if self.box.has_widget:
            data["view"] = view_for_widget(play.match, seat, self.box, question, keys)
            for still, (at, _) in zip(data["stills"], self._stills, strict=True):
                still["view"] = view_for_widget(at, seat, self.box)
        return data


def view_for_widget(
    match: Match,
    seat: int | None,
    box: Box,
    question: Question | None = None,
    keys: Sequence[str] = (),
) -> Data | None:
    """In mid-step, or after a crash, the rules may hold something that cannot be shown."""
    try:
        return widget_view(match, seat, box.gallery, question, keys)
    except Exception:
        return None


def _clock(room: Room, play: LiveGame, seat: int | None) -> Data | None:
    clock, now = play.match.clock, room.stopwatch.now
    if play.timing == WINDOW:
        return {
            "now": now,
            "opens": clock.now,
            "deadline": clock.now + WINDOW_MS,
            "held": sorted(room.holding),
        }
    if play.timing == RACE and play.offer:
        opens = clock.now if seat is None else play.offer.earliest(seat)
        return {"now": now, "opens": opens, "deadline": clock.deadline, "held": []}
    return None


def _news(room: Room, play: LiveGame, guest: Guest, has_moved: bool) -> Data:
    """The log from where this guest's copy ends. An undo cuts it back."""
    log = play.match.log or []
    is_cut = has_moved and [event.kind for event in room.history.events[-1:]] == ["undo"]
    is_fresh = guest.lines is None or is_cut or len(log) - guest.lines > LINES_KEPT
    start = max(len(log) - LINES_KEPT, 0) if is_fresh else min(guest.lines or 0, len(log))
    guest.lines = len(log)
    lines = lines_data(play.match, start, mask_of(guest.viewpoint), room.row.seats)
    return {"fresh": is_fresh, "from": start, "lines": lines}


def lines_data(
    match: Match, start: int, seat_mask: int, seats: Sequence[Seat]
) -> list[tuple[int, bool, str]]:
    """The turn, whether the rules said it themselves, and the words."""
    log = match.log or []
    return [
        (
            log[at].turn,
            log[at].kind in ("say", "announce"),
            credited(text_of(match, log[at], seat_mask), former_names(seats, log, at)),
        )
        for at in range(len(log))[start:]
    ]
