import ast
import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from kibitz.folder.fingerprints import outline

from helpers import ROOT, kibitz, read_rows

ALL_ROWS = """
import json, sys
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import plan_trial, with_policies

for game in map(load_game, bundled_ids()):
    for bot in sys.argv[1:] or ["random", "search:3", *game.personas]:
        turns = {"random": 150, "search:3": 2}.get(bot, 30)
        trial = with_policies(plan_trial(game, bots=[bot], seed=7, max_turns=turns))
        games = range(5 if bot == "random" else 1)
        print(game.fingerprint, json.dumps(play_batch(trial, games, BatchOptions(rows=True)).rows))
"""


def all_rows(python, hash_seed, *bots):
    """The other Python has nothing installed, so it borrows this one's chardet."""
    path = os.pathsep.join([str(ROOT / "src"), sysconfig.get_path("purelib")])
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": path}
    with tempfile.TemporaryDirectory() as empty_cache:
        environment["KIBITZ_CACHE"] = empty_cache
        return subprocess.check_output([python, "-c", ALL_ROWS, *bots], env=environment, text=True)


def another_python():
    """3.13 beside 3.11, or 3.11 beside anything else."""
    version = "3.13" if sys.version_info < (3, 12) else "3.11"
    homes = [Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"), "versions")]
    found = [python for home in homes for python in home.glob(f"{version}*/bin/python")]
    for python in filter(None, [*found, shutil.which(f"python{version}")]):
        if subprocess.run([python, "-c", ""], capture_output=True, check=False).returncode == 0:
            return python
    return None


def test_rows_and_fingerprints_are_the_same_under_another_hash_seed_and_python():
    rows, other = all_rows(sys.executable, "1"), another_python()
    assert '"ending"' in rows and "crashed" not in rows
    assert all_rows(other or sys.executable, "2") == rows
    if not other:
        pytest.skip("Only the hash seed was changed: 3.11 and 3.13 are not both installed")


def test_an_ordinary_import_has_the_same_outline_with_the_field_that_python_3_15_adds():
    def outline_with(**added):
        statement = (tree := ast.parse("import math")).body[0]
        vars(statement).update(added, _fields=("names", *added))
        return outline(tree)

    assert outline_with() == outline_with(is_lazy=0) != outline_with(is_lazy=1)


def test_training_and_its_games_are_the_same_under_another_hash_seed():
    rows = all_rows(sys.executable, "1", "learned:2000")
    assert "crashed" not in rows and all_rows(sys.executable, "2", "learned:2000") == rows


def test_a_seed_gives_the_games_that_it_always_has(cli):
    cli("simulate", "crazy-eights", "--games", 50, "--seed", 1, "--jobs", 1, "--out", "rows.jsonl")
    assert hashlib.sha256(Path("rows.jsonl").read_bytes()).hexdigest()[:12] == "2de2d2d6cf5f"


def test_rows_and_summary_are_the_same_on_one_and_two_workers(tmp_path):
    run = [
        "simulate",
        "quantum-orcas",
        "--bots",
        "greedy,random",
        "--rotate",
        "--games",
        101,
        "--json",
    ]
    one, two = (kibitz(*run, "--jobs", n, "--out", tmp_path / f"{n}.jsonl") for n in (1, 2))
    assert one.returncode == 0 and one.stdout == two.stdout
    rows = read_rows(tmp_path / "1.jsonl")
    assert len(rows) == 101 and rows == read_rows(tmp_path / "2.jsonl")


def test_a_game_depends_only_on_the_runs_seed_and_its_number(cli):
    for games in (5, 40):
        cli("simulate", "pig", "--games", games, "--jobs", 1, "--out", f"{games}.jsonl")
    assert read_rows("5.jsonl") == read_rows("40.jsonl")[:5]
