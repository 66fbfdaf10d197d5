"""What the Cards page asks of the server."""

import io
import time
from zipfile import ZipFile

import pytest
from designing import card_rows, save_workbook
from serving import PATIENCE, Server

from kibitz.engine.base.errors import BadInput
from kibitz.studio.cards.choosing import choose

PATH = "/api/cards/cards.xlsx"
TYPED = """\
# My own notes.
Layout = 'text'   # for now

[colors]
Beast = "red"  # like the box
spell = "blue"
"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    sheet = save_workbook(tmp_path_factory.mktemp("design") / "cards.xlsx", card_rows(3))
    with Server(tmp_path_factory.mktemp("data"), folders=[sheet], in_process=True) as server:
        yield server, sheet


@pytest.fixture
def host(served):
    served[1].with_suffix(".toml").unlink(missing_ok=True)
    save_workbook(served[1], card_rows(3))
    return served[0].host().http


def proofread(host):
    give_up = time.monotonic() + PATIENCE
    while (news := host.get(PATH).raise_for_status().json())["unread"]:
        assert time.monotonic() < give_up
        time.sleep(0.05)
    return news


def pictures(news):
    return [card["picture"] for card in news["spread"]["decks"][0]["cards"]]


def test_only_the_host_has_it_and_only_for_their_own_games(served, host):
    guest = served[0].person().http
    for path in ("/api/cards", PATH, f"{PATH}/files/pdf"):
        assert guest.get(path).status_code == 403
    assert guest.put(f"{PATH}/settings", json={"changes": []}).status_code == 403
    assert host.put("/api/cards/pig/settings", json={"changes": []}).status_code == 404


def test_a_saved_cell_redraws_only_its_card_and_a_bad_one_keeps_the_deck(served, host):
    before, rows = pictures(proofread(host)), card_rows(3)
    rows[1][4] = "Gain 9 {coin}, then draw a card."
    save_workbook(served[1], rows)
    after = pictures(host.get(PATH).json())
    assert [one == other for one, other in zip(before, after, strict=True)] == [True, False, True]
    assert host.get(f"/cards/{after[1]}.svg").text.startswith("<svg")
    rows[1][5] = "lots"
    save_workbook(served[1], rows)
    news = host.get(PATH).json()
    assert news["trouble"].startswith(str(served[1]))
    assert pictures(news) == after


def test_a_page_that_has_not_heard_of_a_save_still_gets_its_pictures(served, host):
    shown = []
    for text in ("The first draft.", "The second draft.", "The third draft."):
        save_workbook(served[1], [["Draft", text]], ["name", "text"])
        shown += pictures(host.get(PATH).json())
    assert len({host.get(f"/cards/{name}.svg").raise_for_status().text for name in shown}) == 3
    assert host.get(f"/cards/{'0' * 24}.svg").status_code == 404


def test_each_problem_is_put_to_its_card(served, host):
    texts = ["Fine.", "words " * 300, "words " * 3000, "\U000e0fff\ue123", "Fine."]
    rows = [[f"C{at}", text, "gone.png" * (at == 4)] for at, text in enumerate(texts)]
    save_workbook(served[1], rows, ["name", "text", "image"])
    news = proofread(host)
    said = [" ".join(news["problems"].get(picture, ())) for picture in pictures(news)]
    assert said[0] == ""
    wanted = ("does not fit", "Shorten", "font", "gone.png")
    for words, problem in zip(wanted, said[1:], strict=True):
        assert words in problem


@pytest.mark.parametrize("kind", ["pdf", "sell-sheet", "png", "tts", "vtt"])
def test_it_gives_each_file(host, kind):
    reply = host.get(f"{PATH}/files/{kind}", params={"base_url": "https://example.org/a/"})
    assert reply.status_code == 200, reply.text
    if kind in ("pdf", "sell-sheet"):
        assert reply.content.startswith(b"%PDF")
    else:
        wanted = ".png" if kind == "png" else ".json"
        assert any(name.endswith(wanted) for name in ZipFile(io.BytesIO(reply.content)).namelist())


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "cards.csv").write_text("name\nImp\n")
    return tmp_path / "design.toml"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_choice_keeps_what_the_designer_typed(settings, ending):
    settings.write_bytes(TYPED.replace("\n", ending).encode())
    changes = [
        (["layout"], "tile"),
        (["colours", "beast"], ""),
        (["colours", "spell"], ""),
        (["decks", 'a "b".c', "back_icon"], "🦊"),
    ]
    choose(settings.parent, changes)
    kept = TYPED.replace("text", "tile").replace('"red"', '""').replace('spell = "blue"\n', "")
    added = '\n[decks."a \\"b\\".c"]\nback_icon = "🦊"\n'
    assert settings.read_bytes() == (kept + added).replace("\n", ending).encode()


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        (TYPED, (["layout"], "wonky")),
        (TYPED, (["../elsewhere"], "x")),
        (TYPED, (["colours"], "")),
        (TYPED, (["layout", "deeper"], "x")),
        ("layout = unquoted", (["title"], "Mine")),
    ],
)
def test_a_choice_that_cannot_be_made_changes_nothing(settings, typed, change):
    settings.write_text(typed)
    with pytest.raises(BadInput):
        choose(settings.parent, [(["font"], "Roboto"), change])
    assert settings.read_text() == typed
    assert len([*settings.parent.iterdir()]) == 2


def test_nothing_is_written_through_a_link_to_another_folder(settings, tmp_path_factory):
    (other := tmp_path_factory.mktemp("other") / "theirs.toml").write_text("")
    settings.symlink_to(other)
    with pytest.raises(BadInput, match="link"):
        choose(settings.parent, [(["title"], "Mine")])
    assert other.read_text() == ""
