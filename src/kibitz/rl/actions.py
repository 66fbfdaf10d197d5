"""A fixed list of actions for a game whose options are any values."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from kibitz.engine.base.errors import Failure
from kibitz.engine.rules.setups import Setup
from kibitz.rl.observations import OPTION_SIZE, SIZE, Columns, read
from kibitz.rl.picking import Picking

SAMPLE_GAMES, SAMPLE_PICKS, PICKS_A_GAME = 60, 2000, 400
FEWEST_SPARES = 16


class Actions:
    """Each option seen in some random games has an action of its own. The rest share spare ones.

    The same games fix the `features` of a position, and the `option_features` of a spare action.
    """

    def __init__(self, setup: Setup) -> None:
        seen, most, picks, random = set[str](), 0, 0, Random(0).random
        features, option_features = Counter[str](), Counter[str]()
        for seed in range(SAMPLE_GAMES):
            game, last = Picking(setup, seed), min(picks + PICKS_A_GAME, SAMPLE_PICKS)
            while game.offered and picks < last:
                seen.update(game.offered)
                assert game.question
                position, options = read(game, game.question.player.seat)
                features.update(position.keys())
                option_features.update(name for each in options.values() for name in each)
                most, picks = max(most, len(game.offered)), picks + 1
                game.pick(game.offered[int(random() * len(game.offered))])
            if picks == SAMPLE_PICKS:
                break
        self.numbers = {name: number for number, name in enumerate(sorted(seen))}
        self.spares = range(len(seen), len(seen) + FEWEST_SPARES + 4 * most)
        self.count = self.spares.stop
        self.features = Columns(features, SIZE)
        self.option_features = Columns(option_features, OPTION_SIZE)

    def for_options(self, offered: Sequence[str]) -> dict[int, str]:
        named = {self.numbers[name]: name for name in offered if name in self.numbers}
        unseen = sorted(set(offered) - self.numbers.keys())
        if len(self.numbers) + len(unseen) > self.count:
            raise Failure(
                f"This position has {len(unseen):,} options that random games never met, which is "
                "more than the environment has actions for. Ask in two smaller questions."
            )
        return named | dict(enumerate(unseen, start=len(self.numbers)))
