"""Each name in a look is one that the rules use."""

import ast
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from kibitz.bots.base.specs import parse_bot
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.rules.match import Match
from kibitz.engine.state.faults import Fault, Place
from kibitz.folder.loading import GameFolder
from kibitz.folder.mentions import Mentions, mentions_in, tree_of

# Reading the rules' text takes longer than playing a short game of them.
_mentions = WeakKeyDictionary[type, Mentions]()


class Names:
    """A name may belong to another edition or a later turn, so the rules' own text counts too."""

    def __init__(self, folder: GameFolder, match: Match) -> None:
        self.folder = folder
        if folder.rules not in _mentions:
            _mentions[folder.rules] = mentions_in(folder)
        self.used = _mentions[folder.rules]
        self.zones = {_plain(zone.name) for zone in match.zones}
        self.attributes = {name for held in (match.game, *match.players) for name in vars(held)}
        self.of_game = {name for name in dir(match.game) if not name.startswith("_")}
        self.shown = {*self.zones, *self.attributes, *[_plain(s.name) for s in match.supplies]}
        self.texts = set(map(_plain, self.used.texts))

    def faults(self) -> Iterator[Fault]:
        look, later = self.folder.look, self.used.attributes
        try:
            parse_bot(look.bot or "random", self.folder.personas)
        except BadInput as error:
            yield Fault(str(error), (self.place("bot", look.bot),))
        if not callable(look.hide):
            yield from self.hidden(look.hide)
        yield from self._unknown("labels", look.labels, "attribute or zone", self.shown, later)
        yield from self._unknown("meters", look.meters, "attribute", self.attributes, later)
        tops = [top for top in look.meters.values() if isinstance(top, str)]
        yield from self._unknown("meters", tops, "option", self.of_game, set(), by_text=False)
        clicked = [name for names in look.clicks.values() for name in names]
        zones = {"zones": look.zones, "middle": look.middle or (), "clicks": clicked}
        for hint, names in zones.items():
            yield from self._unknown(hint, names, "zone", self.zones, set())
        boards = {*look.maps, *self.attributes}
        yield from self._unknown("pieces", look.pieces, "board", boards, later, by_text=False)
        for hint, words in (("verbs", look.verbs), ("clicks", look.clicks)):
            for text in (text for text in words if text not in self.used.texts):
                message = f"The rules never say {text!r}. Copy it from them, letter for letter."
                yield Fault(message, (self.place(hint, text),))

    def hidden(self, names: Iterable[str]) -> Iterator[Fault]:
        known = {*self.shown, "dice"}
        return self._unknown("hide", names, "attribute or zone", known, self.used.attributes)

    def _unknown(
        self,
        hint: str,
        names: Iterable[str],
        kind: str,
        known: set[str],
        later: set[str],
        by_text: bool = True,
    ) -> Iterator[Fault]:
        allowed = known | later | (self.texts if by_text else set())
        for name in (name for name in names if _plain(name) not in allowed):
            choices = sorted(each for each in known if not each.startswith("_"))
            yield Fault(f"`{hint}`: {unknown(kind, name, choices)}", (self.place(hint, name),))

    def place(self, hint: str, text: str) -> Place:
        """Where look.py has this text, within the hint if it is written there."""
        nodes = list(ast.walk(tree_of(self.folder, "look")))
        hints = [node for node in nodes if isinstance(node, ast.keyword) and node.arg == hint]
        near = [*[node for keyword in hints for node in ast.walk(keyword)], *nodes]
        found = [node for node in near if isinstance(node, ast.Constant) and node.value == text]
        lines = [node.lineno for node in found] + [node.lineno for node in hints]
        return Place(str(self.folder.modules["look"].__file__), lines[0] if lines else 1)


def _plain(name: str) -> str:
    return name.replace(" ", "_")
