import shutil
from collections import Counter
from random import Random

import pytest
from PIL import Image
from printed import pages_of

from kibitz.engine.base.errors import BadInput
from kibitz.engine.decisions.personas import Choice
from kibitz.folder.catalogue import BUNDLED
from kibitz.folder.loading import load_game
from kibitz.testing import Scenario, names

GAME = "manga-monopoly"
BOWL, EGG, WAND = "The perfect bowl", "The egg", "The wand"
RONIN = ["The ronin glares", "The ronin weeps", "The ronin strikes", "The last bowl"]


def cutout(panel, **changes):
    trims = dict.fromkeys(("turn", "left", "top", "right", "bottom"), 0)
    return {"panel": panel, "x": 500, "y": 500, "size": 400, **trims, **changes}


def page(*cutouts):
    return {"cutouts": list(cutouts), "paper": "white"}


def holding(*hands, **options):
    table = Scenario(GAME, **options)
    for player, hand in zip(table.players, hands, strict=False):
        table.arrange(player.panels, *hand)
    return table


def land_on_ronin(**options):
    table = Scenario(GAME, **options)
    table.stack(table.game.piles["Ramen Ronin"], *RONIN)
    table.rolls(1, 2, 1, 2)
    table.start()
    return table


def twist(card, *hands, then=(1, 2), **options):
    table = holding(*hands, **options)
    table.stack(table.game.twist_pile, card)
    table.rolls(1, 1, *then)
    table.start()
    return table


def hands(table):
    return [sorted(names(player.panels)) for player in table.players]


def studio(*hands, lap=1, **options):
    table = holding(*hands, **options)
    table.game.lap = lap
    table.start(table.game.make_collages)
    return table


def show(**options):
    """Everyone has hung a blank page, and said a line if that is asked."""
    table = studio(**options)
    for player in table.players:
        table.answer(page(), by=player)
    for player in table.players if table.game.explain else ():
        table.answer(f"Line {player.seat}", by=player)
    return table


def scores_after(*ballots, **options):
    table = show(players=len(ballots), **options)
    for voter, ballot in zip(table.players, ballots, strict=True):
        ranked = [table.players[int(seat)] for seat in ballot]
        table.answer(ranked if table.game.ranked_vote else ranked[0], by=voter)
    return table


def test_the_loop_has_forty_squares_and_each_series_twelve_panels():
    table = Scenario(GAME)
    kinds = Counter(square.kind for square in table.rules.BOARD)
    assert kinds == {"series": 30, "twist": 6, "corner": 4}
    assert [len(set(names(pile))) for pile in table.game.piles.values()] == [12] * 8
    assert hands(table) == [[], [], []]


def test_a_series_offers_its_top_three_and_the_rest_go_underneath():
    table = land_on_ronin()
    assert table.labels() == RONIN[:3] and table.players[0].position == 3
    table.answer(RONIN[1])
    assert hands(table)[0] == [RONIN[1]] and table.labels()[0] == RONIN[3]
    assert set(names(table.game.piles["Ramen Ronin"])[:2]) == {RONIN[0], RONIN[2]}


def test_the_first_edition_gives_the_top_panel_and_nothing_on_a_twist():
    table = Scenario(GAME, edition="first")
    table.stack(table.game.piles["Ramen Ronin"], *RONIN)
    table.rolls(1, 2, 1, 1, 4, 6)
    table.start()
    said = [line for line in table.log(table.players[0]) if "rolls" not in line][:6]
    assert f"Player 1 takes {RONIN[0]}" in said
    assert said[said.index("Player 2 moves 2 to Plot Twist") + 1].startswith("Player 3 moves")


def test_a_corner_and_an_empty_pile_make_empty_turns():
    table = Scenario(GAME)
    table.arrange(table.game.piles["Ramen Ronin"])
    table.rolls(4, 6, 1, 2, 2, 3)
    table.start()
    assert table.asked is table.players[2] and table.game.empty_turns == 1
    table.rolls(1, 1)
    table.answer(table.labels()[0])
    assert table.game.empty_turns == 2 / 3


