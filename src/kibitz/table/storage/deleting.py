"""Deleting a table. What its players wrote for the designer can outlive it."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import Connection, delete, select, update

from kibitz.table.storage import schema
from kibitz.table.storage.rows import DELETED, TableRow, change_table, find_table

UNFINISHED = "unfinished"


def count_feedback(connection: Connection, tables: Collection[str]) -> Counter[str]:
    """How many forms and flags each table has."""
    counts = Counter[str]()
    for kind in (schema.feedback, schema.moments):
        counts.update(
            connection.scalars(select(kind.c.table_id).where(kind.c.table_id.in_(tables)))
        )
    return counts


def drop_table(connection: Connection, table: str, with_feedback: bool) -> None:
    """A table that keeps its feedback keeps the setup, seats and result that explain it."""
    earlier = update(schema.tables).where(schema.tables.c.rematch == table)
    connection.execute(earlier.values(rematch=None))
    if with_feedback or not count_feedback(connection, [table]):
        connection.execute(delete(schema.tables).where(schema.tables.c.id == table))
    elif row := find_table(connection, table):
        result = row.result or _result_so_far(connection, row)
        change_table(connection, table, status=DELETED, result=result, story=None, record=None)
        for kind in (schema.events, schema.checkpoints, schema.chat):
            connection.execute(delete(kind).where(kind.c.table_id == table))


def _result_so_far(connection: Connection, row: TableRow) -> dict[str, object]:
    events = schema.events.c
    by_bots = select(events.seat).where(events.table_id == row.id, events.by_bot).distinct()
    helped = sorted(seat for seat in connection.scalars(by_bots) if row.seats[seat].holder)
    nothing = {"winners": [], "people": [], "turns": 0, "seconds": 0, "cooperative": False}
    return {"ending": UNFINISHED, "helped": helped, **nothing}
