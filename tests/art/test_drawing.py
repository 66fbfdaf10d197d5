from xml.etree import ElementTree

import pytest

from kibitz.art.data import Back, bounds, map_data
from kibitz.art.designs import PATTERNS
from kibitz.art.drawing import Artist
from kibitz.engine.base.errors import BadInput
from kibitz.kit.pictures import Face, Map, Tile, Token

MARKUP = '#panic("x") *a* $b$ <script> ] \\'


@pytest.fixture(scope="module")
def artist(tmp_path_factory):
    return Artist(tmp_path_factory.mktemp("game"))


def ratio(svg):
    _, _, width, height = map(float, ElementTree.fromstring(svg).attrib["viewBox"].split())
    return pytest.approx(width / height, rel=1e-3)


@pytest.mark.parametrize(
    "picture",
    [
        Face(),
        Face(" ", " ", count=0),
        Face(MARKUP, MARKUP, MARKUP, MARKUP, MARKUP, MARKUP, 3, MARKUP, [(MARKUP, MARKUP)]),
        Face("W" * 200, text="Many words. " * 200, values=[("a", "1")] * 30),
        Face("Coins", "🪙", count=500),
        Face(corner=7, values=[("cost", 3)]),
        Face(None, None, text=None, pattern=None),
        Face(icon="🃏"),
        Face(corner="+4", colour="wild"),
        *(Face(icon="♠", corner="X", count=count) for count in (0, 1, 2, 10, 11)),
        *(Face("Name", pattern=pattern) for pattern in PATTERNS),
        Back("", "", ""),
        Back(MARKUP, "🍳", "gold"),
    ],
)
def test_every_card_has_the_poker_shape(artist, picture):
    svg = artist.svg(picture)
    assert ratio(svg) == 63 / 88
    assert b"<script" not in svg


def test_markup_is_drawn_as_it_is_written(artist):
    def glyphs(text):
        return artist.svg(Face(text=text)).count(b"<use")

    assert glyphs("*a*_b_#[c]") == glyphs("abcdeghjkm")


@pytest.mark.parametrize("shape", ["disc", "chip", "square", "pawn", "none"])
@pytest.mark.parametrize("icon", ["", "12", "🐋", "♞"])
def test_every_token_is_square(artist, shape, icon):
    assert ratio(artist.svg(Token(icon, "white", shape))) == 1


@pytest.mark.parametrize("sign", ["♥", "♠\ufe0f", "♟", "♟\ufe0f"])
def test_suits_and_chess_pieces_are_not_emoji(artist, sign):
    assert b"<image" in artist.svg(Token("🐋"))
    assert b"<image" not in artist.svg(Token(sign))
    assert b"<image" not in artist.svg(Face(text=sign))


def test_a_map_covers_its_bounds(artist):
    tiles = [Tile(-2, 1, 0, label=MARKUP), Tile(3, 2, object(), icon="⭐", width=2, shape="circle")]
    board = Map(tiles, [(0, tiles[1].space)])
    assert bounds(board) == pytest.approx((-2.15, 0.85, 7.3, 2.3))
    assert ratio(artist.svg(board)) == 7.3 / 2.3
    assert ratio(artist.svg(Map([]))) == 1
    assert ratio(artist.svg(Map([Tile(0, 0, width=-3, height=0)]))) == 1


def test_links_run_over_scenery_unless_it_covers_a_space():
    tiles = [Tile(0, 0, "a", label="a"), Tile(1, 0, label="lake"), Tile(0, 0, label="roof")]
    data = map_data(Map([*tiles, Tile(2, 0, "b", label="b")], [("a", "b")]))
    assert [tile["label"] for tile in data["under"]] == ["lake"]
    assert [tile["label"] for tile in data["over"]] == ["a", "roof", "b"]


def test_a_link_to_nowhere_is_named(artist):
    with pytest.raises(BadInput, match="'Atlantis'"):
        artist.svg(Map([Tile(0, 0, "Rome")], [("Rome", "Atlantis")]))
