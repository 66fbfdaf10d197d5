"""One file a kind of finding. Each turns a study into hypotheses."""

from kibitz.lab.playtest.detectors import (
    card_imbalance,
    crash,
    dead_end,
    dead_rule,
    difficulty,
    dominant_strategy,
    empty_turns,
    luck,
    role_advantage,
    runaway_leader,
    seat_advantage,
    shortage,
    stall,
    ties,
    useless_option,
)
from kibitz.lab.playtest.findings import Hypothesis
from kibitz.lab.study.studies import Study

# Findings of one severity are listed in this order.
DETECTORS = (
    *(crash, stall, dead_end, difficulty, shortage),
    *(seat_advantage, role_advantage, ties, luck),
    *(dominant_strategy, useless_option, card_imbalance),
    *(runaway_leader, empty_turns, dead_rule),
)


def hypotheses_about(study: Study) -> list[Hypothesis]:
    return [hypothesis for detector in DETECTORS for hypothesis in detector.hypotheses(study)]