def test_light_fingers_steals_any_panel_of_a_rival():
    table = twist("Light Fingers", [BOWL], [EGG], [WAND])
    assert table.labels() == [EGG, WAND]
    table.answer(WAND)
    assert hands(table) == [[BOWL, WAND], [EGG], []]


def test_a_crossover_forces_a_trade():
    table = twist("Crossover", [BOWL], [EGG], [WAND])
    table.answer(EGG)
    assert table.labels() == [BOWL]
    table.answer(BOWL)
    assert hands(table) == [[EGG], [BOWL], [WAND]]


@pytest.mark.parametrize(
    ("card", "own", "rivals"),
    [("Light Fingers", [BOWL], []), ("Crossover", [BOWL], []), ("Crossover", [], [EGG])],
)
def test_with_no_panel_to_take_or_give_nothing_changes_hands(card, own, rivals):
    table = twist(card, own, rivals)
    assert table.asked is table.players[1] and hands(table) == [own, rivals, []]


@pytest.mark.parametrize(
    ("card", "seats"),
    [("Bonus Chapter", [0]), ("Double Issue", [0, 0]), ("Fan Convention", [0, 1, 2])],
)
def test_a_twist_gives_panels_from_any_series(card, seats):
    table = twist(card)
    for seat in seats:
        assert table.asked.seat == seat and len(table.labels()) == 8
        table.answer("Tin Heart")
        table.answer(table.labels()[0])
    taken = [(p.seat, panel.series) for p in table.players for panel in p.panels]
    assert taken == [(seat, "Tin Heart") for seat in seats] and table.prompt == "Take a panel"


def test_a_deadline_moves_again():
    table = twist("Deadline")
    assert table.asked is table.players[0] and table.players[0].position == 5


def test_used_twists_are_shuffled_when_the_pile_is_empty():
    table = Scenario(GAME)
    table.game.twist_pile.move_all(to=table.game.discard_pile)
    table.rolls(1, 1)
    table.start()
    assert len(table.game.twist_pile) > len(table.game.discard_pile) > 0


@pytest.mark.parametrize(("laps_done", "prompt"), [(1, "Make a collage"), (0, "Take a panel")])
def test_the_show_waits_for_the_last_pawn(laps_done, prompt):
    table = Scenario(GAME)
    first, second, third = table.players
    first.position, second.laps_done, third.laps_done = 38, 1, laps_done
    table.rolls(1, 1, 1, 2)
    table.start()
    assert table.prompt == prompt and table.players[0].laps_done == 1


@pytest.mark.parametrize(
    ("cutouts", "reason"),
    [
        ([], "at least one panel"),
        ([cutout(EGG)], "do not own the panel 'The egg'"),
        ([cutout(BOWL)] * 2, "more often than you own it"),
        ([cutout(BOWL)] * 31, "length of 0 to 30"),
        ([cutout(BOWL, size=2001)], "size must be 100 to 2000"),
        ([cutout(BOWL, size=99)], "size must be 100 to 2000"),
        ([cutout(BOWL, x=1001)], "x must be 0 to 1000"),
        ([cutout(BOWL, turn=float("nan"))], "turn must be a whole number"),
        ([cutout(BOWL, top=50, bottom=36)], "Crop at most 85%"),
    ],
)
def test_a_collage_is_checked_and_a_refusal_can_be_mended(cutouts, reason):
    table = studio([BOWL], [EGG])
    with pytest.raises(BadInput, match=reason):
        table.answer(page(*cutouts), by=table.players[0])
    table.answer(page(cutout(BOWL, size=2000, top=50, bottom=35)), by=table.players[0])
    assert [player.seat for player in table.waiting_for] == [1, 2] and table.game.gallery == []


def test_collages_go_on_show_and_their_panels_are_kept():
    table = studio([BOWL, WAND], [EGG])
    for made in (page(cutout(WAND, turn=30)), page(cutout(EGG)), page()):
        table.answer(made)
    [exhibits] = table.game.gallery
    assert [[c.panel for c in each.collage.cutouts] for each in exhibits] == [[WAND], [EGG], []]
    assert hands(table) == [[BOWL, WAND], [EGG], []] and table.prompt.startswith("Say a line")


