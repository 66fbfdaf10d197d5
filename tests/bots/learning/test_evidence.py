"""Only a feature with clear evidence takes a long step."""

import numpy as np
from scipy.sparse import csr_array

from kibitz.bots.learning.ppo.evidence import FURTHEST_STEP, Evidence


def steps(effect, length=1.0):
    random = np.random.default_rng(1)
    contrasts = random.choice([-0.5, 0.5], (2000, 40))
    advantages = effect * contrasts[:, 0] + random.normal(size=2000)
    return contrasts, Evidence().step(csr_array(contrasts), advantages, length)


def test_a_plain_effect_is_found_and_luck_is_mostly_left_alone():
    _, step = steps(0.5)
    assert 0.35 < step[0] < 0.65
    assert np.abs(step[1:]).max() < 0.12 and (step[1:] == 0).sum() > 28


def test_a_step_never_goes_too_far():
    contrasts, step = steps(3, length=5)
    assert 0.99 * FURTHEST_STEP < np.mean((contrasts @ step) ** 2) / 2 < 1.01 * FURTHEST_STEP
