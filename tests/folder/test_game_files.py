"""Noticing that a lone sheet, or a file that it uses, has changed."""

import pytest

from kibitz.folder import game_files
from kibitz.folder.game_files import stamp_of


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "cards.csv").write_text("name,image\nImp,imp.png\n")
    return tmp_path / "cards.csv"


def is_noticed(sheet, name, text="new"):
    before, file = stamp_of(sheet, sheet.parent / "data"), sheet.parent / name
    file.parent.mkdir(exist_ok=True)
    file.write_text(text)
    return stamp_of(sheet, sheet.parent / "data") != before


@pytest.mark.parametrize(
    "name", ["cards.csv", "cards.toml", "rulebook.md", "card.typ", "art/Imp.png", "icons/coin.png"]
)
def test_a_file_that_the_sheet_uses_is_watched(sheet, name):
    assert is_noticed(sheet, name) and is_noticed(sheet, name, "changed")


@pytest.mark.parametrize("name", ["taxes.csv", "notes.txt", "holiday/beach.png"])
def test_other_files_around_it_are_not(sheet, name):
    assert not is_noticed(sheet, name)


def test_a_picture_is_watched_once_the_sheet_names_it(sheet):
    assert not is_noticed(sheet, "ogre.png")
    sheet.write_text("name,image\nOgre,ogre.png\n")
    assert is_noticed(sheet, "ogre.png", "changed")


def test_the_sheet_is_not_read_again_until_it_changes(sheet, monkeypatch):
    before = stamp_of(sheet, sheet.parent / "data")
    monkeypatch.delattr(game_files, "pictures_named")
    assert stamp_of(sheet, sheet.parent / "data") == before


def test_settings_that_cannot_be_read_are_still_watched(sheet):
    assert is_noticed(sheet, "cards.toml", "#" * 10**6)
    assert is_noticed(sheet, "cards.toml", "#" * 10**6 + "more")
