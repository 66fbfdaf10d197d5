import json

import pytest

from kibitz import Card, Game, Player, zone
from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cards import face_of
from kibitz.testing import Scenario, names


class Holder(Player):
    hand = zone(seen_by="owner")


class Cards(Game[Holder]):
    player_count = 3
    deck = zone(seen_by="nobody")
    pile = zone(seen_by="top")
    row = zone()

    def setup(self):
        self.deck.add([Card(name) for name in "ABCD"], copies=2)
        self.deck.shuffle()

    def turn(self, player):
        self.ask(player, "Go on?", ["yes"])


@pytest.fixture
def table():
    return Scenario(Cards)


def seen(table, reader, zone):
    (shown,) = [
        entry
        for entry in table.view(reader)["zones"]
        if (entry["zone"], entry["owner"]) == (zone.name, zone.owner and zone.owner.seat)
    ]
    return "".join(card["card"]["name"] if "card" in card else "?" for card in shown["cards"])


def test_two_who_swap_hands_know_both_and_others_learn_nothing(table):
    ann, bo, cy = table.players
    table.arrange(ann.hand, "A", "B")
    table.arrange(bo.hand, "C")
    ann.hand.swap(bo.hand)
    views = [(seen(table, each, ann.hand), seen(table, each, bo.hand)) for each in (ann, bo, cy)]
    assert views == [("C", "AB"), ("C", "AB"), ("?", "??")]


def test_each_kind_of_zone_shows_what_it_declares(table):
    ann, bo, _ = table.players
    table.arrange(ann.hand, "A", "B")
    table.arrange(table.game.pile, "C", "D")
    table.arrange(table.game.row, "A")
    zones = (ann.hand, table.game.pile, table.game.row, table.game.deck)
    assert [seen(table, ann, zone) for zone in zones] == ["AB", "?D", "A", "???"]
    assert [seen(table, bo, zone) for zone in zones] == ["??", "?D", "A", "???"]
    assert [seen(table, None, zone) for zone in zones] == ["??", "?D", "A", "???"]


def test_a_card_taken_in_sight_is_remembered(table):
    ann, bo, _ = table.players
    table.arrange(ann.hand, "A")
    table.arrange(table.game.pile, "C", "D")
    table.game.pile.draw(to=ann.hand)
    assert seen(table, bo, ann.hand) == "D?"
    assert seen(table, bo, table.game.pile) == "C"


def test_a_hidden_move_makes_onlookers_forget_the_whole_hand(table):
    ann, bo, cy = table.players
    a, _ = table.arrange(ann.hand, "A", "B")
    ann.hand.reveal()
    ann.hand.move(a, to=bo.hand)
    assert (seen(table, cy, ann.hand), seen(table, cy, bo.hand)) == ("?", "?")
    assert (seen(table, bo, ann.hand), seen(table, ann, bo.hand)) == ("B", "A")


def test_a_shuffle_makes_everyone_forget(table):
    table.game.deck.reveal()
    assert "?" not in seen(table, None, table.game.deck)
    table.game.deck.shuffle()
    assert seen(table, None, table.game.deck) == "????????"


def test_a_peek_is_for_one_player(table):
    ann, bo, _ = table.players
    (top,) = table.stack(table.game.deck, "C")
    table.game.deck.reveal(top, to=ann)
    assert (seen(table, ann, table.game.deck)[-2:], seen(table, bo, table.game.deck)[-1]) == (
        "?C",
        "?",
    )


@pytest.mark.parametrize("played", [0, 1])
def test_identical_copies_cannot_be_told_apart(table, played):
    ann, bo, _ = table.players
    copies = table.arrange(ann.hand, "A", "A")
    ann.hand.reveal(copies[0])
    ann.hand.move(copies[played], to=table.game.row)
    assert seen(table, bo, ann.hand) == "?"
    assert "copy" not in json.dumps(table.view(ann))


def test_the_log_hides_a_card_and_its_columns_from_those_who_cannot_know_it(table):
    ann, bo, _ = table.players
    (card,) = table.arrange(ann.hand, "A")
    table.game.say("{p} holds {card}, {cards}, {card.name}", p=ann, card=card, cards=[card, 3])
    ann.hand.reveal()
    assert table.log(ann) == ["Player 1 holds A, A and 3, A"]
    assert table.log(bo) == table.log() == ["Player 1 holds a card, a card and 3, ?"]


def test_the_log_counts_hidden_cards_that_lie_together(table):
    ann, bo, _ = table.players
    cards = table.arrange(ann.hand, "A", "B", "C")
    ann.hand.reveal(cards[0])
    table.game.say("{p} holds {cards}", p=ann, cards=cards)
    assert table.log(bo) == ["Player 1 holds A and 2 cards"]


def test_choosing_a_remembered_card_face_down_does_not_name_it():
    class FaceDown(Cards):
        def turn(self, player):
            player.hand.move(self.ask(player, "Bury a card", player.hand), to=self.deck)
            self.ask(player, "Go on?", ["yes"])

    table = Scenario(FaceDown)
    ann, bo, _ = table.players
    table.arrange(ann.hand, "A", "B")
    ann.hand.reveal()
    table.start()
    table.answer("A")
    assert (table.log(ann), table.log(bo)) == (["Player 1 chooses A"], ["Player 1 chooses a card"])


def test_an_attribute_that_holds_a_hidden_card_stays_hidden(table):
    ann, bo, _ = table.players
    (table.game.chosen,) = table.arrange(ann.hand, "A")
    assert table.view(ann)["game"]["chosen"]["card"] == {"name": "A"}
    assert table.view(bo)["game"]["chosen"] == {"back": "deck"}


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda game: game.deck.pop(), "must not appear or vanish"),
        (lambda game: game.row.append(game.deck.top), "must not appear or vanish"),
        (lambda game: game.row.draw(to=game.deck), "no card in the row"),
        (lambda game: game.row.move(game.deck.top, to=game.pile), "is not in the row"),
        (lambda game: game.row.add(game.deck.top), "already in the game"),
        (lambda game: game.row.add(["A"]), "holds cards"),
        (lambda game: game.row.add(Card("E"), copies=10**9), "at most 100,000"),
        (lambda game: setattr(game.deck.top, "name", "Z"), "Cards cannot change"),
    ],
)
def test_misusing_a_zone_says_what_to_do_and_moves_nothing(table, misuse, advice):
    before = names(table.game.deck)
    with pytest.raises(RulesError, match=advice):
        misuse(table.game)
    assert names(table.game.deck) == before and not table.game.row


def test_a_face_does_not_depend_on_which_emoji_python_knows():
    goose = "\U0001fabf"  # New in Unicode 15, so Python 3.11 calls it unprintable.
    assert face_of(Card(f"{goose} ♥ \\u2665")) == f"['{goose} ♥ \\\\u2665']"
