"""Blind playtests, and the table that each of their visitors was given."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from kibitz.engine.components.declarations import Setting
from kibitz.table.storage.rows import FINISHED
from kibitz.table.storage.schema import feedback, playtests, tables, visits


class Playtest(NamedTuple):
    """`bots` has one for each seat, and None for the visitor's. `cap` is the most visitors."""

    id: str
    game: str
    title: str
    reference: str
    copy: str
    edition: str
    options: dict[str, Setting]
    bots: list[str | None]
    cap: int
    opened_at: float


class Turnout(NamedTuple):
    visitors: int
    finished: int
    forms: int


def add(db: Connection, playtest: Playtest) -> None:
    db.execute(insert(playtests), playtest._asdict())


def drop(db: Connection, playtest: str) -> None:
    """Its tables stay."""
    db.execute(delete(playtests).where(playtests.c.id == playtest))


def find(db: Connection, playtest: str) -> Playtest | None:
    found = db.execute(select(playtests).where(playtests.c.id == playtest)).first()
    return None if found is None else Playtest(*found)


def list_all(db: Connection) -> list[Playtest]:
    """The newest first."""
    query = select(playtests).order_by(playtests.c.opened_at.desc())
    return [Playtest(*found) for found in db.execute(query)]


def add_visit(db: Connection, playtest: str, holder: str, table: str) -> None:
    db.execute(insert(visits), {"playtest_id": playtest, "holder": holder, "table_id": table})


def table_of(db: Connection, playtest: str, holder: str) -> str | None:
    is_theirs = (visits.c.playtest_id == playtest) & (visits.c.holder == holder)
    table: str | None = db.scalar(select(visits.c.table_id).where(is_theirs))
    return table


def turnout(db: Connection, playtest: str) -> Turnout:
    theirs = select(visits.c.table_id).where(visits.c.playtest_id == playtest)
    queries = (
        select(func.count()).where(visits.c.playtest_id == playtest),
        select(func.count()).where(tables.c.id.in_(theirs), tables.c.status == FINISHED),
        select(func.count()).where(feedback.c.table_id.in_(theirs)),
    )
    return Turnout(*(db.scalar(query) or 0 for query in queries))
