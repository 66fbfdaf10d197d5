"""A round's picks as arrays, and the minibatches that the learner takes them in."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kibitz.bots.learning.ppo.experience import Trajectories


class Batch(NamedTuple):
    """A round's experience, in terms of the features that have weights."""

    states: csr_array
    options: csr_array
    picks: Trajectories

    def contrasts(self, chances: np.ndarray) -> csr_array:
        """For each free pick, the features of the option taken, less those that were expected."""
        picks, shares = self.picks, -chances
        shares[picks.firsts + picks.chosen] += 1
        shares *= np.repeat(~picks.is_forced, picks.counts)
        starts = np.append(picks.firsts, len(shares))
        return csr_array(csr_array((shares, np.arange(len(shares)), starts)) @ self.options)


class Minibatch:
    """Some of a batch's picks. `owner` says to which of them each option belongs."""

    def __init__(self, batch: Batch, picks: np.ndarray) -> None:
        whole = batch.picks
        counts, firsts = whole.counts[picks], whole.firsts[picks]
        self.starts = np.cumsum(counts) - counts
        self.owner = np.repeat(np.arange(len(picks)), counts)
        self.rows = np.arange(len(self.owner)) + (firsts - self.starts)[self.owner]
        self.states, self.options = batch.states[picks].toarray(), batch.options[self.rows]
        self.picks, self.leanings = picks, whole.leanings[self.rows]
        self.taken, self.chances = self.starts + whole.chosen[picks], whole.chances[picks]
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
