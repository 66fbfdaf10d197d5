"""A migration keeps every row, or else changes nothing."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory
from filelock import FileLock
from serving import Server
from stored import FILE, files_in, query, released_data, rows_in

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.table.storage import migrating, schema
from kibitz.table.storage.backups import backups_in
from kibitz.table.storage.database import open_engine
from kibitz.table.storage.finished_games import people_of
from kibitz.table.storage.home import LOCK_FILE

LATEST = ScriptDirectory(migrating.MIGRATIONS).get_current_head()
REBUILD = f"""
    for name in {list(schema.metadata.tables)}:
        with op.batch_alter_table(name, recreate="always"):
            pass
"""
CHECKPOINTS = "INSERT INTO checkpoints SELECT id, 1, 'seal', x'00ff' FROM tables"
PLAYTEST = "INSERT INTO playtests VALUES ('link', 'pig', 'Pig', 'pig', '', '', '{}', '[]', 5, 0)"
VISITS = "INSERT INTO visits SELECT 'link', id, id FROM tables"


@pytest.fixture
def data(tmp_path):
    """Of today's version, with rows in every table."""
    migrating.migrate(data := released_data(tmp_path))
    shutil.rmtree(data / "backups", ignore_errors=True)
    for statement in (CHECKPOINTS, PLAYTEST, VISITS):
        query(data / FILE, statement)
    assert all(rows_in(data / FILE).values())
    return data


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    scripts = shutil.copytree(migrating.MIGRATIONS, tmp_path / "migrations")

    def add(body):
        head = f"from alembic import op\nrevision, down_revision = 'next', {LATEST!r}\n"
        (scripts / "versions/next.py").write_text(f"{head}def upgrade():\n{body}")
        monkeypatch.setattr(migrating, "MIGRATIONS", scripts)
        return scripts

    return add


def upgraded(rows):
    return rows | {"alembic_version": [{"version_num": "next"}]}


def test_rebuilding_each_table_keeps_every_row_and_every_link(data, add_migration):
    before = rows_in(data / FILE)
    add_migration(REBUILD)
    engine = open_engine(data)
    assert rows_in(data / FILE) == upgraded(before)
    with engine.begin() as connection:
        connection.exec_driver_sql("DELETE FROM tables")
        connection.exec_driver_sql("DELETE FROM playtests")
    engine.dispose()
    assert [name for name, rows in rows_in(data / FILE).items() if rows] == ["alembic_version"]


def test_the_backup_has_what_was_only_in_the_write_ahead_log(data, add_migration, tmp_path):
    with closing(sqlite3.connect(data / FILE, isolation_level=None)) as still_open:
        still_open.execute("UPDATE chat SET text = 'Only in the log'")
        assert b"Only in the log" not in (data / FILE).read_bytes()
        before = rows_in(data / FILE)
        add_migration("    op.execute('DELETE FROM chat')")
        migrating.migrate(data)
    [backup] = (data / "backups").iterdir()
    assert backup.name.endswith(f"version-{LATEST}.sqlite")
    assert rows_in(shutil.copy(backup, tmp_path / "restored.sqlite")) == before
    migrating.migrate(data)
    assert backups_in(data) == [backup]


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("DELETE FROM tables WHERE status = 'finished'", "rows of chat, checkpoints, events"),
        ("UPDATE tables SET id = NULL", "NOT NULL"),
    ],
)
def test_a_migration_that_breaks_a_key_changes_nothing(data, add_migration, statement, words):
    before = rows_in(data / FILE)
    add_migration(f"{REBUILD}    op.execute({statement!r})")
    with pytest.raises(BadInput, match=f"cannot be upgraded: {words}"):
        migrating.migrate(data)
    assert rows_in(data / FILE) == before and not backups_in(data)


def test_rows_that_had_no_table_before_do_not_stop_a_migration(data, add_migration):
    query(data / FILE, "DELETE FROM tables WHERE status = 'playing'")
    before = rows_in(data / FILE)
    add_migration(REBUILD)
    migrating.migrate(data)
    assert rows_in(data / FILE) == upgraded(before)


def test_a_migration_that_is_killed_halfway_leaves_the_database_whole(data, add_migration):
    before = rows_in(data / FILE)
    scripts = add_migration(
        f"    op.execute('PRAGMA cache_size = 1'){REBUILD}"  # So that its pages reach the disk.
        "    op.execute('DELETE FROM events')\n    print('halfway', flush=True)\n    input()"
    )
    program = (
        "import sys, pathlib; from kibitz.table.storage import migrating as m;"
        "m.MIGRATIONS, data = map(pathlib.Path, sys.argv[1:]); m.migrate(data)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program, scripts, data], **pipes) as process:
        said = process.stdout.readline()
        process.kill()
    assert said == "halfway\n" and (data / f"{FILE}-wal").stat().st_size
    add_migration(REBUILD)
    migrating.migrate(data)
    assert rows_in(data / FILE) == upgraded(before)
    assert rows_in(backups_in(data)[0]) == before


def test_without_a_backup_there_is_no_migration(data, add_migration):
    before = rows_in(data / FILE)
    (data / "backups").write_text("A file is in the way.")
    add_migration(REBUILD)
    with pytest.raises(BadInput, match="cannot hold the tables"):
        migrating.migrate(data)
    assert rows_in(data / FILE) == before


def test_nothing_is_migrated_under_an_older_server(data, add_migration):
    before = rows_in(data / FILE)
    add_migration(REBUILD)
    with FileLock(data / LOCK_FILE), pytest.raises(BadInput, match="older Kibitz is serving"):
        migrating.migrate(data)
    assert rows_in(data / FILE) == before


def test_a_first_start_that_fails_leaves_no_database_to_be_taken_for_damaged(
    tmp_path, add_migration
):
    add_migration("    op.execute('nonsense')")
    with pytest.raises(BadInput, match="cannot be made"):
        migrating.migrate(data := tmp_path / "new")
    assert not list(data.glob("*.sqlite*"))
    add_migration(REBUILD)
    migrating.migrate(data)
    assert rows_in(data / FILE)["alembic_version"] == [{"version_num": "next"}]


def test_the_first_releases_rows_all_survive(tmp_path):
    query((data := released_data(tmp_path)) / FILE, CHECKPOINTS)
    before = rows_in(data / FILE)
    migrating.migrate(data)
    after = rows_in(data / FILE)
    for name in set(before) - {"alembic_version"}:
        assert [{column: row[column] for column in before[name][0]} for row in after[name]] == (
            before[name]
        )


def test_peoples_figures_are_read_from_the_first_release_without_migrating_it(tmp_path):
    before = files_in(data := released_data(tmp_path))
    found = people_of(load_game("crazy-eights"), data)
    assert [game.turns for group in found.groups for game in group.played_out] == [44]
    assert files_in(data) == before
    with Server(data):
        assert people_of(load_game("crazy-eights"), data) == found
