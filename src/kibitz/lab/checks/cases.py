"""What every check is given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from kibitz.bots.registry import RANDOM
from kibitz.engine.base.errors import Pause
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup, configure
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
    personas: tuple[str, ...] = ()

    def match(self, bots: Sequence[str] = (RANDOM,)) -> Match:
        """`bots` take the seats in turn."""
        seated = tuple(islice(cycle(bots), self.setup.players))
        return seat_bots(self.folder, self.setup, seated, self.seed)

    def reloaded(self, rewrite: Rewrite | None = None) -> "Case":
        """The same case on rules that no game has touched yet."""
        folder, old = load_folder(self.folder.path, rewrite), self.setup
        setup = configure(folder.rules, old.players, old.edition, old.options, old.max_turns)
        return replace(self, folder=folder, setup=setup)

    def fault(self, message: str, place: Place | None) -> Fault:
        return Fault(message, (place or place_of(self.setup.rules),))


def run_one_step(match: Match) -> None:
    begun = False

    def stop_at_the_next() -> None:
        nonlocal begun
        if begun:
            raise Pause
        begun = True

    match.on_step = stop_at_the_next
    try:
        match.run()
    except Pause:
        pass
