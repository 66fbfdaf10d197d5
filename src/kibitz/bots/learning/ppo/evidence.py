"""Acting at once on what is plain, such as that a capture pays: a natural gradient step.

Clipping lets a round change any chance by a fifth or so, and a long game leaves time for few
rounds. So the features of options for which there is clear evidence take a longer step too.
"""

from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from kibitz.bots.learning.ppo.parameters import F

MEMORY = 0.7  # How much of a round's evidence is left in the next.
CHANCE_LEVEL = 2.0  # The square of a z-score that luck alone often reaches.
FEW_SIGHTINGS, MOST_FEATURES = 60, 200
FURTHEST_STEP = 0.15  # In KL divergence.


@dataclass
class Evidence:
    """For each feature of options, the advantage that went with it lately, and its variance."""

    sums: np.ndarray = field(default_factory=lambda: np.zeros((2, 0)))

    def step(self, contrasts: csr_array, advantages: np.ndarray, length: float) -> np.ndarray:
        """What to add to each feature's score: a ridge regression of advantages on contrasts."""
        slopes = advantages @ contrasts
        earlier = np.pad(self.sums, ((0, 0), (0, len(slopes) - self.sums.shape[1])))
        self.sums = earlier * [[MEMORY], [MEMORY**2]] + [slopes, contrasts.power(2).sum(0)]
        total, variance = self.sums
        excess = total**2 / (variance + 1) - CHANCE_LEVEL
        clear = np.argsort(-excess, kind="stable")[: min((excess > 0).sum(), MOST_FEATURES)]
        columns, step = contrasts[:, clear].toarray(), np.zeros(len(slopes), F)
        fisher = columns.T @ columns
        ridge = np.diag((variance[clear] + FEW_SIGHTINGS) / excess[clear])
        fitted = length * np.linalg.solve(fisher + ridge, slopes[clear])
        moved = fitted @ fisher @ fitted / len(advantages) / 2
        step[clear] = fitted * min((FURTHEST_STEP / max(moved, 1e-9)) ** 0.5, 1)
        return step