def test_everyone_says_a_line_and_then_ranks_the_others():
    table = show()
    assert [exhibit.line for exhibit in table.game.gallery[0]] == ["Line 0", "Line 1", "Line 2"]
    assert table.labels() == ["Player 2", "Player 3"]


def test_places_score_three_two_one_and_play_goes_on():
    table = scores_after("123", "230", "130", "120")
    assert table.scores == [0, 3, 2, 1] and table.game.tied_votes == 0 and table.game.lap == 2


def test_equal_marks_share_the_higher_place():
    table = scores_after("12", "20", "01")
    assert table.scores == [3, 3, 3] and table.game.tied_votes == 1


def test_the_last_lap_scores_double_and_the_highest_total_wins():
    table = scores_after("12", "20", "10", lap=3)
    assert table.scores == [2, 6, 4] and table.ending == "last show"
    assert list(table.winners) == [table.players[1]]


def test_in_the_first_edition_nobody_explains_and_each_vote_is_a_point():
    assert show(edition="first").prompt == "Vote for your favourite collage"
    assert scores_after("1", "2", "1", edition="first", lap=3).scores == [0, 2, 1]


def test_a_bot_lays_out_panels_of_any_shape_within_the_rules():
    modules = load_game(GAME).modules
    collages, choice = modules["collages"], Choice("", [], (), "", Random(1).random)
    shapes = [(4, 5), (5, 3), (1, 9000), (9000, 1), (1, 1)] * 8
    panels = [modules["panels"].Panel(str(at), "", *shape) for at, shape in enumerate(shapes)]
    for count in [*range(1, 12), 40] * 5:
        made = collages.lay_out(panels[:count], choice)
        assert collages.fault_in(made, panels[:count]) is None
        assert all(100 <= c.size <= 2000 and 0 <= min(c.x, c.y) <= 1000 for c in made.cutouts)


def test_a_critics_taste_is_its_own_and_follows_the_collage_and_not_the_seat():
    def favourite(first_roll, tilted_seat):
        table = holding([], [BOWL], [EGG], edition="first")
        table.players[0].first_roll = first_roll
        table.start(table.game.make_collages)
        table.answer(page())
        for seat, panel in ((1, BOWL), (2, EGG)):
            table.answer(page(cutout(panel, turn=20 * (seat == tilted_seat))))
        return table.choice_of("critic").seat == tilted_seat

    likes_tilt = [favourite(roll, 1) for roll in range(2, 13)]
    assert likes_tilt == [favourite(roll, 2) for roll in range(2, 13)]
    assert set(likes_tilt) == {True, False}


def test_pictures_in_the_folder_are_played_and_printed_and_a_bad_one_is_named(cli, tmp_path):
    game = shutil.copytree(BUNDLED / GAME, tmp_path / "my-manga")
    (game / "panels" / "tin heart").mkdir(parents=True)
    for name in ("a.png", "a.jpg", "b.webp", "tin heart/bolt.png"):
        Image.new("L", (30, 20)).save(game / "panels" / name)
    (game / "panels" / "torn.png").write_bytes(b"\x89PNG torn")
    result = cli("print", game, "--out", "mine.pdf")
    assert result.status == 0 and "panels/torn.png is damaged" in result.err
    assert "NOODLES" not in "".join(sheet.text for sheet in pages_of("mine.pdf"))
    piles = Scenario(game).game.piles
    loose = {"panels/a.png", "panels/a.jpg", "b"}
    assert set(names(piles["Ramen Ronin"])) == loose
    assert set(names(piles["Tin Heart"])) == {*loose, "bolt"}
    assert {len(pile) for pile in piles.values()} == {12}


def test_an_unknown_series_is_named(tmp_path):
    game = shutil.copytree(BUNDLED / GAME, tmp_path / "typo")
    sheet = game / "series.csv"
    sheet.write_text(sheet.read_text("utf-8").replace("Tin Heart", "Tin Hart"), "utf-8")
    with pytest.raises(BadInput, match="has no Tin Heart"):
        Scenario(game)
