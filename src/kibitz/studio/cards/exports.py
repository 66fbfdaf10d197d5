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

    from kibitz.art.fonts import credits
    from kibitz.folder.loading import load_game
    from kibitz.lab.simulation.trials import plan_trial
    from kibitz.lab.study.human_baseline import quick_games
    from kibitz.press import boxes, card_files, prototypes, sell_sheets, sizes, tabletop
    from kibitz.press.proofs import Proof
    from kibitz.press.virtual_tabletop import Room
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
    if order.kind == "vtt":
        made = Room(box, size, proof).file()
    elif order.kind == "sell-sheet":
        people = people_of(replace(folder, path=source, source=source), data)
        if people.trouble:
            raise BadInput(people.trouble)
        bots = quick_games(plan_trial(folder)) if sell_sheets.shows_bots(folder) else None
        contact = folder.design.sell_sheet.contact
        made = sell_sheets.sell_sheet(box, (paper, size), bots, people.groups, contact, proof)
    else:
        if order.kind == "png":
            files = card_files.card_files(box, size, card_files.bleed_for(order.preset), proof)
        else:
            files = tabletop.Export(box, size, tabletop.checked_url(order.base_url), proof).files()
        made = _zipped(files | {"font-credits.txt": f"{credits()}\n".encode()})
    proof.verdict(order.anyway)
    return made


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(made := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return made.getvalue()
