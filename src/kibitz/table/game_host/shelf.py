"""The games that a lobby offers, and the kept copies that its tables play."""

import asyncio
import linecache
import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path

from kibitz.art.colours import hex_of
from kibitz.art.drawing import Artist
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.components.declarations import Setting
from kibitz.engine.rules.setups import configure
from kibitz.engine.state.faults import Fault, Place
from kibitz.folder.catalogue import BUNDLED, RULES_FILE, bundled_ids
from kibitz.folder.loading import GameFolder, load_game
from kibitz.folder.modules import BrokenRules
from kibitz.sheets.formats.twins import refuse_if_stale
from kibitz.table.base.auth import Missing
from kibitz.table.game_host.kinds import kinds_of
from kibitz.table.scenes.pictures import Pictures
from kibitz.table.storage.copies import keep_copy, place_of_copy

FELT = "#1d5c48"
WIDGET, STYLES = "widget.js", "widget.css"
FOR_WIDGETS = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".gif": "image/gif",
}
PICTURES_IN_MEMORY = 1000


class Box:
    """One version of a game, loaded from its copy."""

    def __init__(self, copy: str, folder: GameFolder) -> None:
        self.copy, self.folder = copy, folder
        self.gallery = Pictures(folder)
        self.felt = hex_of(folder.look.felt or FELT)
        self.complaints: set[str] = set()
        self.has_widget = (folder.path / WIDGET).is_file()

    @cached_property
    def files(self) -> dict[str, Path]:
        """What a widget may load, by name. A request can only pick from these."""
        home = self.folder.path
        found = home.rglob("*") if self.has_widget else ()
        return {
            file.relative_to(home).as_posix(): file
            for file in found
            if file.suffix.lower() in FOR_WIDGETS and file.is_file()
        }

    @cached_property
    def kinds(self) -> list[str]:
        return kinds_of(self.folder)

    @cached_property
    def artist(self) -> Artist:
        return Artist(self.folder.path, self.folder.look.tokens)

    def changed_options(self, edition: str, options: Mapping[str, Setting]) -> dict[str, Setting]:
        """Those that differ from the edition's own."""
        usual = configure(self.folder.rules, edition=edition).options
        return {name: value for name, value in options.items() if usual.get(name) != value}


class Shelf:
    """A designer's own folder comes first, and takes the place of a bundled game of its name."""

    def __init__(self, data: Path, folders: Sequence[Path] = ()) -> None:
        self.data = data
        self.sources = {folder.name: folder for folder in folders}
        if len(self.sources) < len(set(folders)):
            raise BadInput("Two of these game folders have the same name. Rename one.")
        for game in bundled_ids():
            self.sources.setdefault(game, BUNDLED / game)
        self._boxes: dict[str, Box] = {}
        self._bundled: dict[str, Box] = {}
        self._easel = ThreadPoolExecutor(1, "easel")
        self._draw = lru_cache(PICTURES_IN_MEMORY)(self._draw_afresh)

    async def latest(self, game: str) -> Box:
        if game not in self.sources:
            raise Missing(unknown("game", game, self.sources))
        box = await self.copy_of(source := self.sources[game])
        if source.parent == BUNDLED:
            self._bundled[game] = box
        return box

    async def listed(self, game: str) -> Box:
        """For the list of every game, which cannot wait for all the bundled ones to be read."""
        return self._bundled.get(game) or await self.latest(game)

    async def copy_of(self, source: Path) -> Box:
        """The folder as it is now. An error names the designer's own files, not their copies."""
        if not (source / RULES_FILE).is_file():
            raise BadInput(f"{source / RULES_FILE} is gone. Put it back to go on with this game.")
        copy = await asyncio.to_thread(keep_copy, self.data, source)
        kept = str(place_of_copy(self.data, copy, source.name))
        try:
            box = self.box(copy, source.name)
        except BadInput as error:
            raise BadInput(str(error).replace(kept, str(source))) from None
        except BrokenRules as error:
            raise BrokenRules(*[_moved(each, kept, source) for each in error.faults]) from None
        for sheet in box.folder.sheets:
            await asyncio.to_thread(refuse_if_stale, Path(str(sheet).replace(kept, str(source))))
        return box

    def box(self, copy: str, game: str) -> Box:
        if copy not in self._boxes:
            self._boxes[copy] = Box(copy, load_game(str(place_of_copy(self.data, copy, game))))
        return self._boxes[copy]

    def loaded(self, copy: str) -> Box:
        if copy not in self._boxes:
            raise Missing("There is no such game. Reload the page.")
        return self._boxes[copy]

    async def svg(self, copy: str, picture: str) -> bytes:
        if picture not in self.loaded(copy).gallery.pictures:
            raise Missing("There is no such picture. Reload the page.")
        return await asyncio.wrap_future(self._easel.submit(self._draw, copy, picture))

    def _draw_afresh(self, copy: str, picture: str) -> bytes:
        box = self._boxes[copy]
        try:
            return box.artist.svg(box.gallery.pictures[picture])
        except BadInput as error:
            complaint = str(error).replace(str(box.folder.path), box.folder.id)
            if complaint not in box.complaints:
                box.complaints.add(complaint)
                logging.getLogger("kibitz").warning("%s The usual design is shown.", complaint)
            return box.artist.svg(box.gallery.pictures[picture], built_in=True)

    def close(self) -> None:
        self._easel.shutdown(cancel_futures=True)


def _moved(fault: Fault, kept: str, source: Path) -> Fault:
    places = tuple(Place(file.replace(kept, str(source)), line) for file, line in fault.places)
    for place in places:
        linecache.checkcache(place.file)
    return Fault(fault.message.replace(kept, str(source)), places)
