"""Writing a new game's folder, whole or not at all."""

import os
import shutil
import tempfile
from pathlib import Path

from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.base.package import ROOT
from kibitz.starters.names import renamed, title_for

TEMPLATES = ROOT / "starters/templates"
_LEAVES_A_FOLDER_EMPTY = {".git", ".DS_Store"}


def template_names() -> list[str]:
    return sorted(rules.parent.name for rules in TEMPLATES.glob("*/rules.py"))


def template_files(template: str) -> dict[str, bytes]:
    names = {name.replace("-", ""): name for name in template_names()}
    if not (name := names.get(template.lower().replace("-", ""))):
        raise unknown("template", template, template_names())
    files = sorted((TEMPLATES / name).glob("[!.]*.*"))
    return {file.name: file.read_bytes() for file in files}


def start_game(where: str, files: dict[str, bytes]) -> Path:
    """Write the files as a game named after its folder, and return that folder."""
    if not where.strip():
        raise BadInput("Name a folder for the game, as in `kibitz new my-game`.")
    try:
        folder = Path(os.path.expanduser(where)).resolve()  # noqa: PTH111 (keeps an unknown ~name)
        _require_room(folder, where)
        _write(renamed(files, title_for(folder.name)), folder)
    except (OSError, RuntimeError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise BadInput(f"{where} cannot be made: {reason}. Choose another name or place.") from None
    return folder


def _require_room(folder: Path, where: str) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise BadInput(f"{where} is a file. Name a new folder, or an empty one.")
    if any(entry.name not in _LEAVES_A_FOLDER_EMPTY for entry in folder.iterdir()):
        raise BadInput(f"{where} is not empty, so it was left alone. Name a new folder.")


def _write(files: dict[str, bytes], folder: Path) -> None:
    """An empty folder is filled and not replaced, because a shell may be standing in it."""
    home = next(place for place in (folder, *folder.parents) if place.exists())
    draft, moved = Path(tempfile.mkdtemp(prefix=".kibitz-", dir=home)), []
    try:
        for name, content in files.items():
            file = draft / folder.relative_to(home) / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        for entry in sorted(draft.iterdir()):
            moved.append(entry.rename(home / entry.name))
    except BaseException:
        for entry in moved:
            entry.rename(draft / entry.name)
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
