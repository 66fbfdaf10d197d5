"""`check` names the line of a fault in look.py, and the table survives one."""

import json
import re
from pathlib import Path
from textwrap import dedent

import pytest
from serving import Person, Server

from kibitz.art.faces import face_for
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.setups import configure
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.lab.checks import suite
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.scenes.pictures import Pictures
from kibitz.table.scenes.scene import scene_of

from helpers import blamed_line, write_game

RULES = """
class Holder(Player):
    hand = zone(seen_by="owner")
    grip = 3

class Draws(Game[Holder]):
    most = option(5)
    deck = zone(seen_by="nobody")
    board = Grid(2, 2)

    def setup(self):
        self.deck.add([Card(name) for name in "ABCDEFGH"])
        self.deck.shuffle()

    def turn(self, player):
        self.deck.draw(to=player.hand)
        self.ask(player, "Which way?", ["up", "down"])
        if self.turns > 99:
            self.seldom = self.new_zone("spare pile")
        if self.turns == 4:
            self.end("done")
"""
HERE = "  # <- here"


def game_with(tmp_path, hints, above=""):
    look = f"from kibitz.kit import *\n{dedent(above)}\nLOOK = Look(\n    icon='x',\n{hints}\n)\n"
    return write_game(tmp_path, RULES, look=look)


@pytest.fixture
def check(cli, monkeypatch):
    monkeypatch.setattr(suite, "CHECKS", {"look": suite.CHECKS["look"]})
    return lambda folder: cli("check", folder, "--json", "--jobs", 1)


BROKEN = {
    "hidden name": ("Did you mean 'grip'", "hide=['deck',\n'gripp']," + HERE),
    "hidden name, from a function": ("'dekc'", "hide=lambda game: ['dekc']," + HERE),
    "label": ("Did you mean 'hand'", "labels={'hands': 'cards'}," + HERE),
    "zone": ("no zone 'grip'", "zones={'grip': 'pile'}," + HERE),
    "zone in the middle": ("no zone 'trick'", "middle=['trick']," + HERE),
    "meter": ("no attribute 'health'", "meters={'health': 3}," + HERE),
    "top of a meter": ("Did you mean 'most'", "meters={'grip': 'mostt'}," + HERE),
    "clicked zone": ("no zone 'stock'", "clicks={'up': ['stock']}," + HERE),
    "clicked word": ("never say 'left'", "clicks={'left': ['deck']}," + HERE),
    "prompt": ("never say 'Which way'", "verbs={'Which way': 'Go'}," + HERE),
    "bot": ("Did you mean 'search'", "bot='serch'," + HERE),
    "board": ("Did you mean 'board'", "pieces={'bord': lambda game: []}," + HERE),
    "face that crashes": ("cost", "face=lambda card: Face(card.cost)," + HERE),
    "face that is text": ("return a Face", "face=face,", f"def face(card):{HERE}\n    return 'A'"),
    "order": ("cannot be sorted", "order=lambda card: card," + HERE),
    "note that crashes late": (
        "ZeroDivisionError",
        "notes=notes,",
        f"def notes(game, player):\n    return [str(1 / (game.turns - 3))]{HERE}",
    ),
    "note that peeks": ("secret", "notes=lambda game, p: [c.name for c in p.hand]," + HERE),
    "note that is no list": ("list of texts", "notes=lambda game, player: 'hi'," + HERE),
    "map that is none": ("return a Map", "maps={'board': lambda game: [Tile(0, 0)]}," + HERE),
    "link": ("link to 2", "maps={'m': lambda game: Map([Tile(0, 0, 1)], [(1, 2)])}," + HERE),
    "tile": (
        "tile shape 'star'",
        "maps={'m': lambda game: Map([Tile(0, 0, shape='star')])}," + HERE,
    ),
    "piece": ("no tile for", "pieces={'board': lambda game: [Piece(9, Token(), 'it')]}," + HERE),
    "space": ("no board", "spaces=lambda game, option: [option]," + HERE),
    "token": ("token shape 'cube'", "tokens={'up': Token(shape='cube')}," + HERE),
}


