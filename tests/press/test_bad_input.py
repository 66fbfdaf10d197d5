import pytest
from PIL import Image
from printed import game_with, text_of

from kibitz.art import fonts

from helpers import write_game

CARDS = ("--only", "cards", "--out", "out.pdf")


@pytest.mark.parametrize(
    ("text", "image", "cause"),
    [
        ("Many words here. " * 90, "", "legible size"),
        ("W" * 60, "", "legible size"),
        ("A sign \u0378", "", "no font has \u0378 (U+0378)"),
        ("", "wolf.png", "no image wolf.png"),
        ("", "../secret.png", "outside the game's folder"),
        ("", "rules.py", "Save it as PNG or JPEG"),
    ],
)
def test_a_card_that_would_print_badly_is_named(cli, tmp_path, text, image, cause):
    Image.new("RGB", (2, 2)).save(tmp_path / "secret.png")
    game = game_with(tmp_path, ("Lamb", "", ""), ("Wolf", text, image), columns="name,text,image")
    (tmp_path / "out.pdf").write_text("earlier")
    result = cli("print", game, *CARDS)
    assert result.status == 2 and (tmp_path / "out.pdf").read_text() == "earlier"
    assert 'The card "Wolf"' in result.err and cause in result.err and "Lamb" not in result.err


def test_complaints_stop_an_export_but_can_be_overruled(cli, tmp_path):
    game = game_with(tmp_path, ("Wolf", "Howl. " * 300), columns="name,text")
    assert cli("export", game, "--to", "png", "--out", "png").status == 2
    assert not (tmp_path / "png").exists()
    result = cli("print", game, *CARDS, "--anyway")
    assert result.status == 0 and '"Wolf"' in result.err and "Howl" in text_of("out.pdf")


def test_a_template_that_overflows_names_the_card(cli, tmp_path):
    game = game_with(tmp_path, ("Lamb", "Baa."), ("Wolf", "Howl. " * 300), columns="name,lore")
    (game / "card.typ").write_text(
        "#let card(face, width, height) = face.cells.lore + [\u0378]", "utf-8"
    )
    result = cli("print", game, *CARDS)
    assert '"Wolf"' in result.err and "Lamb" not in result.err
    assert "card.typ: no font has" in result.err


@pytest.mark.parametrize(
    "text",
    [
        "Long but legible. " * 15 + "End",
        "Café Łódź ♠♥♦♣ ♔♞ 🐋 Ελλάδα Привет",
        "漢字かな 한국어",
        '#panic("x") *a* $b$ <c> ] \\ @d // {e}',
    ],
)
def test_text_prints_as_it_is_written(cli, tmp_path, text):
    result = cli("print", game_with(tmp_path, ("Wolf", text), columns="name,text"), *CARDS)
    assert result.status == 0, result.err
    assert text.replace(" ", "") in text_of("out.pdf").replace(" ", "")


def test_cjk_without_its_font_names_the_extra(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_CJK_PACKAGE", "not_installed")
    result = cli("print", game_with(tmp_path, ("狼", 1)), *CARDS)
    assert result.status == 2 and '"狼"' in result.err and "kibitz[cjk]" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("print --paper a5", "Choose from: a4, letter"),
        ("print --card-size pocker", "Did you mean 'poker'"),
        ("print --card-size 5x5", "30 to 190 mm"),
        ("print --card-size 190x190 --backs fold", "does not fit"),
        ("print --backs both", "none, duplex, fold"),
        ("print --bleed nan", "--bleed must be"),
        ("print --offset 1", "two lengths"),
        ("print --offset 1,1", "Add --backs duplex"),
        ("print --backs duplex --offset 11,0", "at most 10 mm"),
        ("print --only card", "Did you mean 'cards'"),
        ("print --only boards", "has no boards"),
        ("print --space 0", "--space must be"),
        ("print --out out.txt", "must end in .pdf"),
        ("print --out nowhere/out.pdf", "no folder nowhere"),
        ("print --since lost.pdf", "cannot read lost.pdf"),
        ("print --since game/rules.py", "no list of cards"),
        ("print --players 9", "2 to 4 players"),
        ("print --set copies=3001", "the press takes 3,000"),
        ("export --to pdf", "tts, vtt, png, sell-sheet"),
        ("export --to png --preset shop", "game-crafter, mpc"),
        ("export --to png --base-url https://example.com", "is for --to tts"),
        ("export --to tts --base-url example.com", "--base-url is the web folder"),
        ("export --to tts --out game/rules.py/more", "needs a folder"),
    ],
)
def test_a_wrong_option_is_explained_and_nothing_is_written(cli, tmp_path, arguments, message):
    command, *options = arguments.split()
    result = cli(command, game_with(tmp_path, ("Wolf", 1)), *options)
    assert result.status == 2 and message in result.err
    assert [file.name for file in tmp_path.iterdir()] == ["game"]


@pytest.mark.parametrize(
    ("setup", "look", "file"),
    [("1 / 0", "None", "rules.py"), ("pass", "lambda game: [1 / 0]", "look.py")],
)
def test_a_crash_is_shown_at_the_designers_line(cli, tmp_path, setup, look, file):
    rules = f"class G(Game):\n    def setup(self): {setup}\n    def turn(self): self.end('done')"
    game = write_game(tmp_path, rules, look=f"from kibitz.kit import *\nLOOK = Look(parts={look})")
    result = cli("print", game)
    assert result.status == 1 and f"{file}, line 3" in result.err
