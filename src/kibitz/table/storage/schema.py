"""The database's tables. A change here needs a migration in migrations/versions."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _table_id(primary_key: bool = False) -> Column[str]:
    link = ForeignKey("tables.id", ondelete="CASCADE")
    return Column(
        "table_id", Text, link, primary_key=primary_key, nullable=False, index=not primary_key
    )


tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False, index=True),
    Column("title", Text, nullable=False),
    Column("reference", Text, nullable=False),
    Column("copy", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("edition", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("max_turns", Integer, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("owner", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("seats", JSON, nullable=False),
    Column("opened_at", Float, nullable=False),
    Column("clock", BigInteger, nullable=False),
    Column("time_given_to", Float),
    Column("rematch", Text),
    Column("result", JSON(none_as_null=True)),
    Column("design", JSON(none_as_null=True)),
    Column("story", JSON(none_as_null=True)),
    Column("record", Text),
    Column("halt", JSON(none_as_null=True)),
)

events = Table(
    "events",
    metadata,
    _table_id(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("seat", Integer),
    Column("parts", JSON, nullable=False),
    Column("time", BigInteger),
    Column("click", Text),
    Column("by_bot", Boolean, nullable=False),
    Column("at", Float, nullable=False),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    _table_id(primary_key=True),
    Column("number", Integer, nullable=False),
    Column("seal", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

chat = Table(
    "chat",
    metadata,
    Column("id", Integer, primary_key=True),
    _table_id(),
    Column("name", Text),
    Column("seat", Integer),
    Column("text", Text, nullable=False),
)

moments = Table(
    "moments",
    metadata,
    Column("id", Integer, primary_key=True),
    _table_id(),
    Column("name", Text, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("step", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("note", Text, nullable=False),
    Column("sitter", Integer, nullable=False, server_default="0"),
)

feedback = Table(
    "feedback",
    metadata,
    _table_id(primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("answers", JSON, nullable=False),
    Column("at", Float, nullable=False),
    Column("sitter", Integer, primary_key=True, server_default="0"),
)

playtests = Table(
    "playtests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("reference", Text, nullable=False),
    Column("copy", Text, nullable=False),
    Column("edition", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("bots", JSON, nullable=False),
    Column("cap", Integer, nullable=False),
    Column("opened_at", Float, nullable=False),
)

# A visit outlives its table, so that deleting a table does not raise the cap.
visits = Table(
    "visits",
    metadata,
    Column("playtest_id", Text, ForeignKey("playtests.id", ondelete="CASCADE"), primary_key=True),
    Column("holder", Text, primary_key=True),
    Column("table_id", Text, nullable=False),
)
