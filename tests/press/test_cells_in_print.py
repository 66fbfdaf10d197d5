"""What was typed is what is printed."""

import csv
import re
from collections import Counter
from random import Random

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from openpyxl import Workbook
from printed import RULES, game_with, pages_of, text_of

from kibitz.art.drawing import Artist
from kibitz.art.faces import describe, face_for
from kibitz.engine.rules.setups import configure
from kibitz.folder.contents import opened
from kibitz.folder.loading import load_game
from kibitz.table.scenes.pictures import Pictures

CARDS = ("--only", "cards", "--out", "out.pdf")
WORDS = [
    "draw lantern harbour steal twice rival",
    "épée größe año łódź ação",
    "волк карта монета ход",
    "λύκος κάρτα νόμισμα",
    "山札 手札 勝利点 捨てる",
    "카드 동전 승리",
]
NUMBERS = ["+{}", "-{}", "00{}", "{}%", "${}.50", "{} kg", "{}", "0", "{}.0", "x{}", "-"]
HEADINGS = ["♥", "$", "⚔", "Cost ♥", "Cost $", "Cost", "VP", "Speed", "ID", "Сила", "重さ"]
PROSE = ["Text", "Flavour", "On play", "On defeat", "Notes", "_Draft"]
CLASSED = RULES.replace("CARDS = ", "class Named(Card): pass\n    CARDS = ").replace(
    '.csv", Card)', '.csv", Named)'
)


def generated(random):
    """Headings, and rows that start with the number of copies."""
    scripts = [words.split() for words in random.sample(WORDS, 2)]

    def phrase(most):
        return " ".join(random.choices(random.choice(scripts), k=random.randint(1, most)))

    names = [phrase(2) for _ in range(3)]
    makers = {random.choice(["Name", "Title", "Card"]): lambda: random.choice(names)}
    makers["Type"] = lambda: random.choice(scripts[0][:3])
    for heading in random.sample(HEADINGS, random.randint(0, 7)):
        forms = random.sample(NUMBERS, 2)
        makers[heading] = lambda forms=forms: random.choice(forms).format(random.randint(1, 9))
    for heading in random.sample(PROSE, random.randint(0, 3)):
        makers[heading] = lambda: f"{phrase(6)} {random.randint(10, 99)}."
    if random.random() < 0.3:
        makers[""] = lambda: phrase(2)
    rows = [
        [random.randint(1, 3)]
        + [
            make() if at < 2 or random.random() < 0.8 else ""
            for at, make in enumerate(makers.values())
        ]
        for _ in range(random.randint(2, 6))
    ]
    return [random.choice(["Qty", "Duplication", "Card count"]), *makers], rows


def squeezed(text):
    return "".join(text.split())


def digits_in(text):
    return sorted(re.findall(r"\d", text))


def cards_in(pdf):
    """The text of each card, in the order of the deck."""
    return [
        squeezed(page.text_in(area))
        for page in pages_of(pdf)
        for area in sorted(page.cards, key=lambda area: (round(area.y), area.x))
    ]


