"""Records: a game as its setup, seed and answers, in versioned JSON that holds no code."""

import hashlib
import json
from dataclasses import dataclass, fields
from typing import Any

from kibitz.engine.base.chance import SEED_LIMIT
from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.declarations import OWN_COPY
from kibitz.engine.components.values import to_json
from kibitz.engine.components.walker import Unsupported
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.referee import Answer
from kibitz.engine.rules.setups import Configuration
from kibitz.engine.state.outcomes import CRASHED
from kibitz.engine.state.snapshots import states_in_order

FORMAT = "kibitz-record"
VERSION = 1
MOST_BYTES = 50_000_000
PERSON = "person"  # Among a record's bots, a seat that a person played.


@dataclass(frozen=True)
class Record:
    kibitz: str
    game: str
    fingerprint: str
    config: Configuration
    seed: int
    bots: list[str]
    ending: str
    digest: str
    answers: list[Answer]
    python: str = ""

    def to_text(self) -> str:
        """One answer a line, so that a record can be read and compared."""
        known = vars(self) | vars(self.config)
        head = {"format": FORMAT, "version": VERSION, "python": self.python}
        head |= {name: known[name] for name in _FIELD_TYPES if name != "answers"}
        answers = ",\n".join(f"  {json.dumps(answer)}" for answer in self.answers)
        lines = "".join(
            f" {json.dumps(name)}: {json.dumps(value)},\n" for name, value in head.items()
        )
        return f'{{\n{lines} "answers": [\n{answers}\n ]\n}}\n'


_FIELD_TYPES: dict[str, type] = {
    "kibitz": str,
    "game": str,
    "fingerprint": str,
    "players": int,
    "edition": str,
    "options": dict,
    "max_turns": int,
    "seed": int,
    "bots": list,
    "ending": str,
    "digest": str,
    "answers": list,
}


_ANSWER_FORMS = [[seat, list, *time] for seat in (int, type(None)) for time in ([], [int])]


def damaged(source: str, why: str) -> BadInput:
    return BadInput(f"{source} is damaged: {why}. Use another copy, or save the game again.")


def parse_record(content: bytes, source: str) -> Record:
    """Read a record, naming `source` in any complaint."""
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise damaged(source, "it is not complete JSON, so it may not be a record at all") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadInput(
            f"{source} is not a Kibitz record. `kibitz playtest` saves some by its report."
        )
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise damaged(source, "it has no format version")
    if version > VERSION:
        raise BadInput(
            f"{source} was saved by a newer Kibitz (record version {version}; this one reads "
            f"up to {VERSION}). Upgrade Kibitz to open it."
        )
    for name, kind in _FIELD_TYPES.items():
        if type(data.get(name)) is not kind:
            raise damaged(source, f"its {name!r} is missing or of the wrong kind")
    if not 0 <= data["seed"] < SEED_LIMIT:
        raise damaged(source, "its seed is out of range")
    if not all(isinstance(name, str) for name in data["bots"]):
        raise damaged(source, "its 'bots' are not all names")
    for number, answer in enumerate(data["answers"], start=1):
        if type(answer) is not list or list(map(type, answer)) not in _ANSWER_FORMS:
            raise damaged(source, f"answer {number} is not a seat with its choice")
    data["answers"] = [tuple(answer) for answer in data["answers"]]
    given = {name: data[name] for name in _FIELD_TYPES}
    config = Configuration(*[given.pop(field.name) for field in fields(Configuration)])
    return Record(**given, config=config, python=str(data.get("python", ""))[:10])


def digest(match: Match) -> str:
    """A short hash of how a match stands: its outcome, its counts and where everything lies."""
    ending, winners, _ = match.outcome or ("", (), None)
    summary: list[Any] = [ending, winners, match.turns, match.decisions, match.clock.now]
    if ending != CRASHED:  # A loop is cut off at no fixed point.
        summary += [to_json([zone[:] for zone in match.zones]), [s.left for s in match.supplies]]
        summary += map(_json_or_kind, states_in_order(match))
        for holder in match.attributes():
            names = sorted(name for name in holder if not name.startswith(f"{OWN_COPY}_"))
            summary += [[name, _json_or_kind(holder[name])] for name in names]
    return hashlib.sha256(json.dumps(summary).encode()).hexdigest()[:16]


def _json_or_kind(value: Any) -> Any:
    try:
        return to_json(value)
    except (Unsupported, RecursionError):
        return type(value).__name__
