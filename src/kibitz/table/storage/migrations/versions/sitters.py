"""A form and a flag for each person who sat in a seat, and results that say where a bot helped."""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("moments", sa.Column("sitter", sa.Integer, nullable=False, server_default="0"))
    with op.batch_alter_table("feedback", naming_convention={"pk": "pk_feedback"}) as feedback:
        feedback.add_column(sa.Column("sitter", sa.Integer, nullable=False, server_default="0"))
        feedback.drop_constraint("pk_feedback", type_="primary")
        feedback.create_primary_key("pk_feedback", ["table_id", "seat", "sitter"])
    _credit_bots()


def _credit_bots() -> None:
    db = op.get_bind()
    answers = defaultdict(list)
    for table, kind, seat, by_bot in db.exec_driver_sql(
        """SELECT table_id, events.kind, seat, by_bot FROM events JOIN tables ON id = table_id
        WHERE json_valid(result) AND json_valid(seats) AND events.kind IN ('answer', 'undo')
        AND json_extract(seats, '$[' || seat || '].holder') IS NOT NULL
        ORDER BY table_id, number"""
    ):
        if kind == "answer":
            answers[table, seat].append(by_bot)
        elif answers[table, seat]:
            answers[table, seat].pop()
    helped = defaultdict(list)
    for (table, seat), by_bots in sorted(answers.items()):
        if any(by_bots):
            helped[table].append(seat)
    for table, seats in helped.items():
        db.exec_driver_sql(
            "UPDATE tables SET result = json_set(result, '$.helped', json(?)) WHERE id = ?",
            (str(seats), table),
        )
