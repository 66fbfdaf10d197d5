"""A policy's learning curve, as figures and in words."""

from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.base.data import Json
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate


def learning_curve_of(policy: Policy) -> list[tuple[int, Estimate]]:
    low, high = (0.0, 1.0) if policy.counts_wins else (-float("inf"), float("inf"))
    return [
        (games, Estimate(mean, (max(mean - 2 * error, low), min(mean + 2 * error, high)), games))
        for games, mean, error in policy.curve
    ]


def curve_data(policy: Policy) -> Json:
    return {
        "curve": [
            {"games": games, **result.to_json()} for games, result in learning_curve_of(policy)
        ],
        "still_improving": policy.still_improving,
        "fell_back": policy.fell_back,
    }


def curve_caption(trial: Trial, policy: Policy) -> str:
    if trial.setup.competitive:
        what = "share of the wins" if policy.counts_wins else "lead in the objective"
        return f"Its {what} at each stage of training, when it plays against the fully trained bot."
    what = "How often it wins" if policy.counts_wins else "Its objective"
    return f"{what} at each stage of its training."


def outlook_text(policy: Policy) -> str:
    if policy.fell_back or not policy.curve:
        return policy.fell_back or ""
    if policy.still_improving:
        return "It was still improving, so more training would make it stronger."
    return "Its last stretch of training made no clear difference."
