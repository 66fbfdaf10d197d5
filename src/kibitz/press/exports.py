"""Making the files of an export, in whichever format was asked for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kibitz.art.fonts import credits
from kibitz.engine.base.errors import unknown
from kibitz.folder.played_games import PeoplesGames
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.tallies import Tally
from kibitz.press.boxes import PackedBox
from kibitz.press.card_files import bleed_for, card_files
from kibitz.press.proofs import Proof
from kibitz.press.sell_sheets import sell_sheet, shows_bots
from kibitz.press.sizes import Size
from kibitz.press.tabletop import Export, checked_url
from kibitz.press.virtual_tabletop import Room


class ExportOptions(NamedTuple):
    """`people` and `bots` give a sell sheet its games. They are slow, so only it calls them."""

    card: Size
    paper: Size
    preset: str
    base_url: str
    people: Callable[[], Sequence[PeoplesGames]]
    bots: Callable[[], tuple[Trial, Tally]]
    contact: str = ""


def make_export(
    box: PackedBox, to: str, options: ExportOptions, proof: Proof
) -> bytes | dict[str, bytes]:
    """One file, or a folder's files by their names."""
    if to == "sell-sheet":
        people, bots = options.people(), options.bots() if shows_bots(box.folder) else None
        contact = options.contact or box.folder.design.sell_sheet.contact
        return sell_sheet(box, (options.paper, options.card), bots, people, contact, proof)
    if to == "vtt":
        return Room(box, options.card, proof).file()
    if to == "png":
        files = card_files(box, options.card, bleed_for(options.preset), proof)
    elif to == "tts":
        files = Export(box, options.card, checked_url(options.base_url), proof).files()
    else:
        raise unknown("format", to, ("tts", "vtt", "png", "sell-sheet"))
    return files | {"font-credits.txt": f"{credits()}\n".encode()}
