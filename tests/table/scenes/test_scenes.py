"""What a seat is shown of a game, with a look and without one."""

from textwrap import dedent, indent

import pytest

from kibitz.engine.base.chance import stream
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.setups import configure, editions_of
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.kit import Map, Tile
from kibitz.table.base.messages import MoveRequest
from kibitz.table.game_host.answers import event_for
from kibitz.table.game_host.link import Link
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.scenes.pictures import Pictures
from kibitz.table.scenes.scene import scene_of

from helpers import write_game

PLAIN = """
from typing import NamedTuple
from kibitz.kit import STANDARD_DECK, SecretDice

class Bid(NamedTuple):
    count: int
    face: int

class Step(NamedTuple):
    steps: int
    to: int

class Seat(Player):
    hand = zone(seen_by="owner")
    played = zone()

class Plain(Game[Seat]):
    deck = zone(seen_by="nobody")

    def turn(self, player):
{}
        self.ask(player, "Well?", ["yes"])
"""


class Table:
    def __init__(self, game, **settings):
        self.folder = load_game(game)
        self.play = LiveGame(configure(self.folder.rules, **settings), 1)
        self.gallery = Pictures(self.folder)

    def scene(self, seat=0):
        question = self.play.question_for(seat)
        keys = self.play.keys.of(seat) if question else []
        scene = scene_of(observation_of(self.play.match, seat), self.gallery, question, keys)
        assert scene["trouble"] is None
        return scene

    def options(self, seat=0):
        return {option["label"]: option for option in self.scene(seat)["question"]["options"]}

    def answer(self, seat, label):
        self.play.apply(event_for(self.play, MoveRequest(seat, [self.options(seat)[label]["key"]])))


@pytest.fixture
def plain(tmp_path):
    """A game with no look, whose turn begins with these lines."""
    return lambda lines: Table(write_game(tmp_path, PLAIN.format(indent(dedent(lines), " " * 8))))


def facts_in(holder):
    return {fact["name"]: fact for fact in holder["facts"]}


def spaces_in(scene):
    return {space["id"]: space for board in scene["boards"] for space in board["spaces"]}


def marked(scene):
    return {spaces_in(scene)[at]["words"]: mark for at, mark in scene["marks"].items()}


def ids_in(scene):
    holders = [scene, *scene["players"]]
    zones = [zone for holder in holders for zone in holder["zones"]]
    heaps = [heap for each in holders for fact in each["facts"] for heap in fact.get("tokens", ())]
    things = [*zones, *heaps, *[card for zone in zones for card in zone["cards"]]]
    seats = [f"p{player['seat']}" for player in scene["players"]]
    return {"dice", *seats, *spaces_in(scene), *[thing["id"] for thing in things]}


@pytest.mark.parametrize("game", bundled_ids())
def test_in_every_edition_all_that_an_option_names_is_on_the_table(game):
    for edition in editions_of(load_game(game).rules):
        table, random = Table(game, edition=edition), stream(1, 0)
        for _ in range(15):
            if not table.play.pending:
                break
            question = table.play.pending[0]
            scene = table.scene(question.player.seat)
            for option in scene["question"]["options"]:
                assert {*option["targets"], *option.get("spaces", ())} <= ids_in(scene)
            table.play.give(question.player.seat, question.shape.at_random(random))
        match = table.play.match
        assert match.decisions > 4 or match.outcome.winners  # One attempt may win a whole game.


def test_attributes_become_things_and_bookkeeping_is_left_out(plain):
    scene = plain("""
        self.dealer, self.bid, self.history = self.players[1], Bid(2, 6), ["x" * 40] * 3
        player.gold, player.dice, player.pits, player.votes = 3, [2, 5], [4, 0], dict(aye=1)
    """).scene()
    me, rival = scene["players"]
    assert {name: fact["text"] for name, fact in facts_in(scene).items()} == {"bid": "2 and 6"}
    assert (me["notes"], rival["notes"], me["score"], scene["zones"]) == ([], ["dealer"], None, [])
    mine = facts_in(me)
    assert mine["gold"]["picture"] and mine["dice"]["rolls"] == [2, 5]
    assert (mine["pits"]["counts"], mine["votes"]["counts"]) == ([("", 4), ("", 0)], [("aye", 1)])


def test_a_board_of_counts_is_pits_of_stones(plain):
    scene = plain("self.pits = Grid(2, 1)\nfor at in self.pits: self.pits[at] = 4 * at.column")
    pits = spaces_in(scene.scene()).values()
    assert [(pit["amount"], pit["round"]) for pit in pits] == [(0, True), (4, True)]


