from dataclasses import replace

import pytest

from kibitz.art.designs import design_of
from kibitz.art.drawing import Artist
from kibitz.art.faces import default_face, describe, face_for
from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import Card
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


def test_every_cell_is_shown_and_said_zeros_too(load):
    wolf, owl, oak = load()[1].values()
    assert wolf.values == (("cost", "3"), ("flies", "no"))
    assert owl.values == (("cost", "0"), ("flies", "yes"))
    assert [face.corner for face in (wolf, owl, oak)] == ["3", "0", "0"]
    assert describe(wolf) == "Wolf, beast, cost 3, flies no. Bites."


def test_columns_named_like_a_faces_fields_are_used_as_such(load):
    _, faces = load("name,title,icon,color,corner,pattern,subtitle\nw,Wolf,🐺,grey,W,dots,Wild\n")
    wanted = Face("Wolf", "🐺", "grey", "", "Wild", "W", pattern="dots")
    assert vars(wanted).items() <= vars(faces["w"]).items()


@pytest.mark.parametrize(
    ("sheet", "corners"),
    [
        ("name,points,cost\nA,,3\nB,3,\nC,5,2", ["3", "", "2"]),
        ("name,id,speed\nA,7,2\nB,3,2\nC,9,5", ["2", "2", "5"]),
        ("name,#\nA,1\nB,2\nC,3", ["", "", ""]),
        ("name,slot\nA,11\nB,12\nC,13", ["", "", ""]),
        ("name,agent\nA,007\nB,002\nC,009", ["", "", ""]),
        ("name,wood,clay\nA,1,\nB,,2\nC,,1", ["", "", ""]),
    ],
)
def test_the_corner_has_one_column_for_the_whole_deck_and_never_an_id(load, sheet, corners):
    assert [face.corner for face in load(sheet)[1].values()] == corners


def test_a_card_at_the_table_shows_its_cost_once_with_its_heading(load):
    def glyphs(heading, cost):
        folder, faces = load(f"name,{heading},points,text\nWolf,{cost},1,Bites.\n")
        return Artist(folder.path).svg(faces["Wolf"]).count(b"<use ")

    usual = glyphs("cost", 7)
    assert glyphs("cost", 77) == usual + 1
    assert glyphs("price", 7) == usual + 1


def test_each_column_of_prose_is_said_under_its_heading(load):
    _, faces = load("name,On Play,On Loss\nWolf,Bite one.,Run off.\nCrow,,Steal one.\n")
    assert describe(faces["Wolf"]) == "Wolf. On Play: Bite one.\nOn Loss: Run off."
    assert describe(faces["Crow"]) == "Crow. On Loss: Steal one."


@pytest.mark.parametrize("column", ["image", "art", "Card Front"])
def test_a_column_of_pictures_is_drawn_under_any_heading(load, column):
    _, faces = load(f"name,{column}\nWolf,art\\new.png\nOwl,\n")
    assert (faces["Wolf"].image, describe(faces["Wolf"])) == ("art\\new.png", "Wolf")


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
