import pytest

from kibitz.art.data import Back
from kibitz.art.drawing import Artist
from kibitz.art.templates import vet
from kibitz.engine.base.errors import BadInput
from kibitz.kit.pictures import Face

CARD = "#let card(face, width, height) = "


@pytest.fixture
def game(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "game").mkdir()
    return tmp_path / "game"


def draw(game, source):
    (game / "card.typ").write_text(source)
    return Artist(game).svg(Face("Wolf", colour="#123456", values=[("cost", "3")]))


def test_a_template_gets_the_face_and_the_games_files(game):
    (game / "motto.txt").write_text("Howl")
    body = """{
      assert.eq((face.title, face.values, width), ("Wolf", (("cost", "3"),), 63mm))
      rect(fill: rgb(face.colour), read("motto.txt"))
    }"""
    assert b"#123456" in draw(game, CARD + body)


def test_a_template_can_build_on_the_built_in_design(game):
    plain = Artist(game).svg(Face("Wolf", colour="#123456", values=[("cost", "3")]))
    source = f'#import "@kibitz/art:1.0.0": front\n{CARD}front(face, width, height)'
    assert draw(game, source) == plain


def test_an_edit_shows_at_once(game):
    artist = Artist(game)
    for colour in ("#111111", "#222222"):
        (game / "card.typ").write_text(f'{CARD}rect(fill: rgb("{colour}"))')
        assert colour.encode() in artist.svg(Face())


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (f"\n\n{CARD}face.titel", r"card\.typ, line 3: .*titel"),
        (f"\n{CARD}[", r"card\.typ, line 2: unclosed"),
        ("#let other = 1", r"card\.typ.*must define"),
        ("#let card(face) = []", r"card\.typ.*must define"),
        (f'#import "@kibitz/art:1.0.0": fit\n{CARD}fit(1)', r"card\.typ, line 2: missing"),
        (f'{CARD}read("../secret.txt")', "only files in the game's folder"),
    ],
)
def test_a_broken_template_names_the_place_and_the_cause(game, source, message):
    with pytest.raises(BadInput, match=message):
        draw(game, source)
    assert Artist(game).svg(Back("Backs still draw", "", ""))


def test_an_error_in_an_imported_file_names_that_file(game, monkeypatch):
    monkeypatch.chdir(game.parent)
    (game / "parts.typ").write_text("\n#let part() = oops")
    with pytest.raises(BadInput, match=r"parts\.typ, line 2: unknown variable: oops"):
        draw(game, f'#import "parts.typ": part\n{CARD}part()')


def test_an_absolute_path_stays_in_the_folder(game):
    with pytest.raises(BadInput, match="not found"):
        draw(game, f'{CARD}read("{(game.parent / "secret.txt").as_posix()}")')


def test_a_link_out_of_the_folder_is_refused(game):
    (game / "link.txt").symlink_to(game.parent / "secret.txt")
    with pytest.raises(BadInput, match="links to outside"):
        draw(game, f'{CARD}read("link.txt")')


def test_packages_are_refused_before_typst_could_fetch_them(game):
    (game / "parts.typ").write_text('// "@preview/old:0.1.0"\n#import "@preview/cetz:0.4.0"')
    with pytest.raises(BadInput, match=r"parts\.typ, line 2: .*downloads none"):
        vet(game)
