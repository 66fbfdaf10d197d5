"""Making a record, and opening one with the rules that it names, even if those have changed."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kibitz import __version__
from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.package import python_version
from kibitz.engine.replay.records import MOST_BYTES, Record, damaged, digest, parse_record
from kibitz.engine.replay.resume import ReplayedRecord, replay
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import still_known
from kibitz.folder.loading import GameFolder, load_game


class SavedGame(NamedTuple):
    folder: GameFolder
    record: Record
    replay: ReplayedRecord
    warnings: list[str]


def record_of(folder: GameFolder, match: Match, bots: tuple[str, ...], seed: int) -> Record:
    assert match.outcome is not None and match.answers is not None
    return Record(
        kibitz=__version__,
        game=folder.reference,
        fingerprint=folder.fingerprint,
        config=match.setup.config,
        seed=seed,
        bots=list(bots),
        ending=match.outcome.ending,
        digest=digest(match),
        answers=match.answers,
        python=python_version(),
    )


def read_record(path: Path) -> Record:
    return parse_record(_read(path), str(path))


def open_record(path: Path, game: str | None = None) -> SavedGame:
    record = read_record(path)
    try:
        folder = load_game(record.game if game is None else game)
    except BadInput as error:
        hint = " If the game has moved, name its folder with --game." if game is None else ""
        raise BadInput(f"{path} needs its game. {error}{hint}") from None
    return replay_under(folder, record, str(path))


def replay_under(folder: GameFolder, record: Record, path: str) -> SavedGame:
    same_rules = folder.fingerprint == record.fingerprint
    options = record.config.options
    options = options if same_rules else still_known(folder.rules, options)
    try:
        again = replay(replace(record.config, options=options).under(folder.rules), record)
    except BadInput as error:
        if same_rules:
            raise damaged(path, str(error).rstrip(".")) from None
        raise BadInput(f"The rules have changed, and cannot set up {path}. {error}") from None
    if same_rules and again.divergence and record.python not in ("", python_version()):
        raise BadInput(
            f"{path} does not replay: {again.divergence}. It was saved by Python {record.python}, "
            f"and this is {python_version()}. `kibitz check` finds sums that differ on them."
        )
    if same_rules and again.divergence:
        raise BadInput(
            f"{path} is damaged, or the rules do not replay: {again.divergence}. "
            "Use another copy, or run `kibitz check` on the game."
        )
    warnings = [] if same_rules else ["the rules have changed since this game was saved."]
    if again.divergence:
        warnings.append(
            f"the replay leaves the record in turn {again.match.turns}: {again.divergence}."
        )
    return SavedGame(folder.under(again.match.setup), record, again, warnings)


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise BadInput(
                f"There is no file {path}. `kibitz playtest` saves records by its report."
            )
        if path.stat().st_size > MOST_BYTES:
            raise BadInput(f"{path} is over {MOST_BYTES // 10**6} MB, too large to be a record.")
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from None
