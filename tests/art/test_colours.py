import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz.art.colours import PALETTE, SEAT_COLOURS, contrast, hex_of, ink_on


@given(st.text())
def test_any_text_is_a_colour(word):
    assert re.fullmatch("#[0-9a-f]{6}", hex_of(word))


@pytest.mark.parametrize(
    ("written", "code"),
    [("#ABC", "#aabbcc"), ("#11223344", "#112233"), ("Rebecca Purple", "#663399")],
)
def test_css_spellings_are_understood(written, code):
    assert hex_of(written) == code


def test_an_unknown_word_takes_a_palette_colour():
    assert hex_of("pescatarian") in map(hex_of, PALETTE)


@given(st.binary(min_size=3, max_size=3))
def test_ink_reads_on_any_colour(rgb):
    assert contrast(ink_on(f"#{rgb.hex()}"), f"#{rgb.hex()}") >= 4.5


def test_ten_seats_differ_and_carry_white_text():
    assert len(set(SEAT_COLOURS)) == 10
    assert SEAT_COLOURS[:2] == (hex_of("red"), hex_of("blue"))
    assert all(contrast(colour, "#ffffff") >= 4.5 for colour in SEAT_COLOURS)


@pytest.mark.parametrize(
    "typed",
    ["d62b1f", "#D62B1F", "0xd62b1f", "214043031", "214, 43, 31", "rgb(214 ,43, 31)", "#d62b1fff"],
)
def test_a_code_gives_its_colour_however_it_is_typed(typed):
    assert hex_of(typed) == "#d62b1f"
