"""Trained policies on disk, each under a hash of everything that shaped it."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from kibitz.bots.learning.policies import Habit, Policy, Tactic
from kibitz.bots.learning.training import train
from kibitz.engine.base.package import code_version
from kibitz.engine.rules.setups import Setup

MOST_FILES = 200
TRAINING_SEED = 0


def trained(
    fingerprint: str, setup: Setup, seed: int, work: int, deadline: float | None = None
) -> Policy:
    """The cache only saves time: a missing, damaged or unwritable one changes no result."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        return _parse(_path(fingerprint, setup, seed, work).read_text(encoding="utf-8"))
    policy = train(setup, seed, work, deadline)
    with suppress(OSError):
        _store(_path(fingerprint, setup, seed, work if deadline is None else policy.work), policy)
    return policy


def _path(fingerprint: str, setup: Setup, seed: int, work: int) -> Path:
    settings = [setup.players, setup.edition, setup.options, setup.max_turns]
    code = code_version("bots", "engine", "kit")
    name = hashlib.sha256(json.dumps([code, fingerprint, settings, seed, work]).encode())
    return _folder() / "policies" / f"{name.hexdigest()[:32]}.json"


def _folder() -> Path:
    if chosen := os.environ.get("KIBITZ_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("kibitz")


def _parse(text: str) -> Policy:
    checksum, _, body = text.partition("\n")
    if checksum != hashlib.sha256(body.encode()).hexdigest():
        raise ValueError("The file is damaged.")
    data = json.loads(body)
    habits = {Tactic(*tactic): Habit(*habit) for tactic, habit in data["habits"]}
    return Policy(data["weights"], habits, None, data["work"])


def _store(path: Path, policy: Policy) -> None:
    body = json.dumps(
        {"weights": policy.weights, "habits": [*policy.habits.items()], "work": policy.work}
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{hashlib.sha256(body.encode()).hexdigest()}\n{body}", encoding="utf-8")
    for old in sorted(path.parent.glob("*.json"), key=lambda file: file.stat().st_mtime)[
        :-MOST_FILES
    ]:
        old.unlink()
