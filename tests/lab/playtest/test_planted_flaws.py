"""The quick, seeded form of benchmarks/planted_flaws.py: each kind gets only the games it needs."""

import pytest

from kibitz.lab.playtest.detectors import DETECTORS

from helpers import findings_of, playtest, write_game
from planted import PLANTED

RANDOM = "random/explore=150,random/confirm=700"
LEARNED = "random/explore=10,training=30000,learned/explore=150,learned/confirm=250"
SEARCH = "playouts=8,search-vs-random/explore=6,learned-vs-random/explore=100"
EXPERIMENTS = "experiments=4,experiment-seeds=130,adapting=6000"
PLANS = {
    "luck": f"{LEARNED},{SEARCH},learned-vs-random/confirm=600,search-vs-random/confirm=40",
    "dominant-strategy": f"{LEARNED},{EXPERIMENTS}",
    "useless-option": f"{LEARNED},{EXPERIMENTS}".replace("seeds=130", "seeds=300"),
    "card-imbalance": f"{LEARNED},{EXPERIMENTS}",
    "dead-rule": f"{RANDOM},coverage=100",
    **dict.fromkeys(
        ["seat-advantage", "role-advantage"],
        f"{LEARNED},random/confirm=700".replace("e=10,", "e=150,"),
    ),
    **dict.fromkeys(["difficulty", "ties", "runaway-leader", "empty-turns"], LEARNED),
}
# One game of each kind that needs experiments is told where to look, which saves trying the rest.
ASKED = {"shouting always pays": ["shout"], "a giveaway": ["gift"], "a cursed bun": ["Cursed bun"]}


def test_every_kind_of_finding_has_two_planted_games():
    kinds = [detector.__name__.rpartition(".")[2].replace("_", "-") for detector in DETECTORS]
    assert sorted(game.kind for game in PLANTED) == sorted(kinds * 2)


# One game of each kind. benchmarks/planted_flaws.py plays them all.
@pytest.mark.parametrize(
    "game", {game.kind: game for game in PLANTED}.values(), ids=lambda game: game.name
)
def test_a_flaw_is_found_and_its_twin_is_cleared(tmp_path, game):
    plan, results = PLANS.get(game.kind, RANDOM), []
    if asked := ASKED.get(game.name, []):
        plan = plan.replace("experiments=4", "experiments=1")
    for flawed in (True, False):
        (tmp_path / str(flawed)).mkdir()
        folder = write_game(tmp_path / str(flawed), game.rules(flawed))
        results.append(playtest(folder, plan, asked))
    assert game.kind in findings_of(results[0])
    assert [f.title for f, _ in results[1].findings if f.severity != "note"] == []
    if game.kind != "dead-rule":  # A variation leaves some of its base game's rules unused.
        assert game.kind not in findings_of(results[1])
