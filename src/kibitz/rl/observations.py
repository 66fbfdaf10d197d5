"""A seat's observation as a vector of the named features that the learned bot uses."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from kibitz.bots.learning.encoding.encoder import encoder_for
from kibitz.bots.learning.encoding.features import Codebook
from kibitz.engine.observation.observation import observation_of
from kibitz.rl.picking import Picking

SIZE, OPTION_SIZE, LARGEST = 2048, 128, 100_000.0

Features = Counter[str]


def read(game: Picking, seat: int) -> tuple[Features, dict[str, Features]]:
    """The position's features. If that seat is to pick, also those of each option, by its name."""
    encoder, question = encoder_for(game.match.setup), game.question
    question = question if game.offered and question and question.player.seat == seat else None
    facts = encoder.read(seat, observation_of(game.match, seat), question)
    if question and game.picked:
        facts += encoder.picks_so_far(seat, game.picked)
    encoder.readers[seat].read_past(facts)
    options = {}
    if question:
        bags, starts = encoder.relate(question, facts, encoder.look_up(question, game.options))
        for name, start, end in zip(game.offered, starts, [*starts[1:], None], strict=True):
            options[name] = _named(encoder.options, bags[start:end])
    return _named(encoder.states, facts), options


def _named(book: Codebook, bags: Iterable[int]) -> Features:
    found = Features()
    for bag in bags:
        for at in range(book.starts[bag], book.starts[bag + 1]):
            found[book.names[book.columns[at]]] += book.amounts[at]  # type: ignore[assignment]
    return found


class Columns:
    """The commonest features of some games, each with its place in a vector of a fixed size."""

    def __init__(self, sightings: Counter[str], size: int) -> None:
        self.names = sorted(sorted(sightings, key=lambda name: (-sightings[name], name))[:size])
        self._places, self.size = {name: at for at, name in enumerate(self.names)}, size

    def encode(self, rows: Sequence[Features]) -> NDArray[np.float32]:
        matrix = np.zeros((len(rows), self.size), np.float32)
        for row, features in zip(matrix, rows, strict=True):
            for name, amount in features.items():
                if name in self._places:
                    row[self._places[name]] = amount
        return np.clip(matrix, -LARGEST, LARGEST)
