"""A round's picks as arrays, and the minibatches that the learner takes them in."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from kibitz.bots.learning.self_play import FORCED, Experience


class Batch(NamedTuple):
    """Several `Experience`s as one. `lasts` has the place of each seat's last pick.

    `states` has a row for each pick, and `options` one for each of its `counts` options.
    """

    states: csr_array
    options: csr_array
    lasts: np.ndarray
    counts: np.ndarray
    leanings: np.ndarray
    chosen: np.ndarray
    chances: np.ndarray
    gains: np.ndarray
    waits: np.ndarray
    circled: np.ndarray
    optional: np.ndarray
    wins: np.ndarray

    @classmethod
    def of(cls, parts: Sequence[Experience], states: csr_array, options: csr_array) -> Self:
        offsets = np.cumsum([0, *(len(part.counts) for part in parts[:-1])])
        ends = np.concatenate([part.ends + at for part, at in zip(parts, offsets, strict=True)])
        rest = (np.concatenate([getattr(part, name) for part in parts]) for name in cls._fields[3:])
        return cls(states, options, ends - 1, *rest)

    @property
    def is_forced(self) -> np.ndarray:
        return np.asarray(self.chances == FORCED)

    def contrasts(self, chances: np.ndarray) -> csr_array:
        """For each free pick, the features of the option taken, less those that were expected."""
        starts, shares = np.cumsum([0, *self.counts]), -chances
        shares[starts[:-1] + self.chosen] += 1
        shares *= np.repeat(~self.is_forced, self.counts)
        return csr_array(csr_array((shares, np.arange(len(shares)), starts)) @ self.options)


class Minibatch:
    """Some of a batch's picks. `owner` says to which of them each option belongs."""

    def __init__(self, batch: Batch, picks: np.ndarray) -> None:
        counts, firsts = batch.counts[picks], (np.cumsum(batch.counts) - batch.counts)[picks]
        self.starts = np.cumsum(counts) - counts
        self.owner = np.repeat(np.arange(len(picks)), counts)
        self.rows = np.arange(len(self.owner)) + (firsts - self.starts)[self.owner]
        self.states, self.options = batch.states[picks].toarray(), batch.options[self.rows]
        self.picks, self.leanings = picks, batch.leanings[self.rows]
        self.taken, self.chances = self.starts + batch.chosen[picks], batch.chances[picks]
        self.untaught = self.log_softmax(np.zeros_like(self.leanings))

    def log_chances(self, embedded: np.ndarray, acting: np.ndarray) -> np.ndarray:
        """Both have a row for each option: its own, and that of its position."""
        return self.log_softmax(np.einsum("ij,ij->i", embedded, acting))

    def log_softmax(self, scores: np.ndarray) -> np.ndarray:
        scores = scores + self.leanings
        scores -= np.maximum.reduceat(scores, self.starts)[self.owner]
        return np.asarray(scores - np.log(self.total(np.exp(scores))))

    def total(self, amounts: np.ndarray) -> np.ndarray:
        """For each option, the sum over those of its pick."""
        return np.add.reduceat(amounts, self.starts)[self.owner]
