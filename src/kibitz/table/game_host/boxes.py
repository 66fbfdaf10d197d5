"""A game's folder as the host has it, and what its lid says."""

import re

from kibitz.art.colours import hex_of
from kibitz.bots.base.specs import LEVELS, BotKind, bot_names
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.game import Game
from kibitz.engine.rules.setups import (
    Configuration,
    Rules,
    Setup,
    configure,
    editions_of,
    options_of,
    player_range,
    usual_edition,
)
from kibitz.folder.designs.free_table import FreeTable, idle
from kibitz.folder.loading import MOST_EDITED, GameFolder
from kibitz.folder.mentions import mentions_in
from kibitz.folder.rulebook_checks import facts_in
from kibitz.folder.rulebooks import written_rulebook
from kibitz.kit import Token
from kibitz.table.base.messages import WIDGET, BoxLid
from kibitz.table.scenes.pictures import Pictures

FELT = "#1d5c48"
_OF_A_FREE_TABLE: Json = {
    "summary": "A free table for these cards, with no rules enforced.",
    "kinds": ["cards"],
    "editions": {"default": {}},
    "options": [],
    "bots": [idle.name],
}
_MINUTES_IN_WORDS = {"half an hour": 30, "hour": 60, "minute": 5}


class OpenBox:
    def __init__(self, folder: GameFolder) -> None:
        self.folder = folder
        self.pictures = Pictures(self.folder)
        self.rulebooks: dict[Configuration, str] = {}
        self._edited: dict[Rules, OpenBox] = {}
        self.has_widget = (self.folder.path / WIDGET).is_file()

    def under(self, setup: Setup) -> "OpenBox":
        """With that setup's cells changed. Its new pictures are handed over with this box's."""
        if setup.rules is self.folder.rules:
            return self
        if setup.rules not in self._edited:
            self._edited = dict([*self._edited.items()][-MOST_EDITED:])
            box = self._edited[setup.rules] = OpenBox(self.folder.under(setup))
            box.pictures.new = self.pictures.new
        return self._edited[setup.rules]

    def lid(self) -> BoxLid:
        folder, look = self.folder, self.folder.look
        usual_bot = look.bot or BotKind.NORMAL.value
        bots = [usual_bot, *map(str, LEVELS), *bot_names(folder.personas)]
        listing = self._listing() | {"bots": [*dict.fromkeys(bots)]}
        if not folder.has_rules:
            listing |= _OF_A_FREE_TABLE
        return BoxLid(
            folder.id,
            folder.name,
            folder.fingerprint,
            listing,
            hex_of(look.felt or FELT),
            list(folder.personas),
            usual_bot,
            look.shuffle_seats,
            list(look.feedback),
            dict(look.tokens),
            list(map(str, folder.sheets)),
            folder.notices,
            look.countdown,
            folder.rules.LINES if issubclass(folder.rules, FreeTable) else (),
        )

    def _listing(self) -> Json:
        folder, rules = self.folder, self.folder.rules
        try:
            facts = facts_in(written_rulebook(folder) or "")
        except BadInput:  # The rules' own pane says what is wrong.
            facts = {}
        return {
            "id": folder.id,
            "name": folder.name,
            "summary": folder.summary,
            "facts": [facts[name] for name in ("age", "time") if name in facts],
            "minutes": minutes_in(facts.get("time", "")),
            "kinds": kinds_of(folder),
            "reconstruction": folder.look.reconstruction,
            "icon": self.pictures.token(
                Token(folder.look.icon or folder.name[:1], "white", "none")
            ),
            "players": player_range(rules),
            "usual_players": configure(rules).players,
            "editions": {
                name: configure(rules, edition=name).options for name in editions_of(rules)
            },
            "edition": usual_edition(rules),
            "options": [
                {"name": name, "about": o.about, "between": o.between, "among": o.among}
                for name, o in options_of(rules).items()
            ],
        }


def kinds_of(folder: GameFolder) -> list[str]:
    rules, mentions = folder.rules, mentions_in(folder)
    used = mentions.attributes | mentions.names
    kinds = {
        "cards": bool(used & {"zone", "new_zone"}),
        "board": bool(folder.look.maps or used & {"Board", "Grid", "HexGrid", "TileMap"}),
        "dice": bool(used & {"roll", "SecretDice"}),
        "real time": "race" in used,
        "dexterity": "attempt" in used,
        "creative": "compose" in used,
        "teams": rules.team is not Game.team,
        "co-operative": rules.cooperative and player_range(rules)[1] > 1,
        "endless": configure(rules).endless,
    }
    return [kind for kind, holds in kinds.items() if holds]


def minutes_in(playing_time: str) -> int | None:
    """The upper end of a rulebook's "20 to 30 minutes"."""
    said = playing_time.lower()
    if numbers := re.findall(r"\d+", said):
        return int(numbers[-1][:6]) * (60 if re.search(r"hour|hr", said) else 1)
    return next((minutes for words, minutes in _MINUTES_IN_WORDS.items() if words in said), None)
