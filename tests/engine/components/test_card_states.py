"""What changes on one copy of a card."""

from random import Random

import pytest

from kibitz import Card, Game, Player, attachments, persona, state, zone
from kibitz.bots.base.personas import PersonaBot
from kibitz.engine.base.errors import RulesError
from kibitz.engine.replay.determinization import Determinizer
from kibitz.engine.replay.records import digest
from kibitz.testing import Scenario, names


class Unit(Card):
    tired = state(False, shown="sideways")
    wounds: int = state(0, icon="💥")
    gear = attachments()


class Leader(Player):
    hand = zone(seen_by="owner")
    front = zone(in_play=True)
    rear = zone(in_play=True)


class War(Game[Leader]):
    deck = zone(seen_by="nobody")
    dead = zone()

    def setup(self):
        self.deck.add([Unit(name) for name in ("Archer", "Knight", "Sword", "Shield")], copies=3)

    def turn(self, player):
        self.ask(player, "Go on?", ["yes", "no"])


def test_each_copy_in_each_game_has_its_own():
    one = Scenario(War)
    hurt, whole = one.arrange(one.players[0].front, "Archer", "Archer")
    hurt.wounds += 2
    assert (hurt.wounds, whole.wounds, Unit._columns) == (2, 0, ("name",))
    one.start()
    one.answer("yes")
    assert hurt.wounds == 2
    other = Scenario(War)
    assert other.arrange(other.players[0].front, "Archer") == [hurt] and hurt.wounds == 0


def test_it_is_kept_within_play_and_resets_on_leaving():
    table = Scenario(War)
    me = table.players[0]
    [card] = table.arrange(me.front, "Knight")
    bare = digest(table._match)
    card.wounds, card.tired = 1, True
    assert digest(table._match) != bare
    me.front.move(card, to=me.rear)
    assert (card.wounds, card.tired) == (1, True)
    me.rear.move_all(to=table.game.dead)
    assert (card.wounds, card.tired) == (0, False)


def test_attached_cards_follow_their_host_and_come_off_when_it_leaves_play():
    table = Scenario(War)
    me = table.players[0]
    [knight] = table.arrange(me.front, "Knight")
    sword, shield = table.arrange(me.hand, "Sword", "Shield")
    for card in (sword, shield):
        me.hand.attach(card, to=knight)
    me.front.move(knight, to=me.rear)
    assert knight.gear == (sword, shield) and len(me.rear) == 3
    me.rear.move(shield, to=me.front)
    assert knight.gear == (sword,)
    me.rear.move(knight, to=table.game.dead)
    assert names(table.game.dead) == ["Knight", "Sword"] and not table._match.card_states


def test_what_cannot_be_set_is_refused():
    table = Scenario(War)
    card = table.game.deck[0]
    for name, value, why in [
        ("name", "x", "state"),
        ("gear", (), "attach"),
        ("wounds", [1], "tuple"),
    ]:
        with pytest.raises(RulesError, match=why):
            setattr(card, name, value)
    with pytest.raises(RulesError, match="not in the game"):
        Unit("Archer").wounds = 1


def with_a_hidden_wound(wounds):
    table = Scenario(War)
    [card] = table.arrange(table.players[1].hand, "Knight")
    card.wounds = wounds
    table.start()
    return table, card


def test_it_is_as_secret_as_its_card():
    (one, _), (other, card) = with_a_hidden_wound(1), with_a_hidden_wound(2)
    assert one.view(one.players[0]) == other.view(other.players[0])
    assert "'wounds': 2" in str(other.view(other.players[1]))
    seen, question = [], other._session.pending[0]

    def note(world):
        seen.append(dict(world.card_states))
        raise RuntimeError

    Determinizer(other._match, question, Random(1).random).play_on(note)
    peek = persona(lambda game, me, choice: seen.append(card.wounds))
    PersonaBot(peek).choose(other._match, question, Random(1).random)
    assert seen == [{}, 0]
    with pytest.raises(RulesError, match="only looks"):
        meddle = persona(lambda game, me, choice: setattr(card, "wounds", 0))
        PersonaBot(meddle).choose(other._match, question, Random(1).random)