def test_secret_dice_are_dice_and_only_their_owner_sees_the_pips(plain):
    table = plain("self.dice = SecretDice(self, 3)\nself.dice.roll(3, into=player.hand)")
    own, others = (table.scene(seat)["players"][0]["zones"][0]["cards"] for seat in (0, 1))
    rolled = sorted(die.pips for die in table.play.match.players[0].hand)
    assert [die["pips"] for die in own] == rolled and [die["pips"] for die in others] == [0] * 3
    assert table.scene()["zones"] == table.scene()["facts"] == []


def test_a_trick_game_sorts_by_suit_and_plays_to_the_middle(plain):
    table = plain("player.hand.add([card for card in STANDARD_DECK[:8] if card.suit])")
    hand, played = table.scene()["players"][0]["zones"]
    suits = [card["words"].split()[-1] for card in hand["cards"]]
    assert suits == ["clubs"] * 2 + ["diamonds"] * 2 + ["spades"] * 2 + ["hearts"] * 2
    assert played["middle"] and "middle" not in hand


def test_many_records_are_grouped_by_their_first_field(plain):
    table = plain("self.ask(player, 'Bid', [Bid(a, b) for a in (1, 2, 3) for b in range(1, 7)])")
    groups = [option["group"] for option in table.options().values()]
    assert groups == ["count 1"] * 6 + ["count 2"] * 6 + ["count 3"] * 6


def test_on_a_numbered_track_only_a_field_that_names_a_place_is_one(plain):
    table = plain("self.way = Board({1: [2], 2: []})\nself.ask(player, 'Go', [Step(1, to=2)])")
    (option,) = table.options().values()
    assert [spaces_in(table.scene())[at]["words"] for at in option["targets"]] == ["2"]


def test_a_private_answer_is_marked_only_for_its_own_seat(plain):
    table = plain("self.sea = Grid(2, 2)\nself.ask(player, 'Hide', list(self.sea), private=True)")
    table.answer(0, "b2")
    assert [marked(table.scene(seat)) for seat in (0, 1, None)] == [{"b2": "moved"}, {}, {}]


def test_the_space_of_a_prompt_is_marked(plain):
    table = plain("self.sea = Grid(2, 2)\nself.ask(player, 'At {at}?', ['no'], at=Cell(1, 0))")
    assert marked(table.scene()) == {"b1": "asked"}


def test_a_chess_move_is_two_squares_and_black_sits_opposite():
    table = Table("rules-of-war")
    for turn, move in enumerate(["pawn e2 to e4", "pawn d7 to d5", "pawn e4 takes pawn on d5"]):
        table.answer(turn % 2, move)
    white, black = table.scene(0), table.scene(1)
    assert marked(white) == marked(black) == {"e4": "moved", "d5": "moved"}
    targets = table.options(1)["pawn a7 to a6"]["targets"]  # Not the heap of lost pawns.
    assert [spaces_in(black)[at]["words"] for at in targets] == ["a7", "a6"]
    a1 = [next(s for s in spaces_in(x).values() if s["words"] == "a1") for x in (white, black)]
    assert a1[0]["box"][1] > 50 > a1[1]["box"][1]


def test_a_token_in_a_move_is_ones_own_and_one_alone_is_the_pools(plain):
    table = plain("""
        self.pool, self.players[0].chips, self.players[1].chips = ["red"], ["red"], ["red"]
        self.ask(self.players[1], "Which?", ["red", ("red", 2)])
    """)
    targets = [option["targets"] for option in table.options(1).values()]
    assert targets == [["t:pool:red"], ["t:1chips:red"]]


def test_each_edition_shows_its_own_meters():
    shown = [
        list(facts_in(Table("melting-mystery", edition=edition).scene()))
        for edition in ("default", "meltdown")
    ]
    assert shown == [["staff_meter", "saboteur_meter"], ["meltdown_meter"]]


def test_a_gallery_keeps_only_the_maps_last_shown(monkeypatch):
    monkeypatch.setattr("kibitz.table.game_host.link.MOST_MAPS", 2)
    link, folder = Link(), "any"
    for x in (1, 2, 1, 3):
        link._keep_pictures({folder: {str(x): Map([Tile(x, 0)])}})
    assert set(link.pictures[folder]) == {"1", "3"}
