import json
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image
from printed import game_with, pages_of

from kibitz.engine.rules.setups import Configuration
from kibitz.folder.loading import load_game
from kibitz.folder.played_games import Conditions, People, PeoplesGames, PlayedGame

PAINTED = (
    "#let card(face, width, height) = rect(width: width, height: height, fill: rgb(face.colour))"
)


def things_in(folder):
    (file,) = Path(folder).glob("*.json")
    return json.loads(file.read_text())["ObjectStates"]


def test_150_cards_span_sheets_and_each_id_points_at_its_picture(cli, tmp_path):
    colours = {f"Card {n}": (n, 255 - n, n * 7 % 256) for n in range(150)}
    rows = [
        (name, f"#{bytes(rgb).hex()}", 1 + (name == "Card 70")) for name, rgb in colours.items()
    ]
    game = game_with(tmp_path, *rows, columns="name,colour,quantity")
    (game / "card.typ").write_text(PAINTED)
    base = "https://example.com/my-game"
    assert cli("export", game, "--to", "tts", "--out", "new/tts", "--base-url", base).status == 0
    (deck,) = things_in("new/tts")
    cards, images = deck["ContainedObjects"], {}
    assert deck["Name"] == "DeckCustom" and deck["DeckIDs"] == [card["CardID"] for card in cards]
    assert Counter(card["Nickname"] for card in cards) == Counter([*colours, "Card 70"])
    for key, sheet in deck["CustomDeck"].items():
        images[key] = Image.open(Path("new/tts", sheet["FaceURL"].removeprefix(f"{base}/")))
        assert images[key].mode == "RGB" and max(images[key].size) <= 4096
        assert 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7
        assert Path("new/tts", sheet["BackURL"].removeprefix(f"{base}/")).is_file()
    assert len(images) == 3
    for card in cards:
        key, slot = divmod(card["CardID"], 100)
        sheet, image = deck["CustomDeck"][str(key)], images[str(key)]
        row, column = divmod(slot, sheet["NumWidth"])
        for across, down in ((0.05, 0.05), (0.95, 0.95)):
            x = (column + across) * image.width / sheet["NumWidth"]
            y = (row + down) * image.height / sheet["NumHeight"]
            assert image.getpixel((int(x), int(y))) == colours[card["Nickname"]]


def test_a_lone_card_is_no_deck_and_local_files_are_named_in_full(cli, tmp_path):
    game = game_with(tmp_path, ("Ant", 2), ("South", 1))
    cli("export", game, "--to", "tts", "--out", "my tts", "--card-size", "tarot")
    deck, card = things_in("my tts")
    assert (deck["Name"], card["Name"], deck["DeckIDs"], card["CardID"]) == (
        "DeckCustom",
        "Card",
        [100, 100],
        200,
    )
    (sheet,) = (tmp_path / "my tts").glob("sheet-2-*.png")
    assert card["CustomDeck"]["2"]["FaceURL"] == sheet.as_uri()


def test_boards_tokens_and_dice_are_exported_too(cli):
    cli("export", "pig", "--to", "tts", "--players", 2, "--set", "target=9", "--out", "tts")
    names = Counter(thing["Name"] for thing in things_in("tts"))
    assert names == {"Custom_Token": 3, "Die_6": 1, "Custom_Tile": 1}


@pytest.mark.parametrize(
    ("size", "preset", "pixels"),
    [
        ("poker", "none", (750, 1050)),
        ("poker", "game-crafter", (825, 1125)),
        ("bridge", "game-crafter", (750, 1125)),
        ("tarot", "The Game Crafter", (900, 1500)),
        ("poker", "mpc", (822, 1122)),
    ],
)
def test_pngs_have_the_shops_size_and_colour_to_the_edge(cli, tmp_path, size, preset, pixels):
    game = game_with(tmp_path, ("Ant", "#123456"), columns="name,colour")
    (game / "card.typ").write_text(PAINTED)
    cli("export", game, "--to", "png", "--out", "png", "--card-size", size, "--preset", preset)
    back, front = map(Image.open, sorted(Path("png").glob("*.png")))
    assert back.size == front.size == pixels and front.mode == "RGB"
    assert front.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    for extremes, level in zip(front.getextrema(), (0x12, 0x34, 0x56), strict=True):
        assert extremes == pytest.approx((level, level), abs=1)  # Smoothed edges are rounded.


def test_awkward_names_get_a_file_each_and_old_ones_go(cli, tmp_path):
    names = ["Wolf", "wolf", "../../Wolf", "CON", "a/b:c?", "🐺", "🐑", "é" * 9 + " long" * 12]
    rows = [(name, f"Number {n}") for n, name in enumerate([*names, "Wolf"])]
    game = game_with(tmp_path, *rows, columns="name,text")
    export = ("export", game, "--to", "png", "--out", "png", "--card-size", "mini")
    assert cli(*export).status == 0
    files = sorted(Path("png").glob("*.png"))
    assert len({file.read_bytes() for file in files}) == len({f.name.lower() for f in files}) == 10
    assert sorted(file.name for file in tmp_path.iterdir()) == ["game", "png"]
    Path("png/mine.png").write_text("kept")
    game_with(tmp_path, ("Lamb", 3))
    cli(*export)
    left = sorted(file.name for file in Path("png").glob("*.png"))
    assert left == ["000-back-north.png", "001-lamb-x3.png", "mine.png"]


def test_a_sell_sheet_is_one_page_with_people_and_bots_apart(cli, tmp_path, monkeypatch):
    game = game_with(tmp_path, ("Ant", 5))
    (game / "rulebook.md").write_text("Ages 9+, 25 minutes\n\n## Overview\n\nRace to {{ target }}.")

    def group(minutes, with_bots=False, rules=None):
        rules, options = rules or load_game(str(game)).fingerprint, {"copies": 1, "target": 10}
        how = Conditions(rules, Configuration(3, "default", options, 1000), False, with_bots, False)
        return PeoplesGames(how, [PlayedGame("t", "done", (0,), 9, 60 * m, 1) for m in minutes])

    people = People([group([10, 12, 50]), group([7], with_bots=True), group([1, 1], rules="old")])
    monkeypatch.setattr("kibitz.table.storage.finished_games.people_of", lambda *_: people)
    contact = "#panic() <name@example.com>"
    assert cli("export", game, "--to", "sell-sheet", "--contact", contact).status == 0
    (page,) = pages_of("game-sell-sheet.pdf")
    for words in ("Race to 10.", "2\u20134 players", "Ages 9+", "25 minutes", "5 cards", contact):
        assert words in page.text
    by_people, by_bots = page.text.split("Played by people")[1].split("Played by bots")
    assert "3 games by people only, at tables of 3. The median game took 12 minutes" in by_people
    assert "1 game by people with bots" in by_people and "2 games under other rules" in by_people
    assert "1,000 simulated games" in by_bots and "simulated" not in by_people
