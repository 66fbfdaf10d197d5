import io
import re
import struct
from base64 import b64decode

import pytest
from PIL import Image, ImageCms
from printed import game_with

from kibitz.art.choices import back_for
from kibitz.art.data import Back
from kibitz.art.drawing import Artist
from kibitz.art.faces import face_for
from kibitz.art.images import read_image
from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.kit import Face, Map, Tile, Token

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'


def opened(svg):
    return Image.open(io.BytesIO(b64decode(re.search(r'base64,([^"]+)', svg)[1])))


@pytest.mark.parametrize(
    ("mode", "level", "kind"),
    [
        ("RGB", (128, 128, 128), "webp"),
        ("RGB", (128, 128, 128), "bmp"),
        ("L", 128, "gif"),
        ("CMYK", (0, 0, 0, 127), "jpeg"),
        ("I;16", 128 * 257, "png"),
        ("LA", (128, 255), "png"),
    ],
)
def test_any_usual_kind_keeps_its_colour_whatever_its_name(tmp_path, mode, level, kind):
    Image.new(mode, (8, 8), level).save(tmp_path / "grey.png", kind)
    pixel = opened(read_image(tmp_path, "grey.png")).getpixel((4, 4))
    assert pixel[:3] == pytest.approx((128, 128, 128), abs=2)


def test_a_phones_photograph_is_turned_upright_and_made_smaller(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (2000, 1000)).save(tmp_path / "a.jpg", exif=exif)
    assert opened(read_image(tmp_path, "a.jpg")).size == (800, 1600)


@pytest.mark.parametrize("name", ["art/Wolf.PNG", "art\\wolf.png", "./art/wolf.png", " wolf.png"])
def test_an_image_is_found_as_people_type_it(tmp_path, name):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (3, 2)).save(tmp_path / "art" / "wolf.png")
    assert opened(read_image(tmp_path, name)).size == (3, 2)


def test_no_image_comes_from_outside_the_folder(tmp_path):
    (game := tmp_path / "game").mkdir()
    Image.new("RGB", (2, 2)).save(secret := tmp_path / "secret.png")
    (game / "link.png").symlink_to(secret)
    for name in ("link.png", "../secret.png", str(secret), "C:\\secret.png", secret.as_uri()):
        with pytest.raises(BadInput, match="outside the game's folder"):
            read_image(game, name)
    (game / "a.svg").write_text(SVG.format(f'<image href="{secret}"/><circle r="3"/>'))
    assert "secret" not in read_image(game, "a.svg") and "circle" in read_image(game, "a.svg")


def test_the_image_column_shows_on_screen_and_a_lost_image_costs_only_itself(tmp_path):
    game = game_with(tmp_path, ("Wolf", "wolf.svg"), columns="name,image")
    folder = load_game(str(game))
    face = face_for(folder.modules["rules"].CARDS[0], folder)
    assert face.values == () and b"<image" not in Artist(game).svg(face)
    (game / "wolf.svg").write_text(SVG.format('<circle r="3"/>'))
    assert b"<image" in Artist(game).svg(face)


def test_a_name_in_braces_becomes_its_icon(tmp_path):
    (tmp_path / "icons").mkdir()
    Image.new("RGB", (2, 2)).save(tmp_path / "icons" / "Coin.png")
    artist = Artist(tmp_path, {"mana": Token(colour="#123456")})
    plain, coin, mana, other = (
        artist.svg(Face(text=f"Pay {what}")) for what in ("", "{coin}", "{mana}", "{gem}")
    )
    assert b"<image" in coin and b"#123456" in mana
    assert coin.count(b"<use") == mana.count(b"<use") == other.count(b"<use") - 5
    assert b"<image" not in plain


def test_a_template_may_draw_the_backs(tmp_path):
    back = '#let back(back, width, height) = rect(fill: rgb("#123456"), back.title)'
    (tmp_path / "card.typ").write_text(f"#let card(face, width, height) = []\n{back}")
    assert b"#123456" in Artist(tmp_path).svg(Back("Wolves", "", "red"))


def test_a_tile_shows_an_image_and_a_lost_one_is_named(tmp_path):
    board, complaints = Map([Tile(0, 0, image="sea.svg", width=3)]), []
    Artist(tmp_path).data(board, complaints.append)
    assert "there is no image sea.svg" in complaints[0]
    assert b"<image" not in Artist(tmp_path).svg(board)
    (tmp_path / "sea.svg").write_text(SVG.format('<circle r="3"/>'))
    assert b"<image" in Artist(tmp_path).svg(board)


def test_a_deck_that_is_named_for_a_colour_has_backs_of_that_colour():
    decks = ("green spells", "orange_spells", "deep purple")
    colours = [back_for(deck, load_game("pig")).colour for deck in decks]
    assert colours == ["green", "orange", "purple"]


@pytest.mark.parametrize("link", ["photo%20one.png", "../art/photo one.png"])
def test_a_picture_that_a_drawing_links_to_is_drawn_and_follows_edits(tmp_path, link):
    (art := tmp_path / "art").mkdir()
    (art / "tower.svg").write_text(SVG.format(f'<image href="{link}" width="9" height="9"/>'))
    for colour in ((0, 200, 0), (200, 0, 90)):
        Image.new("RGB", (3, 3 + colour[2]), colour).save(art / "photo one.png")
        assert pixel_in(read_image(tmp_path, "tower.svg")) == colour
    (art / "photo one.png").unlink()
    read_image(tmp_path, "tower.svg", (complaints := []).append)
    assert "in tower.svg, there is no image art/photo one.png" in complaints[0]


def pixel_in(svg):
    (data,) = re.findall(r"base64,([^\"]+)", svg)
    return Image.open(io.BytesIO(b64decode(data))).convert("RGB").getpixel((0, 0))


def wide_profile():
    """sRGB's own, with the primaries of Adobe RGB."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"rXYZ": (0.6097, 0.3111, 0.0195), b"gXYZ": (0.2053, 0.6257, 0.0609)}
    for tag, xyz in (primaries | {b"bXYZ": (0.1492, 0.0632, 0.7446)}).items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 65536) for part in xyz))
    return bytes(profile)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "profile", "srgb"),
    [
        # In linear light, sRGB's red is 1.398 R - 0.398 G, and its blue 1.043 B - 0.043 G.
        ("RGB", (110, 180, 90), "png", wide_profile(), (53, 180, 83)),
        ("RGBA", (110, 180, 90, 255), "png", wide_profile(), (53, 180, 83)),
        ("RGB", (110, 180, 90), "jpeg", wide_profile(), (53, 180, 83)),
        ("RGB", (110, 180, 90), "png", b"damaged", (110, 180, 90)),
        ("CMYK", (255, 0, 255, 0), "jpeg", None, (0, 166, 81)),
    ],
    ids=["wide", "with alpha", "jpeg", "damaged", "inks"],
)
def test_a_pictures_colours_are_converted_to_srgb(tmp_path, mode, colour, kind, profile, srgb):
    Image.new(mode, (8, 8), colour).save(tmp_path / "a.img", kind, icc_profile=profile, quality=99)
    assert pixel_in(read_image(tmp_path, "a.img")) == pytest.approx(srgb, abs=4)
