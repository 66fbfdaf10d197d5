"""The games that a lobby offers, and the kept copies that its tables play."""

import asyncio
import linecache
import logging
from collections import OrderedDict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from kibitz.art.drawing import Picture
from kibitz.bots.base.specs import BotSpec, parse_bot
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.components.declarations import Setting
from kibitz.engine.rules.setups import Configuration
from kibitz.engine.state.faults import Fault, Place
from kibitz.folder.catalogue import BUNDLED, RULES_FILE, bundled_ids, is_a_design, is_bundled
from kibitz.folder.game_files import as_in_source
from kibitz.folder.loading import tell
from kibitz.folder.modules import BrokenRules
from kibitz.sheets.formats.files import is_sheet
from kibitz.sheets.formats.twins import refuse_if_stale
from kibitz.table.base.auth import Missing
from kibitz.table.base.messages import WIDGET, BoxLid
from kibitz.table.base.workers import Halted
from kibitz.table.game_host.easel import Easel
from kibitz.table.game_host.host import GameHost
from kibitz.table.game_host.link import Link
from kibitz.table.storage.copies import keep_copy, place_of_copy

STYLES = "widget.css"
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
NO_PICTURE = "There is no such picture. Reload the page."


class Box:
    """One version of a game, whose files are the kept `copy` at `path`."""

    def __init__(self, copy: str, path: Path, lid: BoxLid, pictures: dict[str, Picture]) -> None:
        self.copy, self.path, self.lid, self.pictures = copy, path, lid, pictures
        self.folder = str(path)
        self.complaints: set[str] = set()
        self.easel_turn, self.is_drawn_plainly = asyncio.Lock(), False
        self.has_widget = (path / WIDGET).is_file()

    @property
    def data(self) -> Json:
        about = {"copy": self.copy, "felt": self.lid.felt, "widget": self.has_widget}
        return about | {"styles": STYLES in self.files, "free": bool(self.lid.cards)}

    @cached_property
    def files(self) -> dict[str, Path]:
        """What a widget may load, by name. A request can only pick from these."""
        home = self.path
        found = home.rglob("*") if self.has_widget else ()
        return {
            file.relative_to(home).as_posix(): file
            for file in found
            if file.suffix.lower() in FOR_WIDGETS and file.is_file()
        }

    def changed_options(self, config: Configuration) -> dict[str, Setting]:
        """Those that differ from the edition's own."""
        usual = self.lid.listing["editions"].get(config.edition, {})
        options = {} if self.lid.cards else config.options
        return {name: value for name, value in options.items() if usual.get(name) != value}

    def bot(self, name: str) -> BotSpec:
        return parse_bot(name, self.lid.personas)


class Shelf:
    """A designer's own folder comes first, and takes the place of a bundled game of its name."""

    def __init__(self, data: Path, host: Link, folders: Sequence[Path] = ()) -> None:
        self.data, self.host = data, host
        self.sources = {folder.name: folder for folder in folders}
        if len(self.sources) < len(set(folders)):
            raise BadInput("Two of these game folders have the same name. Rename one.")
        for game in bundled_ids():
            self.sources.setdefault(game, BUNDLED / game)
        self._boxes: dict[str, Box] = {}
        self._bundled: dict[str, Box] = {}
        self._stuck: dict[str, Halted | BrokenRules] = {}
        self._easel = Easel()
        self._drawn = OrderedDict[tuple[str, str], bytes]()

    def add(self, source: Path) -> None:
        if source.name not in self.sources and source.exists():
            self.sources = {source.name: source, **self.sources}

    async def latest(self, game: str) -> Box:
        if game not in self.sources:
            raise Missing(unknown("game", game, self.sources))
        box = await self.copy_of(source := self.sources[game])
        if is_bundled(source):
            self._bundled[game] = box
        return box

    async def listed(self, game: str) -> Box:
        """For the list of every game, which cannot wait for all the bundled ones to be read."""
        return self._bundled.get(game) or await self.latest(game)

    async def copy_of(self, source: Path) -> Box:
        """The folder as it is now. An error names the designer's own files, not their copies."""
        if not ((source / RULES_FILE).is_file() or is_a_design(source)):
            gone = source if is_sheet(source) else source / RULES_FILE
            raise BadInput(f"{gone} is gone. Put it back to go on with this game.")
        copy = await asyncio.to_thread(keep_copy, self.data, source)
        kept = str(place_of_copy(self.data, copy, source.name))
        try:
            box = await self.box(copy, source.name)
        except BadInput as error:
            raise BadInput(as_in_source(str(error), kept, source)) from None
        except BrokenRules as error:
            raise BrokenRules(*[_moved(each, kept, source) for each in error.faults]) from None
        tell(source.name, [as_in_source(notice, kept, source) for notice in box.lid.notices])
        for sheet in box.lid.sheets:
            await asyncio.to_thread(refuse_if_stale, Path(as_in_source(sheet, kept, source)))
        return box

    async def box(self, copy: str, game: str) -> Box:
        """A copy that hangs as it loads is not tried again."""
        if copy in self._stuck:
            raise self._stuck[copy].with_traceback(None)
        if copy not in self._boxes:
            path = place_of_copy(self.data, copy, game)
            try:
                lid = await self.host.ask(GameHost.lid, str(path))
            except (Halted, BrokenRules) as error:
                if isinstance(error, Halted) or error.faults[0].looping:
                    self._stuck[copy] = error
                raise
            self._boxes.setdefault(copy, Box(copy, path, lid, self.host.pictures[str(path)]))
        return self._boxes[copy]

    def loaded(self, copy: str) -> Box:
        if copy not in self._boxes:
            raise Missing("There is no such game. Reload the page.")
        return self._boxes[copy]

    async def svg(self, copy: str, name: str) -> bytes:
        box, key = self.loaded(copy), (copy, name)
        if (picture := box.pictures.get(name)) is None:
            raise Missing(NO_PICTURE)
        if key not in self._drawn:
            async with box.easel_turn:  # One game holds up one worker at most.
                self._drawn[key] = self._drawn.get(key) or await self._draw(box, picture)
            if len(self._drawn) > PICTURES_IN_MEMORY:
                self._drawn.popitem(last=False)
        self._drawn.move_to_end(key)
        return self._drawn[key]

    async def _draw(self, box: Box, picture: Picture) -> bytes:
        try:
            return await self._easel.svg(box.folder, box.lid.tokens, picture, box.is_drawn_plainly)
        except BadInput as error:
            box.is_drawn_plainly |= isinstance(error, Halted)
            complaint = str(error).replace(box.folder, box.lid.id)
            if complaint not in box.complaints:
                box.complaints.add(complaint)
                logging.getLogger("kibitz").warning("%s The usual design is shown.", complaint)
            return await self._easel.svg(box.folder, box.lid.tokens, picture, built_in=True)

    def close(self) -> None:
        self._easel.pool.close()


def _moved(fault: Fault, kept: str, source: Path) -> Fault:
    places = tuple(Place(file.replace(kept, str(source)), line) for file, line in fault.places)
    for place in places:
        linecache.checkcache(place.file)
    return Fault(fault.message.replace(kept, str(source)), places)
