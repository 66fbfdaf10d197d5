"""A stored table and its seats, and the queries on them."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal

from sqlalchemy import Connection, Table, Text, delete, func, insert, select, update

from kibitz.engine.components.declarations import Setting
from kibitz.engine.rules.setups import Configuration
from kibitz.table.storage import schema
from kibitz.table.storage.schema import tables

WAITING, PLAYING, FINISHED = "waiting", "playing", "finished"
DELETED = "deleted"  # Only its feedback is left.
AGREED, INSISTED, AT_THE_LIMIT = "agreed", "insisted", "limit"  # How a game was stopped.
IS_UNFINISHED = tables.c.status.in_([WAITING, PLAYING])


@dataclass(frozen=True)
class Former:
    """A person or a bot who left a seat after so many `events`, and `lines` of a turn's log."""

    name: str
    holder: str | None
    events: int
    turn: int
    lines: int


@dataclass(frozen=True)
class Seat:
    """`holder` is the hash of a person's token. With a `bot` too, the bot stands in for them."""

    name: str = ""
    holder: str | None = None
    bot: str | None = None
    former: tuple[Former, ...] = ()
    last_bot: str | None = None  # The one that had it before it was freed.

    @classmethod
    def stored_as(cls, data: dict[str, Any]) -> "Seat":
        former = tuple(Former(**each) for each in data.get("former", ()))
        return cls(data["name"], data["holder"], data["bot"], former, data.get("last_bot"))

    @property
    def is_open(self) -> bool:
        return not self.holder and not self.bot

    @property
    def occupants(self) -> "list[Former | Seat]":
        return [*self.former, self]

    @property
    def sitter(self) -> int:
        return self.number_of(self)

    @property
    def earlier_names(self) -> list[str]:
        """Someone who only moved to another device is not among them."""
        return list(dict.fromkeys(each.name for each in self.former if each.name != self.name))

    def number_of(self, occupant: "Former | Seat") -> int:
        """Counted from 0. Someone who comes back has the number that they had."""
        everyone = [(each.name, each.holder) for each in self.occupants]
        return everyone.index((occupant.name, occupant.holder))


@dataclass(frozen=True)
class Design:
    """A design table's `options` are only those that were asked for, so edited defaults apply.

    `revision` counts its replays. While it is paused, only the first `kept` events count, and `why`
    says so in words. A replay under new rules goes no further than `rewound_to`.
    """

    options: dict[str, Setting]
    revision: int = 0
    kept: int | None = None
    why: str | None = None
    rewound_to: int | None = None


@dataclass(frozen=True)
class Halt:
    """A game's code passed a limit. Only its first `events` are ever run again.

    If it was `in_look`, the game is not drawn again either.
    """

    events: int
    cause: str
    file: str
    line: int
    in_look: bool = False


@dataclass
class TableRow:
    """`copy` names the kept copy of the game's folder. A table of the kind "record" is a replay.

    The game has been given real time up to `time_given_to`, a reading of the wall clock.
    """

    id: str
    game: str
    title: str
    reference: str
    copy: str
    fingerprint: str
    config: Configuration
    seed: int
    owner: str
    kind: Literal["game", "design", "record"]
    status: str
    seats: list[Seat]
    opened_at: float
    clock: int = 0
    time_given_to: float | None = None
    rematch: str | None = None
    result: dict[str, Any] | None = None
    design: Design | None = None
    halt: Halt | None = None

    @property
    def revision(self) -> int:
        return self.design.revision if self.design else 0

    def is_solo_game_of(self, holders: Collection[str]) -> bool:
        """Whether it is theirs alone, and can be gone back to."""
        return self.status == PLAYING and len(self.seats) == 1 and self.seats[0].holder in holders


_CONFIG = ("edition", "options", "max_turns")  # The number of players is that of the seats.
_OWN = [field.name for field in fields(TableRow) if field.name != "config"]
_COLUMNS = [tables.c[name] for name in (*_OWN, *_CONFIG)]


def _row(found: Any) -> TableRow:
    seats, design = [*map(Seat.stored_as, found.seats)], found.design and Design(**found.design)
    config = Configuration(len(seats), found.edition, found.options, found.max_turns)
    own = {name: getattr(found, name) for name in _OWN}
    halt = found.halt and Halt(**found.halt)
    return replace(TableRow(**own, config=config), seats=seats, design=design, halt=halt)


