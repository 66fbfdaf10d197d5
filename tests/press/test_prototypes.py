import re

import pytest
from printed import game_with, pages_of, text_of
from pytest import approx

from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.press.boxes import pack, setup_to_print

from helpers import write_game

BOARD = """
    class Wide(Game):
        columns = option(14, "Columns")
        fuel = 3

        def setup(self):
            self.board = Grid(self.columns, 16)
            self.gems = self.new_supply("gems", 7)

        def turn(self, player):
            self.roll(8)
            self.board[self.board.empty_spaces()[0]] = player
            if self.turns == 4:
                self.end("done")
"""


def box_of(game, players=None, edition=None, **options):
    folder = load_game(str(game))
    return pack(folder, setup_to_print(folder, players, edition, options))


@pytest.mark.parametrize("game", bundled_ids())
def test_every_game_prints_with_no_complaint(cli, game):
    result = cli("print", game, "--json")
    assert (result.status, result.err) == (0, "")
    pages = pages_of(f"{game}.pdf")
    last_of_parts = max(at for at, page in enumerate(pages) if "· parts ·" in page.text)
    assert load_game(game).name in pages[0].text
    assert "Open Font License" in pages[last_of_parts].text
    assert "Overview" in pages[last_of_parts + 1].text
    assert not any("{{" in page.text for page in pages)


def test_the_pdf_has_its_parts_in_order_and_the_list_says_where(cli):
    cli("print", "quantum-orcas", "--edition", "revised", "--set", "big_boats=3", "--out", "o.pdf")
    pages = pages_of("o.pdf")
    captions = [re.findall(r"Orcas · ([a-z ?]+?)[\d ]", p.text + " ")[-1] for p in pages[1:]]
    assert list(dict.fromkeys(captions)) == ["parts", "rules", "cards", "sea", "score", "how"]
    assert "revised edition · big_boats = 3" in pages[0].text
    page = re.search(r"16 Small boats (\d+)", pages[1].text)[1]
    assert "parts to cut out" in pages[int(page) - 1].text
    assert "16 small boats and 3 big boats" in pages[2].text
    assert "Did you enjoy it?" in pages[-1].text


def test_the_box_follows_players_edition_and_options(tmp_path):
    rules = """
        class Seats(Game):
            player_count = 2, 6
            editions = {"double": {"each": 2}}
            each = option(1, "Cards")
            deck = zone("nobody")

            def setup(self):
                self.require(len(self.players) < 6, "Too many.")
                self.deck.add(Card("Role"), copies=self.each * len(self.players))
                self.deck.add(Card(self.pick(["Sun", "Rain", "Snow", "Fog"])))

            def turn(self, player):
                self.deck.add(Card("Role"))
                if self.turns == 2:
                    self.deck.add(Card("Late"), copies=3)
                    self.end("done")
    """

    def copies(*setup, **options):
        (deck,) = box_of(write_game(tmp_path, rules), *setup, **options).decks
        return {card.name: card.copies for card in deck.cards}

    assert copies() == {"Role": 5, "Sun": 1, "Rain": 1, "Snow": 1, "Fog": 1, "Late": 3}
    assert copies(3, "double")["Role"] == 6 and copies(2, each=7)["Role"] == 14


def test_tokens_and_dice_are_found_unless_the_look_lists_them(tmp_path):
    def parts():
        return {part.name: part.count for part in box_of(tmp_path / "game", columns=3).parts}

    write_game(tmp_path, BOARD)
    pieces = {"Player 1's pieces": 24, "Player 2's pieces": 24}
    assert parts() == {"gems": 7, **pieces, "spinner, or 8-sided die": 1}
    look = """
        from kibitz.kit import *
        LOOK = Look(parts=lambda game: [Part("flags", 2 * game.columns, Token("F"))])
    """
    write_game(tmp_path, BOARD, look=look)
    assert parts() == {"flags": 6, "gems": 7}


def test_a_screen_only_map_is_on_the_cover_but_not_in_the_box(cli, tmp_path):
    look = """
        from kibitz.kit import *
        VIEW = Map([Tile(0, 0, "top", label="Vista")], screen_only=True)
        FLAG = Piece("top", Token("F"), "flag")
        LOOK = Look(maps={"board": lambda game: VIEW}, pieces={"board": lambda game: [FLAG]})
    """
    game = write_game(tmp_path, BOARD, look=look)
    assert [part.name for part in box_of(game).parts] == ["gems", "spinner, or 8-sided die"]
    cli("print", game, "--only", "cover,parts,boards", "--out", "v.pdf")
    cover, parts = pages_of("v.pdf")
    assert "Vista" in cover.text and "Board" not in parts.text


