import io
import os

import pytest
from PIL import Image

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.folder.modules import BrokenRules
from kibitz.sheets import images
from kibitz.sheets.formats import image_files
from kibitz.table.storage.copies import keep_copy, place_of_copy

RULES = """
from kibitz import Game
from kibitz.kit import read_images

CARDS = read_images("art")


class Show(Game):
    def turn(self):
        self.end("shown")
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}/>'


@pytest.fixture
def art(tmp_path):
    """The picture folder of a game whose name no other test has, since a note is told once."""
    (game := tmp_path / tmp_path.name).mkdir()
    (game / "rules.py").write_text(RULES)
    return game / "art"


def save(file, size=(4, 3), shade=0, **how):
    file.parent.mkdir(parents=True, exist_ok=True)
    Image.new("L", size, shade).save(file, **how)


def read(art):
    cards = load_game(str(art.parent)).modules["rules"].CARDS
    return [(card.name, card.image, card.width, card.height) for card in cards]


def test_pictures_come_in_order_of_path_and_a_new_one_is_noticed(art, capsys):
    save(art / "b.PNG")
    assert len(read(art)) == 1
    save(art / "a" / "cafe\u0301.jpg", (5, 9))
    for litter in (".DS_Store", "Thumbs.db", "credits.txt", "._b.PNG"):
        (art / litter).write_text("x")
    assert read(art) == [("café", "art/a/café.jpg", 5, 9), ("b", "art/b.PNG", 4, 3)]
    save(art / "a" / "ant.webp")
    assert [name for name, *_ in read(art)] == ["ant", "café", "b"]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("kind", ["jpg", "png", "webp", "tiff"])
def test_a_photograph_taken_sideways_has_its_upright_size(art, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    save(art / f"a.{kind}", (40, 30), exif=exif)
    assert read(art)[0][2:] == (30, 40)


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="30" height="20px"', (30, 20)),
        ('width="1in" height="50.8mm" viewBox="0 0 1 2"', (96, 192)),
        ('width="100%" height="100%" viewBox="5,5,70,40"', (70, 40)),
    ],
)
def test_a_drawing_has_the_size_that_it_states(art, attributes, size):
    art.mkdir()
    (art / "a.svg").write_text(SVG.format(attributes))
    assert read(art)[0][2:] == size


def test_a_file_that_cannot_be_used_is_named_and_skipped(art, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(image_files, "MOST_PIXELS", 10_000)
    save(art / "good.png")
    save(art / "vast.png", (101, 100))
    save(art / "back\\slash.png")
    save(tmp_path / "elsewhere.png")
    (art / "link.png").symlink_to(tmp_path / "elsewhere.png")
    Image.effect_noise((64, 64), 90).save(whole := io.BytesIO(), "png")
    (art / "half.png").write_bytes(whole.getvalue()[:2000])
    (art / "empty.jpg").touch()
    (art / "flat.svg").write_text(SVG.format('width="0" height="4"'))
    (art / "heavy.png").touch()
    os.truncate(art / "heavy.png", image_files.MOST_BYTES + 1)
    assert [name for name, *_ in read(art)] == ["good"]
    notes = capsys.readouterr().err.splitlines()
    reasons = ["slash.png' has an unusual", "empty.jpg is damaged", "flat.svg is damaged"]
    reasons += ["half.png is damaged", "heavy.png is over 50 MB", "link.png is outside"]
    for note, reason in zip(notes, [*reasons, "vast.png has over"], strict=True):
        assert note.startswith("Note: Skipped, because the image") and reason in note


def test_too_many_pictures_are_refused_and_none_is_dropped(art, monkeypatch):
    monkeypatch.setattr(images, "MOST_IMAGES", 2)
    for name in "ab":
        save(art / f"{name}.png")
    assert len(read(art)) == 2
    save(art / "c.png")
    with pytest.raises(BadInput, match=r"has 3 pictures, and a folder may have 2\. Move some"):
        read(art)


def test_a_folder_with_no_pictures_stops_the_game_unless_nothing_can_be_meant(art):
    def with_rules(rules):
        (art.parent / "rules.py").write_text(rules)
        return read(art)

    with pytest.raises(BadInput, match=r"no pictures in .*art\. Put them there"):
        read(art)
    (art.parent / "cards.csv").write_text("name\nAnt\n")
    with_cards = "from kibitz import read_cards\nread_cards('cards.csv')" + RULES
    assert with_rules(with_cards) == []
    save(art.parent / "pictures" / "ant.png")
    with pytest.raises(BadInput, match="Name the folder that has them: pictures"):
        with_rules(with_cards + "\n")
    assert with_rules(RULES.replace('"art"', '"art", optional=True')) == []


def test_the_fingerprint_follows_names_and_sizes_but_not_pixels(art):
    def fingerprint(name, size, shade):
        save(art / name, size, shade)
        return load_game(str(art.parent)).fingerprint

    first = fingerprint("a.png", (4, 3), 0)
    assert fingerprint("a.png", (4, 3), 255) == first
    assert len({first, fingerprint("a.png", (5, 3), 0), fingerprint("b.png", (5, 3), 0)}) == 3


def test_a_tables_copy_leaves_out_a_huge_picture_and_plays_the_same(art, tmp_path, capsys):
    save(art / "good.png")
    (art / "huge.png").touch()
    os.truncate(art / "huge.png", 200_000_000)
    copy = place_of_copy(tmp_path, keep_copy(tmp_path, art.parent), art.parent.name)
    assert "art/huge.png is over 50 MB" in capsys.readouterr().err
    assert load_game(str(copy)).fingerprint == load_game(str(art.parent)).fingerprint


def test_a_folder_outside_the_game_is_refused(art):
    (art.parent / "rules.py").write_text(RULES.replace('"art"', '"../art"'))
    with pytest.raises(BrokenRules, match="inside the game's own"):
        read(art)
