"""The lab page's reports: a folder each, in the data folder."""

import re
import secrets
import shutil
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from kibitz.table.base.auth import Missing
from kibitz.table.storage.home import write_durably

FOLDER, DRAFTS = "reports", ".drafts"
PAGE, SUMMARY, RECORDS = "report.html", "summary.json", "report-replays"


class StoredFault(BaseModel):
    file: str
    line: int
    source: str
    message: str


class StoredFinding(BaseModel):
    kind: str
    question: str
    severity: str
    title: str
    evidence: str
    record: Annotated[str, Field(pattern=r"^[\w-]+$")]
    fault: StoredFault | None


class StoredFigure(BaseModel):
    estimate: float
    interval: tuple[float, float] | None


class Series(BaseModel):
    label: str
    games: int
    metrics: dict[str, StoredFigure]
    titles: dict[str, str] = {}


class Summary(BaseModel):
    """`copy_id` names the kept copy that was played, under which the witnesses replay.

    `play` is the same for two versions that differ only in text that no rule reads.
    """

    version: Literal[1] = 1
    id: str
    kind: Literal["playtest", "balance", "compare"]
    game: str
    reference: str
    copy_id: Annotated[str, Field(pattern=r"^\w+$")]
    fingerprint: str
    at: float
    setup: str
    extent: str
    verdict: list[str]
    findings: list[StoredFinding]
    unsettled: list[str]
    experimented: bool = False
    trust: str | None = None
    not_done: list[str] = []
    unchecked: list[str] | None = None
    play: str | None = None
    series: list[Series]
    changes: dict[str, Any] | None


def new_id() -> str:
    return secrets.token_hex(8)


def start_draft(data: Path, report: str) -> Path:
    """Whatever a killed server left unfinished goes now."""
    drop_drafts(data)
    (draft := data / FOLDER / DRAFTS / report).mkdir(parents=True)
    return draft


def drop_drafts(data: Path) -> None:
    shutil.rmtree(data / FOLDER / DRAFTS, ignore_errors=True)


def keep(data: Path, draft: Path, summary: Summary) -> None:
    write_durably(draft / SUMMARY, summary.model_dump_json().encode())
    draft.rename(data / FOLDER / summary.id)


def places(data: Path) -> list[Path]:
    return sorted((data / FOLDER).glob("[0-9a-f]" * 16))


def place_of(data: Path, report: str) -> Path:
    if not (re.fullmatch(r"[0-9a-f]{16}", report) and (data / FOLDER / report).is_dir()):
        raise Missing("There is no such report. It may have been deleted.")
    return data / FOLDER / report


def read(place: Path) -> Summary:
    try:
        summary = Summary.model_validate_json((place / SUMMARY).read_bytes())
    except (OSError, ValueError):
        raise Missing(
            f"{place / SUMMARY} is damaged, or from a newer Kibitz. "
            "Delete its folder, and run the lab again."
        ) from None
    return summary.model_copy(update={"id": place.name})


def of_game(data: Path, game: str) -> tuple[list[Summary], list[str]]:
    """Its reports, the newest first; and a word about each of any game's that cannot be read."""
    found, troubles = [], []
    for place in places(data):
        try:
            found.append(read(place))
        except Missing as error:
            troubles.append(str(error))
    return sorted((each for each in found if each.game == game), key=lambda s: -s.at), troubles