def test_a_miniature_leaves_out_emoji_that_would_be_specks(cli, tmp_path):
    look = """
        from kibitz.kit import *
        SEA = Map([Tile(0, 0, icon="🐋", width=9, height=9), Tile(9, 0, icon="🪷", label="a 🌊")])
        LOOK = Look(maps={"board": lambda game: SEA})
    """
    cli("print", write_game(tmp_path, BOARD, look=look), "--only", "parts,boards", "--out", "s.pdf")
    parts, *board = pages_of("s.pdf")
    assert [sign for sign in "🐋🪷🌊" if sign in parts.text] == ["🐋"]
    assert all(sign in board[-1].text for sign in "🐋🪷🌊")


def test_numbers_on_a_board_are_counters_and_secret_dice_are_not_cards(tmp_path):
    rules = """
        from kibitz.kit import SecretDice

        class Pits(Game):
            def setup(self):
                self.pits, self.dice = Grid(3, 2, fill=4), SecretDice(self, 5, sides=8)

            def turn(self, player):
                self.end("done")
    """
    box = box_of(write_game(tmp_path, rules))
    assert [(part.name, part.count) for part in box.parts] == [
        ("counters", 24),
        ("8-sided dice", 5),
    ]
    assert box.decks == []


def test_tokens_tracks_and_spinners_are_all_on_the_page(cli, tmp_path):
    look = """
        from kibitz.kit import *
        WIND = Spinner(["calm", "gale", "gale"])
        PARTS = [Part("flags", 230, Token("Zq")), Part("wind", 1, WIND)]
        LOOK = Look(meters={"fuel": 12}, parts=lambda game: PARTS)
    """
    cli("print", write_game(tmp_path, BOARD, look=look), "--only", "tokens", "--out", "t.pdf")
    pages = pages_of("t.pdf")
    flags = [place for page in pages for place in page.places_of("Zq")]
    assert len(flags) == 230 and all(10 < x < 200 and 10 < y < 287 for x, y, _, _ in flags)
    text = text_of("t.pdf")
    assert "Fuel 0 1 2 3 4 5 6 7 8 9 10 11 12" in text
    assert (text.count("calm"), text.count("gale")) == (1, 2)


def test_a_large_board_is_tiled_and_its_marks_meet(cli, tmp_path):
    cli("print", write_game(tmp_path, BOARD), "--only", "boards", "--space", 22, "--out", "b.pdf")
    pages = pages_of("b.pdf")
    assert len(pages) == 4 and "row 2 of 2, column 1 of 2" in pages[2].text
    labels = {f"{column}{row}" for column in "abcdefghijklmn" for row in range(1, 17)}
    assert labels <= set(text_of("b.pdf").split())

    def marks_from(page, label):
        (at,) = page.places_of(label)
        rings = [a for a in page.shapes(filled=True) if a[2:] == approx((4.5, 4.5), abs=0.3)]
        return {(round(ring.x - at.x, 1), round(ring.y - at.y, 1)) for ring in rings}

    assert len(marks_from(pages[0], "i16") & marks_from(pages[1], "i16")) == 2
    assert len(marks_from(pages[0], "b5") & marks_from(pages[2], "b5")) == 2
    (one,), (next_one,) = pages[0].places_of("a16"), pages[0].places_of("a15")
    assert next_one.y - one.y == approx(22, abs=0.2)


def test_a_rulebook_is_typeset_and_its_markup_stays_text(cli, tmp_path):
    game = game_with(tmp_path, ("Ant", 2))
    markup = '#panic("x") $a$ <b>bold</b> @ref // so'
    blocks = [f"Win at {{{{ target }}}}. {markup}", "3. Third\n   - *inner*", "> Quoted", "---"]
    blocks += ["| a | b |\n|--:|---|\n| `c` |", "    code", "[link](https://example.com) ~~no~~"]
    (game / "rulebook.md").write_text("\n\n".join(["# Title", "## Play", *blocks, "### Last"]))
    result = cli("print", game, "--only", "rulebook", "--edition", "long", "--out", "r.pdf")
    assert f"Play Win at 50. {markup} 3. Third • inner Quoted A B c code link no Last" in text_of(
        "r.pdf"
    )
    assert "no setup section" in result.err and result.status == 0


def test_a_meter_whose_top_is_misspelt_is_named(cli, tmp_path):
    game = write_game(
        tmp_path, BOARD, look='from kibitz.kit import Look\nLOOK = Look(meters={"fuel": "colums"})'
    )
    result = cli("print", game)
    assert result.status == 2 and "meters" in result.err and "Did you mean 'columns'?" in result.err
