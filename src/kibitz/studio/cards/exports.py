"""The files that the page gives, made in an errand's process."""

import io
import zipfile
from pathlib import Path
from typing import Literal, NamedTuple

from kibitz.engine.base.errors import BadInput
from kibitz.table.base.subprocesses import Progress

Kind = Literal["pdf", "png", "tts", "vtt", "sell-sheet"]


class Order(NamedTuple):
    """`anyway` is for a host who has seen the problems and still wants the file."""

    kind: Kind
    paper: str
    backs: str
    preset: str
    base_url: str
    anyway: bool


def make(copy: Path, source: Path, data: Path, order: Order, _: Progress) -> bytes:
    from dataclasses import replace

    from kibitz.folder.loading import load_game
    from kibitz.folder.played_games import PeoplesGames
    from kibitz.lab.simulation.trials import plan_trial
    from kibitz.lab.study.human_baseline import quick_games
    from kibitz.press import boxes, prototypes, sizes
    from kibitz.press.exports import ExportOptions, make_export
    from kibitz.press.proofs import Proof
    from kibitz.table.storage.finished_games import people_of

    folder = load_game(str(copy))
    paper, size = sizes.paper_named(order.paper), sizes.card_size_named(folder.look.card_size)
    setup = boxes.setup_to_print(folder, None, None, {})
    box, proof = boxes.pack(folder, setup, with_tokens=order.kind != "png"), Proof(folder)
    if order.kind == "pdf":
        sections = prototypes.usual_sections(folder)
        wanted = prototypes.PrintOptions(
            paper, size, order.backs, sections=sections, anyway=order.anyway
        )
        return prototypes.make_prototype(box, wanted).pdf or b""

    def people() -> list[PeoplesGames]:
        found = people_of(replace(folder, path=source, source=source), data)
        if found.trouble:
            raise BadInput(found.trouble)
        return found.groups

    options = ExportOptions(
        size, paper, order.preset, order.base_url, people, lambda: quick_games(plan_trial(folder))
    )
    made = make_export(box, order.kind, options, proof)
    proof.verdict(order.anyway)
    return made if isinstance(made, bytes) else _zipped(made)


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(made := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return made.getvalue()
