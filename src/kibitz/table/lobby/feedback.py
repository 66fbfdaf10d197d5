"""The playtest form that each player gets after a game."""

import time
from collections.abc import Sequence
from typing import Any

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.kit.looks import QUESTIONS
from kibitz.table.base.auth import Forbidden, Visitor
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.rooms.sitters import sitters_among
from kibitz.table.storage import rows, schema
from kibitz.table.storage.rows import FINISHED, TableRow


async def questions_at(lobby: Lobby, row: TableRow) -> Sequence[str]:
    try:
        return (await lobby.shelf.box(row.copy, row.game)).lid.questions
    except (BadInput, Failure):
        return QUESTIONS


async def save(
    lobby: Lobby,
    row: TableRow,
    visitor: Visitor,
    seat: int,
    sitter: int | None,
    answers: Sequence[str],
) -> None:
    """Each answer is kept with its question, so it makes sense whatever becomes of the game."""
    mine = sitters_among(row.seats, visitor.holders)
    if not (
        writers := [each for each in mine if each.seat == seat and sitter in (each.sitter, None)]
    ):
        raise Forbidden("Only those who played can fill in this form.")
    questions = await questions_at(lobby, row)
    if row.status != FINISHED or len(answers) != len(questions):
        raise BadInput(f"The form comes after the game, and has {len(questions)} questions.")
    if not any(answer.strip() for answer in answers):
        raise BadInput("The form is empty. Answer at least one question.")
    values: dict[str, Any] = {
        **writers[-1]._asdict(),
        "answers": list(zip(questions, answers, strict=True)),
        "at": time.time(),
    }
    await lobby.database.run(lambda db: rows.add_row(db, schema.feedback, row.id, **values))
