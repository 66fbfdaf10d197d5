import re
from collections import Counter

import pytest
from PIL import ImageStat
from printed import game_with, pages_of
from pytest import approx

ROWS = [("NorthAnt", 4), ("NorthBee", 3), ("SouthCat", 2), ("SouthDog", 2)]


@pytest.fixture
def cards(cli, tmp_path):
    game = game_with(tmp_path, *ROWS)

    def printed(*options):
        result = cli("print", game, "--only", "cards", "--out", "cards.pdf", *options)
        assert result.status == 0, result.err
        return pages_of("cards.pdf")

    return printed


def name_on(page, card):
    return re.search(r"(North|South)[A-Z]..", page.text_in(card))[0]


@pytest.mark.parametrize(
    ("size", "inches", "paper"),
    [
        ("poker", (2.5, 3.5), "a4"),
        ("poker", (2.5, 3.5), "Letter"),
        ("bridge", (2.25, 3.5), "letter"),
        ("tarot", (2.75, 4.75), "a4"),
        ("mini", (1.75, 2.5), "letter"),
        ("square", (2.5, 2.5), "a4"),
        ("50.8x101.6", (2, 4), "a4"),
    ],
)
def test_every_copy_is_there_at_its_true_size(cards, size, inches, paper):
    pages = cards("--card-size", size, "--paper", paper)
    assert Counter(name_on(page, card) for page in pages for card in page.cards) == dict(ROWS)
    for page in pages:
        sides = (210, 297) if paper == "a4" else (215.9, 279.4)
        assert (page.width, page.height) == approx(sides, abs=0.2)
        for card in page.cards:
            assert sorted(card[2:]) == approx([25.4 * side for side in inches], abs=0.2)
            spare = (page.width - card.x - card.width, page.height - card.y - card.height)
            assert min(card.x, card.y, *spare) >= 6


@pytest.mark.parametrize("bleed", [0, 3])
def test_marks_in_the_margins_show_where_to_cut(cards, bleed):
    page = cards("--bleed", bleed)[0]
    lines = list(page.shapes(filled=False))
    top, left = min(card.y for card in page.cards), min(card.x for card in page.cards)
    xs = [a.x + a.width / 2 for a in lines if a.width < 0.5 and a.y + a.height < top]
    ys = [a.y + a.height / 2 for a in lines if a.height < 0.5 and a.x + a.width < left]
    for card in page.cards:
        assert sorted(card[2:]) == approx([63.5 + 2 * bleed, 88.9 + 2 * bleed], abs=0.2)
        for marks, start, length in ((xs, card.x, card.width), (ys, card.y, card.height)):
            for cut in (start + bleed, start + length - bleed):
                assert min(abs(mark - cut) for mark in marks) < 0.1


@pytest.mark.parametrize(
    ("options", "shift"),
    [
        (["duplex"], (0, 0)),
        (["duplex", "--offset", "1.5,-2", "--paper", "letter"], (1.5, -2)),
        (["duplex", "--bleed", 3], (0, 0)),
        (["fold"], (0, 0)),
        (["fold", "--card-size", "mini"], (0, 0)),
    ],
)
def test_each_back_is_behind_its_front_on_a_part_filled_page_too(cards, options, shift):
    pages, matched = cards("--backs", *options), []
    sheets = zip(pages, pages, strict=True)
    if options[0] == "duplex":
        sheets = zip(pages[::2], pages[1::2], strict=True)
    for page, reverse in sheets:
        fronts = [card for card in page.cards if "SAMPLE" not in page.text_in(card)]
        backs = [card for card in reverse.cards if "SAMPLE" in reverse.text_in(card)]
        assert len(fronts) == len(backs)
        for front in fronts:
            place = (page.width - front.x - front.width + shift[0], front.y + shift[1], *front[2:])
            (back,) = [back for back in backs if back == approx(place, abs=0.2)]
            assert name_on(page, front)[:5].upper() in reverse.text_in(back)
        matched.append(len(fronts))
    assert sum(matched) == 11 and matched[-1] < matched[0]


def test_a_card_on_its_side_has_its_back_the_same_way_up(cli, tmp_path):
    game = game_with(tmp_path, ("NorthAnt", "Foot"), ("SouthCat", ""), columns="name,subtitle")
    cli("print", game, "--only", "cards", "--backs", "fold", "--out", "cards.pdf")
    (page,) = pages_of("cards.pdf")
    (foot,), (head,) = page.places_of("Foot"), page.places_of("NORTH")
    fold = page.width / 2
    assert foot.x < fold - 70 and fold < head.x < fold + 25


def test_on_both_sides_cards_start_a_sheet_and_nothing_is_behind_a_form(cli, tmp_path):
    cli("print", game_with(tmp_path, *ROWS), "--backs", "duplex", "--out", "all.pdf")
    texts = [page.text for page in pages_of("all.pdf")]
    assert [n for n, text in enumerate(texts, 1) if re.search("cards .* of 11", text)] == [5, 7]
    assert texts[3] == texts[9] == "" and "Score sheet" in texts[8] and "How was it" in texts[10]


def test_low_ink_takes_under_half_the_ink(cards):
    def ink(page):
        return 255 - ImageStat.Stat(page.picture(2).convert("L")).mean[0]

    usual, low = cards("--backs", "fold")[0], cards("--backs", "fold", "--low-ink")[0]
    assert low.text == usual.text and ink(low) < ink(usual) / 2


def test_only_changed_cards_are_printed_again(cli, tmp_path):
    def print_since(earlier, out, *rows):
        game = game_with(tmp_path, *rows, columns="name,quantity,text")
        return cli("print", game, "--out", out, "--json", *(["--since", earlier] * bool(earlier)))

    ant, bee = ("NorthAnt", 2, "Dig."), ("NorthBee", 3, "Sting.")
    print_since(None, "1.pdf", ant, bee, ("NorthCat", 1, "Nap."), ("NorthDog", 1, "Dig."))
    now = [ant, ("NorthBee", 4, "Sting."), ("NorthCat", 1, "Purr."), ("NorthEel", 2, "Swim.")]
    assert print_since("1.pdf", "2.pdf", *now).json["take_out"] == {"NorthCat": 1, "NorthDog": 1}
    (page,) = pages_of("2.pdf")
    names = Counter(name_on(page, card) for card in page.cards)
    assert names == {"NorthBee": 1, "NorthCat": 1, "NorthEel": 2}
    assert print_since("2.pdf", "3.pdf", *now).json["files"] == []
    assert not (tmp_path / "3.pdf").exists()


def test_a_new_template_or_size_changes_every_card(cli, tmp_path):
    game = game_with(tmp_path, *ROWS)
    (game / "card.typ").write_text('#let card(face, width, height) = read("motto.txt")')
    (game / "motto.txt").write_text("Old")
    cli("print", game, "--only", "cards", "--out", "old.pdf")
    again = ("print", game, "--since", "old.pdf", "--json")
    assert cli(*again, "--paper", "letter", "--low-ink").json["cards"] == 0
    assert cli(*again, "--card-size", "mini").json["cards"] == 11
    (game / "motto.txt").write_text("New")
    assert cli(*again).json["cards"] == 11


def test_a_newer_versions_card_list_is_refused(cli, tmp_path, monkeypatch):
    game = game_with(tmp_path, *ROWS)
    with monkeypatch.context() as newer:
        newer.setattr("kibitz.press.changes.VERSION", 2)
        cli("print", game, "--only", "cards", "--out", "new.pdf")
    result = cli("print", game, "--since", "new.pdf", "--out", "again.pdf")
    assert result.status == 2 and "newer Kibitz" in result.err
