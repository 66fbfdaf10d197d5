"""A fixed list of actions for a game whose options are any values."""

from collections.abc import Sequence
from random import Random

from kibitz.engine.base.errors import Failure
from kibitz.engine.rules.setups import Setup
from kibitz.rl.picking import Picking

SAMPLE_GAMES, SAMPLE_PICKS, PICKS_A_GAME = 60, 2000, 400
FEWEST_SPARES = 16


class Actions:
    """Each option seen in some random games has an action of its own. The rest share spare ones."""

    def __init__(self, setup: Setup) -> None:
        seen, most, picks, random = set[str](), 0, 0, Random(0).random
        for seed in range(SAMPLE_GAMES):
            game, last = Picking(setup, seed), min(picks + PICKS_A_GAME, SAMPLE_PICKS)
            while game.offered and picks < last:
                seen.update(game.offered)
                most, picks = max(most, len(game.offered)), picks + 1
                game.pick(game.offered[int(random() * len(game.offered))])
            if picks == SAMPLE_PICKS:
                break
        self.numbers = {name: number for number, name in enumerate(sorted(seen))}
        self.count = len(seen) + FEWEST_SPARES + 4 * most

    def for_options(self, offered: Sequence[str]) -> dict[int, str]:
        named = {self.numbers[name]: name for name in offered if name in self.numbers}
        unseen = sorted(set(offered) - self.numbers.keys())
        if len(self.numbers) + len(unseen) > self.count:
            raise Failure(
                f"This position has {len(unseen):,} options that random games never met, which is "
                "more than the environment has actions for. Ask in two smaller questions."
            )
        return named | dict(enumerate(unseen, start=len(self.numbers)))
