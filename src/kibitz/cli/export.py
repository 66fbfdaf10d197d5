from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from kibitz.cli import common, pressing
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.base.wording import count

if TYPE_CHECKING:
    from kibitz.folder.played_games import PeoplesGames
    from kibitz.lab.simulation.trials import Trial
    from kibitz.lab.stats.tallies import Tally
    from kibitz.press.boxes import PackedBox

FORMATS = {
    "tts": ("base_url",),
    "vtt": (),
    "png": ("preset",),
    "sell-sheet": ("paper", "contact", "data"),
}
LIST_OF_FILES = ".kibitz-png"
LONGEST_CONTACT = 200


def export(
    game: common.GameOrSheet,
    to: Annotated[str, Option(metavar="FORMAT", help="tts, vtt, png or sell-sheet.")],
    out: Annotated[
        Path | None, Option(metavar="PATH", help="A folder, or for vtt and sell-sheet a file.")
    ] = None,
    players: pressing.Players = None,
    edition: common.Edition = None,
    settings: common.Settings = None,
    card_size: pressing.CardSize = None,
    base_url: Annotated[
        str | None, Option(metavar="URL", help="tts: the web folder that will hold the images.")
    ] = None,
    preset: Annotated[
        str | None, Option(metavar="SHOP", help="png: add the bleed of game-crafter or mpc.")
    ] = None,
    paper: pressing.Paper = None,
    contact: Annotated[
        str | None, Option(metavar="TEXT", help="sell-sheet: your name and address.")
    ] = None,
    data: common.DataFolder = None,
    anyway: pressing.Anyway = False,
    as_json: common.AsJson = False,
) -> None:
    """Export for Tabletop Simulator, VirtualTabletop, a print shop or a publisher."""
    from kibitz.folder.loading import load_game
    from kibitz.press.boxes import pack, setup_to_print
    from kibitz.press.exports import ExportOptions, make_export
    from kibitz.press.proofs import Proof
    from kibitz.press.sizes import card_size_named, paper_named

    if to not in FORMATS:
        raise unknown("format", to, FORMATS)
    _refuse_other_formats_flags(
        to, base_url=base_url, preset=preset, paper=paper, contact=contact, data=data
    )
    if len(contact or "") > LONGEST_CONTACT:
        raise BadInput(f"--contact takes at most {LONGEST_CONTACT} characters.")
    folder = load_game(game)
    ending = {"sell-sheet": "-sell-sheet.pdf", "vtt": ".vtt"}.get(to)
    out = out or Path(folder.stem + (ending or f"-{to}"))
    if ending:
        pressing.require_file(out, ending[-4:])
    else:
        _require_folder(out)
    size = card_size_named(card_size or folder.look.card_size)
    setup = setup_to_print(folder, players, edition, common.parse_settings(settings))
    box = pack(folder, setup, with_tokens=to != "png")
    proof = Proof(box.folder)
    options = ExportOptions(
        card=size,
        paper=paper_named(paper or "a4"),
        preset=preset or "none",
        base_url=base_url or out.resolve().as_uri(),
        people=partial(_people, box, data),
        bots=partial(_bots, box, players),
        contact=contact or "",
    )
    made = make_export(box, to, options, proof)
    files = {out: made} if isinstance(made, bytes) else {out / name: made[name] for name in made}
    warnings = proof.verdict(anyway)
    if to != "sell-sheet":
        warnings += box.omissions
    written = [pressing.write_file(path, content) for path, content in files.items()]
    if to == "png":
        warnings += _remove_outdated(out, [path.name for path in written])
    for warning in warnings:
        print(warning, file=sys.stderr)
    if as_json:
        common.print_json(
            {"files": [*map(str, written)], "edition": setup.edition, "warnings": warnings}
        )
    else:
        where = written[0] if ending else f"{count(len(files), 'file')} in {out}"
        common.name_the_edition(setup)
        advice = _advice(to, box, [*files], base_url, contact)
        print(f"Wrote {where}. {advice}".strip())


def _advice(
    to: str, box: PackedBox, files: list[Path], base_url: str | None, contact: str | None
) -> str:
    """What to do with the files."""
    from kibitz.press.tabletop import checked_url

    if to == "sell-sheet":
        has_contact = contact or box.folder.design.sell_sheet.contact
        return "" if has_contact else 'Add --contact "NAME, EMAIL", so that a publisher can reply.'
    if to == "vtt":
        return "In a VirtualTabletop room, add it to the game shelf."
    if to == "png":
        return "Each name ends in the number of copies to order."
    saved = next(file.name for file in files if file.suffix == ".json")
    advice = f"Copy {saved} to Tabletop Simulator's Saved Objects folder. "
    if base_url:
        return f"{advice}Upload the images to {checked_url(base_url)}"
    return f"{advice}For others to see the images, add --base-url."


def _refuse_other_formats_flags(to: str, **given: object) -> None:
    for other, names in FORMATS.items():
        for name in names:
            if other != to and given[name] is not None:
                raise BadInput(f"--{name.replace('_', '-')} is for --to {other}, not --to {to}.")


def _require_folder(out: Path) -> None:
    try:
        nearest = next(place for place in (out, *out.resolve().parents) if place.exists())
    except OSError as error:
        raise BadInput(f"{out} cannot be used: {error.strerror}.") from None
    if not nearest.is_dir():
        raise BadInput(f"{nearest} is a file, and this export needs a folder. Change --out.")


def _remove_outdated(out: Path, names: list[str]) -> list[str]:
    """An earlier export's cards would be ordered by mistake. No other file is touched."""
    listed = out / LIST_OF_FILES
    earlier = listed.read_text("utf-8", "replace").splitlines() if listed.is_file() else []
    stuck = []
    for file in out.glob("*.png"):
        if file.name in earlier and file.name not in names:
            try:
                file.unlink()
            except PermissionError:
                stuck.append(file.name)
    pressing.write_file(listed, "\n".join([*names, *stuck]).encode())
    return [f"{out / name} is out of date. Close it, and delete it." for name in stuck]


def _bots(box: PackedBox, players: int | None) -> tuple[Trial, Tally]:
    """At the game's usual number of players, unless one was named."""
    from kibitz.lab.simulation.trials import plan_trial
    from kibitz.lab.study.human_baseline import quick_games

    setup = box.setup
    with common.progress_bar() as progress:
        progress("bots are playing", 0)
        return quick_games(
            plan_trial(box.folder, players=players, edition=setup.edition, options=setup.options)
        )


def _people(box: PackedBox, data: Path | None) -> list[PeoplesGames]:
    from kibitz.table.storage.finished_games import people_of

    people = people_of(box.folder, data)
    if people.trouble:
        raise BadInput(people.trouble)
    return people.groups
