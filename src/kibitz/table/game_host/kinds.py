"""What sort of game a folder holds and how long it takes, for the lobby to filter by."""

import re

from kibitz.engine.rules.game import Game
from kibitz.engine.rules.setups import configure, player_range
from kibitz.folder.loading import GameFolder
from kibitz.folder.mentions import mentions_in

_MINUTES_IN_WORDS = {"half an hour": 30, "hour": 60, "minute": 5}


def kinds_of(folder: GameFolder) -> list[str]:
    rules, mentions = folder.rules, mentions_in(folder)
    used = mentions.attributes | mentions.names
    kinds = {
        "cards": bool(used & {"zone", "new_zone"}),
        "board": bool(folder.look.maps or used & {"Board", "Grid"}),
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
