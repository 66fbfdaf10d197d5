"""Running a policy's weights. Every sum is of whole numbers, so it is exact on any computer."""

from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from kibitz.bots.learning.encoding.encoder import Encoder
from kibitz.bots.learning.encoding.features import Codebook
from kibitz.bots.learning.play.policies import LEAK, UNIT, WIDTH, Weights

# A bag's row is rounded to this, which leaves a float32 room for the sum of a position's.
ROW_UNIT = 2**10
FEW_BAGS = 12


def matrix_of(book: Codebook, first: int = 0) -> csr_array:
    """A row for each bag from the `first` on, and a column for each feature."""
    start = book.starts[first]
    starts = np.array(book.starts[first:]) - start
    parts = np.array(book.amounts[start:]), np.array(book.columns[start:]), starts
    return csr_array(parts, shape=(len(book.bags) - first, len(book.features)), dtype=np.float64)


class Embedding:
    """For each bag in a codebook, the sum of its features' weights. It grows with the book."""

    def __init__(
        self, book: Codebook, features: tuple[str, ...], weights: np.ndarray, kind: type
    ) -> None:
        self._book, self._known = book, {name: at for at, name in enumerate(features)}
        self._weights = np.vstack([weights * (ROW_UNIT / UNIT), np.zeros(weights.shape[1])])
        self._places: list[int] = []
        self._room: np.ndarray = np.zeros((0, weights.shape[1]), kind)
        self.rows = self._room

    def take(self, bags: list[int]) -> np.ndarray:
        try:
            return self.rows.take(bags, 0)
        except IndexError:
            self._grow()
            return self.rows.take(bags, 0)

    def _grow(self) -> None:
        book, done, places = self._book, len(self.rows), self._places
        if len(places) < len(book.features):
            places += [self._known.get(name, -1) for name in book.names[len(places) :]]
        if len(book.bags) > len(self._room):
            # What has yet to be written to takes no memory.
            self._room = np.empty((2 * len(book.bags), WIDTH), self._room.dtype)
            self._room[:done] = self.rows
        if len(book.bags) - done > FEW_BAGS:
            sums = matrix_of(book, done) @ self._weights[places]
            np.divide(np.rint(sums, out=sums), ROW_UNIT, out=self._room[done : len(book.bags)])
        else:
            for bag in range(done, len(book.bags)):
                part = slice(book.starts[bag], book.starts[bag + 1])
                weights = self._weights.take([places[at] for at in book.columns[part]], 0)
                self._room[bag] = np.rint(np.dot(book.amounts[part], weights)) / ROW_UNIT
        self.rows = self._room[: len(book.bags)]


class Network:
    def __init__(self, weights: Weights, encoder: Encoder) -> None:
        self.weights, self.encoder = weights, encoder
        states, names = encoder.states, weights.state_features
        self._acting = Embedding(states, names, weights.hidden[:, :WIDTH], np.float32)
        self._judging = Embedding(states, names, weights.hidden[:, WIDTH:], np.float32)
        self._options = Embedding(
            encoder.options, weights.option_features, weights.scoring, np.float64
        )
        self._valuing = weights.valuing / UNIT

    def scores(self, facts: list[int], bags: list[int], starts: list[int]) -> list[float]:
        """Each option's score. Its bags begin at its place in `starts`."""
        hidden = _ones(len(facts)).dot(self._acting.take(facts)).astype(float)
        parts = self._options.take(bags).dot(_maximum(hidden, hidden * LEAK))
        scores: list[float] = (
            parts if len(bags) == len(starts) else _add_up(parts, starts)
        ).tolist()
        return scores

    def value(self, facts: list[int]) -> float:
        """The chance of a win, and what the lead that is still to come adds to it."""
        hidden = _ones(len(facts)).dot(self._judging.take(facts)).astype(float)
        hidden = np.maximum(hidden, hidden * LEAK)
        win, lead = hidden.dot(self._valuing).tolist()
        return float(win + self.weights.greed * lead)


_maximum, _add_up = np.maximum, np.add.reduceat


@lru_cache(maxsize=1024)
def _ones(count: int) -> np.ndarray:
    """A product with these is the quickest way to add up a few rows."""
    return np.ones(count, np.float32)


network_for = lru_cache(maxsize=4)(Network)
