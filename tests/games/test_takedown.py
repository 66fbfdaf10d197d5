from collections import Counter

import pytest

from kibitz.testing import Scenario

COLOURS = {"r": "red", "g": "green", "b": "blue"}
SOLID = (".ggg.", ".ggg.")


def towers(mine, theirs=SOLID, **settings):
    """Towers drawn from the top down. A capital is a block that weighs 3."""
    table = Scenario("takedown", **settings)
    for builder, picture in zip(table.players, (mine, theirs), strict=True):
        builder.tower = [
            {
                at - 2: table.rules.Block(COLOURS[mark.lower()], 3 if mark.isupper() else 1)
                for at, mark in enumerate(row)
                if mark != "."
            }
            for row in reversed(picture)
        ]
    return table


def spun_red(table, *dice):
    table.rolls(1, *dice)
    table.start()
    return table


def margins(table):
    return [balance.margin for balance in table.rules.balances(table.players[0].tower)]


def test_two_like_towers_have_four_blocks_of_each_colour():
    first, second = (builder.tower for builder in Scenario("takedown").players)
    assert first == second and [sorted(level) for level in first] == [[-1, 0, 1]] * 8
    colours = Counter(block.colour for level in first for block in level.values())
    assert list(colours.values()) == [4] * 6


@pytest.mark.parametrize("weights", [3, 24])
def test_each_tower_has_its_weighted_blocks(weights):
    tower = Scenario("takedown", weights=weights).players[1].tower
    assert sum(block.weight == 3 for level in tower for block in level.values()) == weights


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ((".ggg.", ".g.g."), [16]),
        ((".ggg.", "..g.."), [6]),
        (("..gg.", "..g.."), [1]),
        (("..gG.", "..g.."), [-2]),
        (("g....", "gg...", ".ggg."), [6, -1]),
    ],
)
def test_a_margin_is_how_far_the_centre_of_mass_lies_inside_a_level(picture, expected):
    assert margins(towers(picture)) == expected


def test_only_a_loose_block_of_the_spun_colour_can_be_pulled():
    table = spun_red(towers((".rrr.", "..r..", ".grg.", ".rgg.")))
    assert table.labels() == ["tower 1, level 1, left", "tower 1, level 2, middle"]


def test_the_spinner_passes_over_colours_that_cannot_be_pulled():
    assert spun_red(towers((".rrr.", ".bbb."))).prompt == "Pull a block (blue)"


def test_the_first_edition_has_numbers_for_colours():
    table = spun_red(towers((".rrr.", ".bbb."), edition="numbers"))
    assert table.prompt == "Pull a block (5)"


def test_a_block_fills_a_top_level_or_starts_a_new_one_on_either_tower():
    table = spun_red(towers((".g.g.", ".grg.")))
    table.answer("tower 1, level 1, middle")
    assert [tuple(spot) for spot in table.options()] == [
        *[(0, 1, place) for place in (-2, 0, 2)],
        *[(1, 2, place) for place in range(-2, 3)],
    ]
    table.answer("tower 2, level 3, middle")
    assert table.players[1].tower[2][0].colour == "red" and table.asked is table.players[1]


LEANING = ("...g.", ".ggg.", ".ggr.", ".ggg.")  # Without the red block, level 2 has a margin of 3.


@pytest.mark.parametrize(("dice", "fallen"), [((6, 3), 0), ((4, 5), 4)])
def test_a_lower_die_above_the_margin_topples_everything_over_that_level(dice, fallen):
    table = spun_red(towers(LEANING), *dice)
    table.answer("tower 1, level 2, right")
    assert table.scores == [-fallen, 0] and len(table.players[0].tower) == (2 if fallen else 4)
    assert table.prompt == "Stack it on either tower"


def test_the_odds_on_show_are_those_of_the_dice():
    table = towers(("...g.", ".ggg.", ".gg..", ".ggg."))
    chances, loads = zip(*table.rules.risks(table.players[0].tower), strict=True)
    assert sum(chances) == pytest.approx(9 / 36) and set(loads) == {4}


@pytest.mark.parametrize(("limit", "ending"), [(2, "fallen"), (3, None)])
def test_the_first_player_loses_at_two_over_the_limit(limit, ending):
    table = spun_red(towers(LEANING, fall_limit=limit), 6, 6)
    table.answer("tower 1, level 2, right")
    assert (table.ending, table.winners) == (ending, [table.players[1]] if ending else [])


@pytest.mark.parametrize(("dice", "fallen"), [((5, 5), 0), ((6, 6), 4)])
def test_stacking_is_gentler_and_a_fall_counts_against_the_stacker(dice, fallen):
    table = spun_red(towers((".ggg.", ".grg."), (".ggg.", ".gg..")), *dice)
    table.answer("tower 1, level 1, middle")
    table.answer("tower 2, level 3, right")
    assert len(table.players[0].fallen) == fallen and not table.players[1].fallen


def test_the_second_player_loses_at_the_limit():
    table = towers(SOLID, LEANING, fall_limit=4)
    table.rolls(1, 6, 6)
    table.start(table.game.turn, table.players[1])
    table.answer("tower 2, level 2, right")
    assert table.winners == [table.players[0]]


def test_a_builder_with_nothing_to_pull_loses():
    table = towers((".ggg.", "..g.."))
    table.start()
    assert (table.ending, table.winners) == ("stripped", [table.players[1]])


def test_a_wedge_holds_a_level_and_cannot_be_pulled():
    table = spun_red(towers((".ggg.", ".r.g."), wedges=1))
    table.answer("tower 1, level 1, middle")
    assert table.labels() == ["tower 1, level 1, left"]
    table.answer("tower 1, level 1, left")
    assert margins(table) == [6] and table.players[0].wedges_left == 0


def test_a_wedge_counts_as_a_block_of_a_level_that_a_fall_leaves_on_top():
    table = towers(SOLID, (".g.g.",))
    table.players[1].tower[0][0] = table.rules.WEDGE
    assert {spot.level for spot in table.game.tops() if spot.seat == 1} == {1}
