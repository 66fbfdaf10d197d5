"""A game folder, loaded."""

import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace
from multiprocessing import parent_process
from pathlib import Path
from types import ModuleType

from kibitz.engine.base.errors import BadInput, Looping, RulesError
from kibitz.engine.base.shell import kibitz_command
from kibitz.engine.base.watchdog import loading
from kibitz.engine.components.cards import Card
from kibitz.engine.components.declarations import Setting
from kibitz.engine.decisions.personas import Persona
from kibitz.engine.rules.game import Game
from kibitz.engine.rules.setups import Rules, Setup, validate, validate_editions
from kibitz.engine.state.faults import Place, fault_from
from kibitz.folder.catalogue import RULES_FILE, find_folder, is_a_design, reference_to
from kibitz.folder.cell_settings import CellSettings, as_setting
from kibitz.folder.designs.decks import decks_in
from kibitz.folder.designs.free_table import FreeTable, free_table_for, idle
from kibitz.folder.designs.looks import FREE_LOOK, as_designed, strays, with_the_sheets_backs
from kibitz.folder.designs.settings import Design, design_in, settings_file, text_in
from kibitz.folder.fingerprints import fingerprint
from kibitz.folder.modules import BrokenRules, FolderModules, Rewrite
from kibitz.folder.scripts import cards_in, check_scripts, with_usual_tokens
from kibitz.kit.looks import Look
from kibitz.sheets.cards import Entry, noting_cards
from kibitz.sheets.edits import Edit
from kibitz.sheets.formats.files import is_sheet

MOST_EDITED = 100  # Sets of changed cells that stay loaded.


@dataclass(frozen=True)
class GameFolder:
    path: Path
    rules: Rules
    personas: dict[str, Persona]
    fingerprint: str
    modules: dict[str, ModuleType]
    rule_modules: tuple[str, ...]
    cards: list[Card]  # All that were read, with their copies.
    entries: dict[str, Entry]  # The row of each printing, in the sheets' order.
    look: Look
    sheets: list[Path]
    design: Design
    source: Path  # What was named: this folder, or one sheet in it.
    notices: Sequence[str] = ()

    @property
    def has_rules(self) -> bool:
        return not issubclass(self.rules, FreeTable)

    def require_rules(self) -> None:
        if not self.has_rules:
            raise BadInput(
                f"{self.source.name} has cards but no rules yet, so bots cannot play it. To make "
                f"it a game, run: {kibitz_command('new', 'my-game', '--from', str(self.source))}"
            )

    def under(self, setup: Setup) -> "GameFolder":
        """With its cards, personas and look as they are once that setup's cells are changed."""
        editor: _Editor = vars(setup.rules)["_sheets"]
        return self if setup.rules is self.rules else editor.folder

    @property
    def cells(self) -> CellSettings:
        editor: _Editor = vars(self.rules)["_sheets"]
        return editor.cells

    @property
    def id(self) -> str:
        return self.source.name

    @property
    def stem(self) -> str:
        """For the names of the files that are made from it."""
        return self.source.stem if is_sheet(self.source) else self.id

    @property
    def reference(self) -> str:
        return reference_to(self.source)

    @property
    def name(self) -> str:
        named = self.rules.title or self.design.title
        return named or self.stem.replace("-", " ").replace("_", " ").title()

    @property
    def summary(self) -> str:
        return inspect.cleandoc(self.rules.__doc__ or "").partition("\n\n")[0].replace("\n", " ")


class _Editor:
    """Gives the rules with some cells changed. For that the folder is loaded again."""

    def __init__(self, folder: GameFolder, rewrite: Rewrite | None) -> None:
        self.folder = self._plain = folder
        self.cells, self._rewrite = CellSettings(folder.entries.values()), rewrite
        self.spelling, self.value_of = self.cells.spelling, self.cells.value_of
        self._loaded: dict[tuple[Edit, ...], GameFolder] = {}

    def edited(self, cells: Mapping[str, object]) -> tuple[Rules, dict[str, Setting]]:
        if not cells:
            return self._plain.rules, {}
        values = {name: as_setting(value) for name, value in cells.items()}
        edits = tuple(self.cells.edit(*cell) for cell in sorted(values.items()))
        self._loaded[edits] = folder = self._loaded.pop(edits, None) or self._load(edits)
        if len(self._loaded) > MOST_EDITED:
            for module in self._loaded.pop(next(iter(self._loaded))).modules.values():
                del sys.modules[module.__name__]
        return folder.rules, values

    def _load(self, edits: Sequence[Edit]) -> GameFolder:
        # A record has the changed cells among its options, so they are no new version of the rules.
        folder = _read_folder(self._plain.source, self._rewrite, edits)
        (own := copy(self)).folder = replace(folder, fingerprint=self._plain.fingerprint)
        setattr(folder.rules, "_sheets", own)  # noqa: B010
        return own.folder