@pytest.mark.parametrize("seed", range(24))
def test_every_filled_cell_is_on_its_own_card_or_named_in_a_warning(cli, tmp_path, seed):
    headings, rows = generated(Random(seed))
    game = game_with(tmp_path, rules=CLASSED if seed % 2 else RULES)
    if seed % 3:
        with (game / "cards.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=",;"[seed % 3 - 1]).writerows([headings, *rows])
    else:
        (game / "cards.csv").unlink()
        book = Workbook()
        for row in (headings, *rows):
            book.active.append(row)
        book.save(game / "cards.xlsx")
    result = cli("print", game, *CARDS, "--json")
    assert result.status == 0, result.err
    warnings = " ".join(result.json["warnings"])
    left_out = {"_Draft": "'_Draft'", "": f"column {chr(64 + len(headings))}."}
    copies = Counter()
    for count, *cells in rows:
        copies[tuple(cells)] += count
    deck = list(copies.elements())
    cards = cards_in("out.pdf")
    assert len(cards) == len(deck) == result.json["cards"]
    columns = zip(headings[3:], list(zip(*rows, strict=True))[3:], strict=True)
    is_bare = sum(any(cells) for heading, cells in columns if heading not in left_out) == 1
    for text, cells in zip(cards, deck, strict=True):
        shown = []
        for heading, cell in zip(headings[1:], cells, strict=True):
            if heading not in left_out:
                shown.append(squeezed(cell))
            elif cell:
                assert left_out[heading] in warnings
        for cell in shown:
            assert text.count(cell) >= shown.count(cell), (cell, text)
        # No digit is there twice, or from another row. A bare card shows its one number large.
        wanted = [digits_in("".join(shown) + again) for again in ["", *shown[2:] * is_bare]]
        assert digits_in(text) in wanted


def test_two_rows_of_one_name_are_two_cards_everywhere_but_in_the_rules(cli, tmp_path):
    rows = [("Storm", "Lose a sail."), ("Storm", "Skip a turn."), ("Storm", "Lose a sail.")]
    game = game_with(tmp_path, *rows, columns="name,text", rules=CLASSED)
    cli("print", game, *CARDS)
    assert cards_in("out.pdf") == ["StormLoseasail."] * 2 + ["StormSkipaturn."]
    folder = load_game(str(game))
    cards, gallery = opened(configure(folder.rules), 0).game.north, Pictures(folder)
    assert [gallery.card(card)[1] for card in cards] == [f"Storm. {text}" for _, text in rows]
    assert cards[0].same_as(cards[1])
    game_with(tmp_path, *[rows[0]] * 3, columns="name,text", rules=CLASSED)
    assert load_game(str(game)).fingerprint == folder.fingerprint


def test_a_workbooks_numbers_print_as_shown_and_the_rules_get_numbers(cli, tmp_path):
    game = game_with(tmp_path)
    (game / "cards.csv").unlink()
    sheet = Workbook().active
    sheet.append(["name", "bonus", "agent", "price", "chance"])
    sheet.append(["Spy", 1, 7, 2.5, 0.25])
    for cell, style in zip(sheet[2][1:], ["+0;-0", "000", '"$"0.00', "0%"], strict=True):
        cell.number_format = style
    sheet.parent.save(game / "cards.xlsx")
    (game / "rulebook.md").write_text(
        "{% for card in each() %}Has {{ card.bonus }}, then {{ card.agent * 2 }}.{% endfor %}"
    )
    folder = load_game(str(game))
    (card,) = folder.modules["rules"].CARDS
    assert (card.bonus, card.agent, card.price, card.chance) == (1, 7, 2.5, 0.25)
    assert describe(face_for(card, folder)) == "Spy, bonus +1, agent 007, price $2.50, chance 25%"
    cli("print", game, "--only", "rulebook", "--out", "rules.pdf")
    assert "Has +1, then 14." in text_of("rules.pdf")
    (game / "card.typ").write_text('#let card(face, w, h) = face.cells.values().join("|")')
    cli("print", game, *CARDS)
    assert "Spy|+1|007|$2.50|25%" in text_of("out.pdf")


def test_each_column_is_in_the_same_place_on_every_card(cli, tmp_path):
    rows = [("Ant", 71, 72, "", "Dig."), ("Bee", "", 72, 73, "Buzz about for a long while. " * 4)]
    cli("print", game_with(tmp_path, *rows, columns="name,cost,speed,size,text"), *CARDS)
    (page,) = pages_of("out.pdf")
    one, other = page.places_of("72")
    assert (other.x - one.x, other.y) == pytest.approx((63.5, one.y), abs=0.05)


@pytest.mark.parametrize("sign", ["\n", "\\n", "<br>", " <BR />"])
def test_a_typed_break_is_wider_than_a_wrap(cli, tmp_path, sign):
    text = f"Halt and wait for the ferry to come Home{sign}Hurry"
    cli("print", game_with(tmp_path, ("Ferry", text), columns="name,text"), *CARDS)
    (page,) = pages_of("out.pdf")
    first, wrapped, broken = (next(page.places_of(word)).y for word in ("Halt", "Home", "Hurry"))
    assert broken - wrapped > 1.2 * (wrapped - first) > 0 and page.text.count("Home Hurry") == 1


@pytest.mark.parametrize("text", ["שלם 2 מטבעות!", "ادفع 2 ثم اسحب!"])
def test_a_right_to_left_sentence_ends_on_the_left(cli, tmp_path, text):
    cli("print", game_with(tmp_path, ("A", text), columns="name,text"), *CARDS)
    (page,) = pages_of("out.pdf")
    assert next(page.places_of("!")).x < next(page.places_of("2")).x


def test_a_font_in_the_folder_gives_its_signs(cli, tmp_path):
    game = game_with(tmp_path, ("Toll", "Pay 2 \ue000"), columns="name,text")
    assert "no font has \ue000 (U+E000)" in cli("print", game, *CARDS).err
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((350, 700)), pen.lineTo((700, 0)), pen.closePath()
    font, names = FontBuilder(1000), [".notdef", "toll"]
    font.setupGlyphOrder(names)
    font.setupCharacterMap({0xE000: "toll"})
    font.setupGlyf(dict(zip(names, [TTGlyphPen(None).glyph(), pen.glyph()], strict=True)))
    font.setupHorizontalMetrics(dict.fromkeys(names, (700, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Tolls", "styleName": "Regular", "psName": "Tolls"})
    font.setupOS2(), font.setupPost()
    font.save(game / "tolls.ttf")
    assert cli("print", game, *CARDS).status == 0
    assert b"+Tolls" in (tmp_path / "out.pdf").read_bytes()


def test_a_word_that_is_no_colour_is_told(cli, tmp_path):
    game = game_with(tmp_path, ("Brick", "red"), ("Moss", "gren"), columns="name,colour")
    (warning,) = cli("print", game, *CARDS, "--json").json["warnings"]
    assert "row 3, column 'colour': 'gren' is not a colour" in warning and "'green'" in warning


def test_columns_that_no_card_has_room_for_are_named(cli, tmp_path):
    columns = ["name", *(f"s{n}" for n in range(20))]
    game = game_with(tmp_path, ("Ox", *range(100, 120)), columns=",".join(columns))
    (warning,) = cli("print", game, *CARDS, "--json").json["warnings"]
    assert "leave out columns 's17', 's18', 's19'." in warning and "card.typ" in warning
    assert all(str(number) in text_of("out.pdf") for number in range(100, 117))


def test_text_past_the_limit_is_refused_before_it_is_set(cli, tmp_path, monkeypatch):
    game = game_with(tmp_path, ("Ant", "Dig."), ("Wolf", "word " * 20_000), columns="name,text")
    folder = load_game(str(game))
    monkeypatch.setattr("kibitz.art.drawing.Artist.typeset", lambda *_: pytest.fail("typeset"))
    result = cli("print", game, *CARDS, "--anyway")
    assert result.status == 2 and "cards.csv, row 3, column 'text'" in result.err
    assert "a card takes 5,000. Shorten it." in result.err
    assert len(Artist(game).svg(face_for(folder.modules["rules"].CARDS[1], folder))) < 300_000
