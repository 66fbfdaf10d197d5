from dataclasses import replace

import pytest

from kibitz.art.designs import design_of
from kibitz.art.faces import default_face, describe, face_for
from kibitz.engine.cards import Card
from kibitz.engine.errors import BadInput
from kibitz.folder.loading import load_folder
from kibitz.kit.colours import COLOUR_DECK
from kibitz.kit.decks import JOKER, STANDARD_DECK
from kibitz.kit.looks import Look
from kibitz.kit.pictures import Face

RULES = """
from kibitz import Card, Game, read_cards

class Named(Card):
    pass

CARDS = read_cards("cards.csv", Named)

class Sample(Game):
    player_count = 2, 2

    def turn(self, player):
        self.end("done", winners=[player])
"""
SHEET = """name,quantity,kind,cost,flies,text
Wolf,2,beast,3,no,Bites.
Owl,1,beast,0,yes,Hoots.
Oak,1,plant,0,no,
"""


@pytest.fixture
def load(tmp_path):
    def call(sheet=SHEET):
        (tmp_path / "rules.py").write_text(RULES)
        (tmp_path / "cards.csv").write_text(sheet, encoding="utf-8")
        folder = load_folder(tmp_path)
        return folder, {c.name: face_for(c, folder) for c in folder.modules["rules"].CARDS}

    return call


def test_a_category_gives_a_subtitle_a_colour_and_a_pattern(load):
    wolf, owl, oak = load()[1].values()
    assert (wolf.subtitle, oak.subtitle) == ("beast", "plant")
    assert (wolf.colour, wolf.pattern) == (owl.colour, owl.pattern)
    assert wolf.colour != oak.colour and wolf.pattern != oak.pattern


def test_zeros_are_left_out_only_where_text_explains_the_card(load):
    wolf, owl, oak = load()[1].values()
    assert (wolf.values, wolf.corner) == ((("cost", "3"),), "3")
    assert owl.values == (("flies", "yes"),)
    assert oak.values == (("cost", "0"), ("flies", "no"))
    assert describe(wolf) == "Wolf, beast, cost 3. Bites."


def test_columns_named_like_a_faces_fields_are_used_as_such(load):
    _, faces = load("name,title,icon,color,corner,pattern,subtitle\nw,Wolf,🐺,grey,W,dots,Wild\n")
    assert faces["w"] == Face("Wolf", "🐺", "grey", "", "Wild", "W", pattern="dots")


def test_a_number_is_shown_big(load):
    assert design_of(default_face(Card("13"), load()[0])) == "index"


def test_kit_cards_need_no_hints(load):
    folder, _ = load()
    playing = {card.name: default_face(card, folder) for card in (*STANDARD_DECK, JOKER)}
    assert {design_of(face) for face in playing.values()} == {"playing"}
    assert playing["10♥"].count == 10
    assert describe(playing["Q♠"]) == "queen of spades"
    for card in COLOUR_DECK:
        face = default_face(card, folder)
        assert (design_of(face), describe(face)) == ("index", card.name)


def test_a_look_chooses_the_face(load):
    folder = replace(load()[0], look=Look(face=lambda card: Face("Mine")))
    assert face_for(JOKER, folder) == Face("Mine")
    assert default_face(JOKER, folder).title == "Joker"
    assert face_for(JOKER, replace(folder, look=Look(face=lambda card: None))).title == "Joker"
    with pytest.raises(BadInput, match="must return a Face"):
        face_for(JOKER, replace(folder, look=Look(face=lambda card: "Mine")))


def test_the_sheet_fills_in_what_a_looks_face_leaves_out(load):
    folder, _ = load("name,icon,text,image\nWolf,🐺,Bites.,wolf.png\n")
    (wolf,) = folder.modules["rules"].CARDS

    def shown(face):
        return face_for(wolf, replace(folder, look=Look(face=lambda card: face)))

    assert shown(Face("Mine")) == Face("Mine", "🐺", text="Bites.", image="wolf.png")
    assert shown(whole := Face("Mine", "🦊", text="Naps.", image="fox.png")) == whole