@pytest.mark.parametrize("flaw", BROKEN)
def test_a_fault_is_named_with_its_line(check, tmp_path, flaw):
    words, *parts = BROKEN[flaw]
    folder = game_with(tmp_path, *parts)
    result = check(folder)
    (problem,) = result.json["problems"]
    assert result.status == 1 and words in problem["message"]
    assert (problem["file"], problem["line"]) == blamed_line(folder)


@pytest.mark.parametrize(
    "hint", ["hide='deck'", "zones={'deck': 'heap'}", "tokens={'up': 'x'}", "face=Face()"]
)
def test_a_hint_of_the_wrong_form_is_refused_on_loading(check, tmp_path, hint):
    (problem,) = check(game_with(tmp_path, hint)).json["problems"]
    assert (problem["check"], Path(problem["file"]).name) == ("source", "look.py")
    assert hint.partition("=")[0].rstrip("s") in problem["message"]


def test_names_that_only_a_rare_turn_brings_pass(check, tmp_path):
    hints = "hide=['seldom', 'dice'], zones={'spare_pile': 'row'}, meters={'grip': 'most'}"
    assert check(game_with(tmp_path, hints)).status == 0


def test_a_scene_is_drawn_without_a_look_that_fails(tmp_path):
    folder = load_game(game_with(tmp_path, "notes=lambda game, player: 1 / 0," + HERE))
    scene = scene_of(
        observation_of(LiveGame(configure(folder.rules), 1).match, 0), Pictures(folder)
    )
    assert scene["trouble"].startswith(f"look.py, line {blamed_line(folder.path)[1]}: Zero")
    assert scene["players"][0]["zones"][0]["count"] == 1


@pytest.mark.parametrize("hint", ["face=lambda card: card.nmae,", "meters={'grip': 'mots'},"])
def test_the_table_names_the_line_of_a_slip_in_a_face_or_a_meter(tmp_path, hint):
    folder = load_game(game_with(tmp_path, hint + HERE))
    match, gallery = LiveGame(configure(folder.rules), 1).match, Pictures(folder)
    own, rivals = (scene_of(observation_of(match, seat), gallery) for seat in (0, 1))
    assert own["trouble"].startswith(f"look.py, line {blamed_line(folder.path)[1]}: ")
    assert (rivals["trouble"] is None) == hint.startswith("face")  # The card is hidden from them.


def test_a_template_is_used_and_a_broken_one_gives_the_usual_design(tmp_path, caplog):
    templates = {
        "none": None,
        "own": '#let card(face, w, h) = rect(width: w, height: h, fill: rgb("#123456"))',
        "broken": "\n#let card(face, w, h) = face.missing",
    }
    for name, template in templates.items():
        folder = Path(write_game(tmp_path, RULES)).rename(tmp_path / name)
        if template:
            (folder / "card.typ").write_text(template)
    drawn = {}
    folders = [tmp_path / name for name in templates]
    with Server(tmp_path / "data", folders=folders, seeds=lambda: 1) as server:
        host = Person(server.url, server.key)
        for name in templates:
            visit = host.visit(host.open(name, ["me", "random"]))
            state = visit.wait_for(lambda state: state["game"])
            (card,) = state["game"]["scene"]["players"][0]["zones"][0]["cards"]
            address = f"/boxes/{state['table']['box']['copy']}/{card['picture']}.svg"
            drawn[name] = host.http.get(address).raise_for_status().text
            visit.close()
    assert "#123456" in drawn["own"] and drawn["broken"] == drawn["none"] != drawn["own"]
    assert re.search(r"broken.card\.typ, line 2", caplog.text)


@pytest.mark.parametrize("game", bundled_ids())
def test_a_bundled_game_has_an_icon_and_faces_that_differ_without_colour(game):
    folder = load_game(game)
    cards = {card.name: card for card in LiveGame(configure(folder.rules), 1).match.known}.values()
    faces = [vars(face_for(card, folder)) | {"colour": ""} for card in cards]
    assert folder.look.icon and len(set(map(json.dumps, faces))) == len(faces)
    assert len({(token.icon, token.shape) for token in folder.look.seats}) == len(folder.look.seats)