_Stamps = list[tuple[Path, int, int]]
_loaded: dict[Path, tuple[_Stamps, _Stamps, GameFolder]] = {}
_told: set[tuple[str, str]] = set()


def load_game(game: str) -> GameFolder:
    """The game with this bundled id or path. It is loaded again only when its files change."""
    folder = find_folder(game)
    files = [folder, settings_file(folder)] if folder.is_file() else folder.iterdir()
    own = _stamps(file for file in files if file.suffix in (".py", ".toml") or is_sheet(file))
    if folder in _loaded:
        own_before, read_before, loaded = _loaded[folder]
        if (own, _stamps(loaded.sheets)) == (own_before, read_before):
            return loaded
    loaded = load_folder(folder)
    _loaded[folder] = own, _stamps(loaded.sheets), loaded
    return loaded


def _stamps(files: Iterable[Path]) -> _Stamps:
    stamps = []
    for file in sorted(files):
        with suppress(OSError):  # A spreadsheet saves by deleting and renaming.
            stat = file.stat()
            stamps.append((file, stat.st_mtime_ns, stat.st_size))
    return stamps


def tell(game: str, notices: Sequence[str]) -> None:
    """Each notice once, though workers and tables load the game again."""
    for notice in notices:
        if (game, notice) not in _told and parent_process() is None:
            _told.add((game, notice))
            print(f"Note: {notice}", file=sys.stderr)


def load_folder(path: Path, rewrite: Rewrite | None = None) -> GameFolder:
    """Load a folder afresh, passing each file's syntax tree through `rewrite`."""
    folder = _read_folder(path, rewrite, ())
    setattr(folder.rules, "_sheets", _Editor(folder, rewrite))  # noqa: B010
    with _blaming_the_rules(path):
        validate_editions(folder.rules)
    tell(path.name, folder.notices)
    return folder


@contextmanager
def _blaming_the_rules(path: Path) -> Iterator[None]:
    try:
        yield
    except (BadInput, BrokenRules):
        raise
    except (Exception, Looping, SystemExit) as error:
        raise BrokenRules(fault_from(error, Place(str(path / RULES_FILE), 1))) from None


def _read_folder(path: Path, rewrite: Rewrite | None, edits: Sequence[Edit]) -> GameFolder:
    file = settings_file(path)
    design = design_in(text_in(file), file)
    if is_a_design(path):
        return _read_design(path, design, edits)
    modules = FolderModules(path, rewrite)
    with _blaming_the_rules(path), loading(), noting_cards(edits) as read:
        rules = _rules_in(modules.load("rules"))
        validate(rules)
        stamp, rule_modules = fingerprint(modules.outlines, read.cards), tuple(modules.outlines)
        cards = cards_in(modules.modules.values(), read)
        check_scripts(rules, cards, read)
        found = vars(modules.load("personas")).values() if modules.has("personas") else ()
        look = _look_in(modules.load("look")) if modules.has("look") else Look()
    look = with_usual_tokens(as_designed(look, design), rules, cards)
    personas = {value.name: value for value in found if isinstance(value, Persona)}
    parts = modules.modules, rule_modules, read.cards, read.entries, look, read.files
    notices = read.notices + strays(design, read, file)
    return GameFolder(path, rules, personas, stamp, *parts, design, path, notices)


def _read_design(source: Path, design: Design, edits: Sequence[Edit]) -> GameFolder:
    with noting_cards(edits) as read:
        decks = decks_in(source, read)
    rules = free_table_for(decks)
    notices = read.notices + strays(design, read, settings_file(source))
    design = with_the_sheets_backs(design, decks)
    stamp = fingerprint({deck.name: str(len(deck.cards)) for deck in decks}, read.cards)
    home, look = source.parent if source.is_file() else source, as_designed(FREE_LOOK, design)
    parts = read.cards, read.entries, look, [*dict.fromkeys(read.files)]
    told = [*dict.fromkeys(notices)]
    return GameFolder(home, rules, {idle.name: idle}, stamp, {}, (), *parts, design, source, told)


def _rules_in(module: ModuleType) -> Rules:
    games = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Game) and value is not Game
    ]
    final = [
        game for game in games if not any(o is not game and issubclass(o, game) for o in games)
    ]
    if len(set(final)) != 1:
        names = ", ".join(game.__name__ for game in final) or "none"
        raise RulesError(
            f"{RULES_FILE} must hold one game, as `class MyGame(Game):`. It has {names}."
        )
    return final[0]


def _look_in(module: ModuleType) -> Look:
    for value in vars(module).values():
        if isinstance(value, Look):
            return value
    raise RulesError("look.py must hold a look, as `LOOK = Look(...)`.", (str(module.__file__), 1))
