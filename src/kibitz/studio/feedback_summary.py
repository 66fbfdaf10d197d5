"""What players said of their games: answers and flagged moments, for the host to read."""

import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Table, func, select

from kibitz.engine.base.data import Json
from kibitz.sheets.formats.writing import csv_file
from kibitz.table.storage import finished_games, schema
from kibitz.table.storage.deleting import UNFINISHED
from kibitz.table.storage.finished_games import IS_OVER, Sitting
from kibitz.table.storage.reading import reading
from kibitz.table.storage.rows import IS_UNFINISHED
from kibitz.table.storage.schema import tables

Cells = list[str | int]

_ABOUT_THE_GAME: Cells = [
    *("Game", "Rules version", "Edition", "Players", "Options", "Bots sat in", "Design table"),
    *("Opened", "Ending", "Turns", "Seconds", "Seat", "Name", "Won", "Replay"),
]


class Responses(NamedTuple):
    """One finished table, with its players' forms and flags."""

    sitting: Sitting
    forms: list[Json]
    moments: list[Json]


def overview(data: Path) -> Json:
    """The games that people have finished, the latest first."""
    waiting = select(func.count()).select_from(schema.moments.join(tables))
    games: dict[str, Json] = {}
    with reading(data) as db:
        found = _responses(db, None)
        flags_to_come = db.scalar(waiting.where(IS_UNFINISHED))
    for sitting, _, _ in found:
        games.setdefault(sitting.game, {"id": sitting.game, "name": sitting.title, "games": 0})
        games[sitting.game]["games"] += 1
    return {"games": list(games.values()), "flags_to_come": flags_to_come}


def responses_to(data: Path, game: str) -> list[Responses]:
    """The newest first."""
    with reading(data) as db:
        return _responses(db, game)


def _responses(db: Connection, game: str | None) -> list[Responses]:
    def by_table(kind: Table) -> defaultdict[str, list[Json]]:
        query = select(kind).join(tables).where(IS_OVER).order_by(*kind.primary_key)
        rows = defaultdict(list)
        for row in db.execute(query if game is None else query.where(tables.c.game == game)):
            rows[row.table_id].append(row._asdict())
        return rows

    forms, moments = by_table(schema.feedback), by_table(schema.moments)
    found = [
        Responses(sitting, forms[sitting.played.table], moments[sitting.played.table])
        for sitting in finished_games.sittings(db, game)
    ]
    return [each for each in found if each.sitting.counts or each.forms or each.moments]


def whether_won(sitting: Sitting, said: Json) -> str:
    """Of whoever wrote a form or a flag. A win that was not all their own says so."""
    seat = sitting.seats[said["seat"]]
    if said["name"] != seat.name:
        return "left the seat"
    if said["seat"] not in sitting.played.winners:
        return "no"
    if said["seat"] in sitting.helped:
        return "with a bot's help"
    return "after taking over" if seat.earlier_names else "yes"


def answers_csv(found: list[Responses], address: str, separator: str) -> bytes:
    """A row a form, and a column for each question that any version asked."""
    forms = [(each.sitting, form, _by_question(form)) for each in found for form in each.forms]
    questions = list(dict.fromkeys(question for *_, answers in forms for question in answers))
    rows = [
        [
            *_about(sitting, form, address),
            *(answers.get(question, "") for question in questions),
            _ended_by(sitting),
        ]
        for sitting, form, answers in forms
    ]
    return csv_file([[*_ABOUT_THE_GAME, *questions, "Ended by"], *rows], separator)


def _by_question(form: Json) -> dict[str, str]:
    """A form that asks one thing twice keeps both answers."""
    answers: dict[str, str] = {}
    for question, answer in form["answers"]:
        answers[question] = "\n".join(filter(None, [answers.get(question), answer]))
    return answers


def moments_csv(found: list[Responses], address: str, separator: str) -> bytes:
    rows = [
        [
            *_about(each.sitting, moment, address),
            moment["turn"],
            moment["note"],
            _ended_by(each.sitting),
        ]
        for each in found
        for moment in each.moments
    ]
    return csv_file([[*_ABOUT_THE_GAME, "Flagged turn", "Note", "Ended by"], *rows], separator)


def _about(sitting: Sitting, said: Json, address: str) -> Cells:
    conditions, played, seat = sitting.conditions, sitting.played, said["seat"]
    replay = f"{address}/replays/{played.table}?step={said.get('step', 0)}&seat={seat}"
    return [
        sitting.title,
        f"v{conditions.fingerprint}",  # Bare, one such as 12e45 would be read as a number.
        conditions.config.edition,
        conditions.config.players,
        ", ".join(f"{name}={value}" for name, value in sorted(conditions.config.options.items())),
        _yes_or_no(conditions.with_bots),
        _yes_or_no(conditions.design),
        time.strftime("%Y-%m-%d %H:%M", time.localtime(sitting.opened_at)),
        played.ending,
        *(("", "") if played.ending == UNFINISHED else (played.turns, played.seconds)),
        seat + 1,
        said["name"],
        whether_won(sitting, said),
        "" if sitting.is_deleted else replay,
    ]


def _ended_by(sitting: Sitting) -> str:
    return ", ".join(sitting.stopped_by)


def _yes_or_no(holds: bool) -> str:
    return "yes" if holds else "no"
