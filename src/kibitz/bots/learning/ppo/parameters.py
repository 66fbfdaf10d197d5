"""The learner's numbers: weights with their optimiser, and the features that they belong to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, vstack

from kibitz.bots.learning.ppo.experience import Features

SIGHTINGS = 3  # In one batch, before a feature is given weights.
SMALLEST_SPREAD, NUMBERS_GAIN = 0.5, 3
INERTIA = 0.75  # A round has few steps, and more would carry them past the clip.

F = np.float32


@dataclass
class Layer:
    """Weights with a row for each feature, their running average, and Adam's two moments."""

    weights: np.ndarray
    average: np.ndarray
    momentum: np.ndarray
    energy: np.ndarray

    @classmethod
    def of(cls, weights: np.ndarray) -> "Layer":
        weights = weights.astype(F)
        return cls(weights, weights.copy(), np.zeros_like(weights), np.zeros_like(weights))

    def extend(self, rows: np.ndarray) -> None:
        for name, more in vars(Layer.of(rows)).items():
            setattr(self, name, np.vstack([getattr(self, name), more]))

    def step(self, slope: np.ndarray, rate: ArrayLike, steps: int, caution: float) -> None:
        """With `caution`, a feature that is seldom seen takes smaller steps than Adam gives it."""
        self.momentum += F(1 - INERTIA) * (slope - self.momentum)
        slope *= slope
        slope -= self.energy
        self.energy += F(0.01) * slope
        slope = np.sqrt(self.energy, out=slope)
        slope += F(1e-6) + F(caution) * slope.max(0) if caution else F(1e-6)
        np.divide(self.momentum, slope, out=slope)
        slope *= np.asarray(rate, F) * F((1 - 0.99**steps) ** 0.5 / (1 - INERTIA**steps))
        self.weights -= slope


@dataclass
class Vocabulary:
    """The features that have weights, with running sums of how they vary."""

    most: int
    names: list[str] = field(default_factory=list)
    sums: np.ndarray = field(default_factory=lambda: np.zeros((3, 0)))
    rows: float = 0.0

    def admit(self, parts: Sequence[Features]) -> None:
        """Take in the commonest new features, and leave room for those of better play."""
        sightings, known = Counter[str](), set(self.names)
        for matrix, names in parts if len(known) < self.most else ():
            counts = np.bincount(matrix.indices).tolist()
            sightings.update(
                {names[at]: n for at, n in enumerate(counts) if names[at] not in known}
            )
        ranked = sorted((-count, name) for name, count in sightings.items() if count >= SIGHTINGS)
        self.names += (new := [name for _, name in ranked[: (self.most - len(known) + 2) // 3]])
        self.sums = np.hstack([self.sums, np.zeros((3, len(new)))])

    def join(self, parts: Sequence[Features]) -> csr_array:
        """One matrix in these terms, which is the same however the games were shared out."""
        places, joined = {name: at for at, name in enumerate(self.names)}, []
        for matrix, names in parts:
            columns = np.array([places.get(name, -1) for name in names], np.int32)[matrix.indices]
            amounts = np.where(columns < 0, 0, matrix.data)
            shape = matrix.shape[0], len(places)
            joined.append(csr_array((amounts, np.maximum(columns, 0), matrix.indptr), shape))
        whole = csr_array(vstack(joined, format="csr"))
        whole.eliminate_zeros()
        return whole

    def measure(self, matrix: csr_array) -> None:
        amounts, each_row = matrix.data, np.ones(matrix.shape[0], F)
        sums = [
            each_row @ csr_array((power, matrix.indices, matrix.indptr), matrix.shape)
            for power in (np.ones_like(amounts), amounts, amounts * amounts)
        ]
        self.sums, self.rows = self.sums + sums, self.rows + matrix.shape[0]

    def standard(self) -> tuple[np.ndarray, np.ndarray]:
        """Each feature's mean, and what scales its spread to 1 at most."""
        mean = self.sums[1] / self.rows
        spread = np.sqrt(np.maximum(self.sums[2] / self.rows - mean**2, 0))
        floor = np.maximum(SMALLEST_SPREAD, self.sizes() / 4)
        return mean.astype(F), (1 / np.maximum(spread, floor)).astype(F)

    def variety(self) -> float:
        """The sum of the features' variances, once they are scaled."""
        mean, scale = self.standard()
        return max(float(((self.sums[2] / self.rows - mean**2) * scale**2).sum()), 4)

    def sizes(self) -> np.ndarray:
        """How large each feature is where it is present."""
        return np.asarray(np.maximum(np.sqrt(self.sums[2] / np.maximum(self.sums[0], 1)), 1))

    def units(self) -> np.ndarray:
        """What to divide an option's features by. Options differ by less than a number's size."""
        sizes = self.sizes()
        return np.where(sizes > 1, sizes / NUMBERS_GAIN, 1)