def _flattened(values: dict[str, Any]) -> dict[str, Any]:
    config = values.pop("config", None)
    return values | {name: getattr(config, name) for name in _CONFIG if config}


def add_table(connection: Connection, row: TableRow, **more: Any) -> None:
    connection.execute(insert(tables), _flattened(asdict(row) | {"config": row.config} | more))


def change_table(connection: Connection, table: str, **values: Any) -> None:
    if "seats" in values:
        values["seats"] = [asdict(seat) for seat in values["seats"]]
    values |= {name: asdict(values[name]) for name in ("design", "halt") if values.get(name)}
    connection.execute(update(tables).where(tables.c.id == table).values(_flattened(values)))


def drop_events(connection: Connection, table: str, first: int) -> None:
    events = schema.events
    connection.execute(delete(events).where(events.c.table_id == table, events.c.number >= first))


def find_table(connection: Connection, table: str, even_deleted: bool = False) -> TableRow | None:
    found = connection.execute(select(*_COLUMNS).where(tables.c.id == table)).first()
    return _row(found) if found and (even_deleted or found.status != DELETED) else None


def list_tables(
    connection: Connection, *conditions: Any, limit: int | None = None
) -> list[TableRow]:
    """The newest first."""
    query = select(*_COLUMNS).where(*conditions).order_by(tables.c.opened_at.desc()).limit(limit)
    return [_row(found) for found in connection.execute(query)]


def last_played(connection: Connection, found: Collection[TableRow]) -> dict[str, float]:
    """When each table had its latest event, or else was opened."""
    events = schema.events.c
    latest = select(events.at).where(events.table_id == tables.c.id).order_by(events.number.desc())
    when = func.coalesce(latest.limit(1).scalar_subquery(), tables.c.opened_at)
    query = select(tables.c.id, when.label("at")).where(tables.c.id.in_([row.id for row in found]))
    return {found.id: found.at for found in connection.execute(query)}


def count_unfinished(connection: Connection, owners: Collection[str] = ()) -> int:
    query = select(func.count()).where(IS_UNFINISHED)
    return connection.scalar(query.where(tables.c.owner.in_(owners)) if owners else query) or 0


def long_column(connection: Connection, table: str, column: Literal["story", "record"]) -> Any:
    return connection.scalar(select(tables.c[column]).where(tables.c.id == table))


def rows_of(connection: Connection, kind: Table, table: str) -> list[dict[str, Any]]:
    """One table's checkpoint, chat, moments or feedback, in order."""
    query = select(kind).where(kind.c.table_id == table).order_by(*kind.primary_key)
    return [dict(found) for found in connection.execute(query).mappings()]


def events_from(connection: Connection, table: str, first: int, most: int) -> Sequence[Any]:
    events = schema.events.c
    query = select(events.kind, events.seat, events.parts, events.time, events.by_bot, events.at)
    query = query.where(events.table_id == table, events.number >= first)
    return connection.execute(query.order_by(events.number).limit(most)).all()


def clicks_from(connection: Connection, table: str, first: int) -> set[tuple[Any, Any]]:
    """Seats and their clicks. Every undo is among them, since no stale key would stop a repeat."""
    events = schema.events.c
    is_wanted = (events.number >= first) | (events.kind == "undo")
    query = select(events.seat, events.click).where(events.table_id == table, is_wanted)
    return {(seat, click) for seat, click in connection.execute(query)}


_INSERTS = {kind: insert(kind) for kind in (schema.events, schema.chat, schema.moments)} | {
    kind: insert(kind).prefix_with("OR REPLACE") for kind in (schema.feedback, schema.checkpoints)
}


def add_row(connection: Connection, kind: Table, table: str, /, **values: Any) -> None:
    connection.execute(_INSERTS[kind], {"table_id": table, **values})


def note_latest_moment(
    connection: Connection, table: str, seat: int, sitter: int, note: str
) -> None:
    flags = schema.moments.c
    is_theirs = (flags.table_id == table) & (flags.seat == seat) & (flags.sitter == sitter)
    latest = select(func.max(flags.id)).where(is_theirs)
    connection.execute(
        update(schema.moments).where(flags.id == latest.scalar_subquery()).values(note=note)
    )


def held_by(holder: str) -> Any:
    """A condition on tables. A holder is a hash, which no name is long enough to contain."""
    return (tables.c.owner == holder) | tables.c.seats.cast(Text).contains(holder)
