"""The games in this folder, each with its flaws. `flaws.toml` says how a flaw is planted."""

import shutil
import tomllib
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent


class Flaw(NamedTuple):
    """`edits` each replace the one `old` text of a `file`. A finding must have all the `names`."""

    name: str
    kind: str
    about: str
    edits: list[dict[str, str]]
    names: list[str]
    bots: list[str]
    metric: str


class SoundGame(NamedTuple):
    """`subjects` are the cards and the words that a player chooses among."""

    path: Path
    subjects: list[str]
    flaws: list[Flaw]

    def copy_to(self, folder: Path, flaw: Flaw | None, with_proofs: bool = False) -> Path:
        ignored = shutil.ignore_patterns("flaws.toml", "proofs.py", "__pycache__")
        copy = shutil.copytree(self.path, folder / self.path.name, ignore=ignored)
        if with_proofs:
            shutil.copy(self.path / "proofs.py", copy / "personas.py")
        for edit in flaw.edits if flaw else ():
            text = (copy / edit["file"]).read_text("utf-8")
            if text.count(edit["old"]) != 1:
                raise ValueError(f"{edit['file']} must have {edit['old']!r} just once.")
            (copy / edit["file"]).write_text(text.replace(edit["old"], edit["new"]), "utf-8")
        return copy


def games_in(*names: str) -> list[SoundGame]:
    """A name is that of a game, or of a set: `tuning` or `set-aside`."""
    found = []
    for file in sorted(HERE.glob("*/*/flaws.toml")):
        if {file.parent.name, file.parent.parent.name} & set(names):
            manifest = tomllib.loads(file.read_text("utf-8"))
            flaws = [Flaw(**each) for each in manifest["flaw"]]
            found.append(SoundGame(file.parent, manifest["subjects"], flaws))
    return found
