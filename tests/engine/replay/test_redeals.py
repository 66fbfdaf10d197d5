"""Redeals, against a list of every deal that a seat could not tell from the real one."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from kibitz import Card, Game, Player, zone
from kibitz.engine.components import beliefs, memory
from kibitz.engine.decisions.directors import Director
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.replay.redeals import Redeals
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import configure

FACES = "AABCD"
DECK, PILE, TABLE, MINE, NEXT, LAST = ZONES = range(6)
HANDS, IN_SIGHT = (NEXT, LAST), (TABLE, MINE)


class Holder(Player):
    hand = zone(seen_by="owner")


class Moves(Game[Holder]):
    player_count = 3
    deck = zone(seen_by="nobody")
    pile = zone(seen_by="nobody")
    table = zone()

    def setup(self):
        self.deck.add([Card(face) for face in FACES])

    def turn(self):
        self.end("never")


class Stacked(Director):
    def shuffled(self, cards):
        left = list(cards)
        return [left.pop([card.name for card in left].index(face)) for face in self.order]


def canonical(world):
    """A hand has no order."""
    return tuple("".join(sorted(cards)) if at in HANDS else cards for at, cards in enumerate(world))


def futures(world, move):
    """Each way that a move can go, as (what chance or a rival chose, the world after it)."""
    kind, source, target = move
    cards = world[source]
    if kind == "shuffle":
        ways = [("".join(order), "".join(order), "") for order in permutations(cards)]
    else:
        places = [len(cards) - 1] if kind == "draw" else range(len(cards))
        ways = [(cards[at], cards[:at] + cards[at + 1 :], cards[at]) for at in places]
    for choice, left, moved in ways:
        after = list(world)
        after[source] = left
        after[target] += moved
        yield choice, canonical(after)


def random_history(random):
    """Some moves, and every world that seat 0 must allow after them, with a way to each."""
    moves, worlds = [], {(FACES, "", "", "", "", ""): []}
    for number in range(random.randint(3, 22)):
        real = random.choice(sorted(worlds))
        source = random.choice([at for at in ZONES if real[at]])
        target = random.choice([at for at in (*ZONES, *HANDS, *HANDS) if at != source])
        kind = "pick" if source in HANDS else random.choice(["draw", "draw", "shuffle"])
        moves.append(move := (kind if number else "shuffle", source, target))
        seen = random.choice(list(futures(real, move)))[1]
        worlds = {
            after: [*way, choice]
            for world, way in worlds.items()
            for choice, after in futures(world, move)
            if all(after[at] == seen[at] for at in IN_SIGHT)
        }
    return moves, worlds


def played(moves, way):
    match = Match(configure(Moves), director := Stacked(float, float)).keep(memory=True)
    match.step()
    zones = match.zones
    for (kind, source, target), choice in zip(moves, way, strict=True):
        if kind == "shuffle":
            director.order = choice
            zones[source].shuffle()
        elif kind == "draw":
            zones[source].draw(to=zones[target])
        else:
            zones[source].move(next(c for c in zones[source] if c.name == choice), zones[target])
    return match


def redealt(match, count):
    belief = match.known.recall(1).belief
    redeals = Redeals(belief, [card for each in match.zones for card in each])
    for relabel in (redeals.deal(Random(seed).random) for seed in range(count)):
        assert set(relabel) == set(relabel.values())
        yield canonical(["".join(relabel.get(c, c).name for c in each) for each in match.zones])


@pytest.mark.parametrize("most_events", [4, memory.MOST_EVENTS])
def test_redeals_agree_with_all_that_was_seen_and_depend_on_nothing_else(monkeypatch, most_events):
    monkeypatch.setattr(memory, "MOST_EVENTS", most_events)
    reached = possible = 0
    for seed in range(150):
        moves, worlds = random_history(random := Random(seed))
        one, other = (played(moves, worlds[random.choice(sorted(worlds))]) for _ in range(2))
        deals = list(redealt(one, 40))
        assert set(deals) <= set(worlds), (seed, moves)
        assert deals == list(redealt(other, 40)), (seed, moves)
        if len(worlds) <= 8:
            reached, possible = reached + len(set(deals)), possible + len(worlds)
    assert reached > 0.97 * possible > 200


def test_a_seat_is_sure_only_of_what_holds_in_every_world():
    sure_of = 0
    for seed in range(150):
        moves, worlds = random_history(random := Random(seed))
        zones = observation_of(played(moves, next(iter(worlds.values()))), 0).zones
        places = random.sample(ZONES, 2)
        sure = Counter(card.name for card in zones[places[0]].known_cards(zones[places[1]]))
        assert all(sure <= Counter("".join(world[at] for at in places)) for world in worlds)
        sure_of += sure.total()
    assert sure_of > 100


def test_past_its_limit_a_seat_forgets_and_still_learns_no_secret(monkeypatch):
    monkeypatch.setattr(beliefs, "MOST_POOLS", 1)
    for seed in range(40):
        moves, worlds = random_history(random := Random(seed))
        one, other = (played(moves, worlds[random.choice(sorted(worlds))]) for _ in range(2))
        assert list(redealt(one, 10)) == list(redealt(other, 10))
