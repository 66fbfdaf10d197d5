"""What every check is given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from kibitz.bots.base.specs import RANDOM, BotSpec
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.faults import Fault, Place, place_of
from kibitz.folder.loading import GameFolder, load_folder
from kibitz.folder.modules import Rewrite
from kibitz.lab.simulation.trials import seat_bots


@dataclass(frozen=True)
class Case:
    """One short game of one setup. `personas` names those that are to play it too."""

    folder: GameFolder
    setup: Setup
    seed: int
    personas: tuple[BotSpec, ...] = ()

    def match(self, bots: Sequence[BotSpec] = (RANDOM,)) -> Match:
        """`bots` take the seats in turn."""
        seated = tuple(islice(cycle(bots), self.setup.players))
        return seat_bots(self.folder, self.setup, seated, self.seed)

    def reloaded(self, rewrite: Rewrite | None = None) -> "Case":
        """The same case on rules that no game has touched yet."""
        folder = load_folder(self.folder.path, rewrite)
        setup = self.setup.config.under(folder.rules)
        return replace(self, folder=folder.under(setup), setup=setup)

    def fault(self, message: str, place: Place | None) -> Fault:
        return Fault(message, (place or place_of(self.setup.rules),))
