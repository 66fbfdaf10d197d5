"""Blind playtests, and why a game's code was halted."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tables", sa.Column("halt", sa.JSON(none_as_null=True)))
    op.create_table(
        "playtests",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("reference", sa.Text, nullable=False),
        sa.Column("copy", sa.Text, nullable=False),
        sa.Column("edition", sa.Text, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("bots", sa.JSON, nullable=False),
        sa.Column("cap", sa.Integer, nullable=False),
        sa.Column("opened_at", sa.Float, nullable=False),
    )
    link = sa.ForeignKey("playtests.id", ondelete="CASCADE")
    op.create_table(
        "visits",
        sa.Column("playtest_id", sa.Text, link, primary_key=True),
        sa.Column("holder", sa.Text, primary_key=True),
        sa.Column("table_id", sa.Text, nullable=False),
    )
