"""Changing only what a seat cannot know changes no byte sent to that seat, or to a spectator.

A game is played twice with one seed. The second time, cards that the reader never saw have traded
places from the start. Pictures are named by their content, so their addresses are among the bytes.
"""

import asyncio
import json
from dataclasses import replace
from random import Random

import pytest
from serving import Clock, InProcessLink, Server, random_event, write_games

from kibitz.engine.components.beliefs import Belief
from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import mask_of
from kibitz.engine.components.values import to_json
from kibitz.engine.components.zones import Zone
from kibitz.engine.replay.redeals import Redeals
from kibitz.engine.rules.setups import configure, usual_edition
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.table.base.auth import Visitor
from kibitz.table.base.settings import Settings
from kibitz.table.game_host import views
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.lobby.lobby import Lobby, new_table_id
from kibitz.table.rooms import connections, showing
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.rooms import Room
from kibitz.table.scenes.pictures import Pictures
from kibitz.table.storage.rows import PLAYING, Seat

MOVES = 12
HIDDEN = """
    class Holder(Player):
        hand = zone(seen_by="owner")

    class Hidden(Game[Holder]):
        stock = zone(seen_by="nobody")

        def setup(self):
            self.stock.add([Card(f"Card {at}") for at in range(30)])
            self.stock.shuffle()

        def turn(self, player):
            card = self.stock.draw(to=player.hand)
            self.ask(player, "Keep it?", ["yes", "no"], private=True)
"""
LEAKS = {
    "attribute": "self.last = card.name",
    "log": "self.say('{name}', name=card.name)",
    "timer": "self.race('Wait', {player: ['go']}, until=self.now + 1 + int(card.name[5:]))",
}


@pytest.fixture(scope="module")
def lobby(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrecy")
    leaky = {name: f"{HIDDEN}            {line}\n" for name, line in LEAKS.items()}
    games = write_games(folder, sound=HIDDEN, **leaky)
    lobby = Lobby(Settings(folder / "data", folders=games, seconds=Clock()))
    InProcessLink(lobby)
    yield lobby
    lobby.close()


def random_events(play, random):
    """Moves short of the end, where all is shown. Also who ever saw each card."""
    events, seen = [], dict(play.match.known.ever)
    while len(events) < MOVES:
        play.apply(event := random_event(play, random))
        if play.match.outcome:
            break
        events.append(event)
        for card, seats in play.match.known.ever.items():
            seen[card] = seen.get(card, 0) | seats
    return events, seen


def with_swaps(events, swaps):
    names = {json.dumps(to_json(old)): to_json(new) for old, new in swaps.items()}

    def swapped(parts):
        return json.loads(json.dumps(parts), object_hook=lambda d: names.get(json.dumps(d), d))

    return [event._replace(parts=swapped(event.parts)) for event in events]


def adding_with(swaps, add=Zone.add):
    def swapped(zone, *cards, **how):
        zone._state.swap_new_cards(swaps)
        add(zone, *cards, **how)
        zone._state.swap_new_cards({})

    return swapped


async def sent_to(lobby, row, reader, events):
    """After each event that fits: what was announced on purpose, the bytes, and the cards drawn."""
    row = replace(row, id=new_table_id(), status=PLAYING)
    await lobby.open(row, by_host=True)
    room = Room(row, lobby.database, lobby.settings, lobby.host, lobby.grants, showing.show)
    await room.wake(lobby.shelf)
    visitor = Visitor("", frozenset([f"holder {reader}"]), is_host=False)
    room.guests = guests = [Guest(visitor), Guest(visitor, takes_patches=True)]
    await room.show(with_stills=True)
    sent, play = [], lobby.host.host._games[room.brief]
    for event in [None, *events]:
        if event and not play.fits(event):
            break
        if event:
            await room.commit(event)
        match = play.match
        announced = [line.text() for line in match.log if line.kind == "announce"], match.outcome
        texts = [guest.outbox.get_nowait().replace(row.id, "") for guest in guests]
        sent.append((announced, texts))
        assert all(guest.outbox.empty() for guest in guests)
    return sent


async def compare_twins(lobby, game, monkeypatch):
    """How many messages were compared, and the first pair that differ."""
    monkeypatch.setattr(connections, "LONGEST_WHOLE", 0)
    box, compared = await lobby.shelf.latest(game), 0
    players = configure(rules := load_game(box.folder).rules).players
    seats = [Seat(f"Seat {at}", f"holder {at}") for at in range(players)]
    for seed, reader in enumerate([None, players - 1]):
        row = await lobby.draft(box, game, "", seats, usual_edition(rules), {}, seed)
        events, seen = random_events(
            LiveGame(row.config.under(rules), seed), random := Random(seed)
        )
        unseen = [card for card, seat_mask in seen.items() if not seat_mask & mask_of(reader)]
        (belief := Belief()).enter(unseen)
        swaps = Redeals(belief, unseen).deal(random.random)
        if all(old.same_as(new) for old, new in swaps.items()):
            continue
        real = await sent_to(lobby, row, reader, events)
        with monkeypatch.context() as patch:
            patch.setattr(Zone, "add", adding_with(swaps))
            twin = await sent_to(lobby, row, reader, with_swaps(events, swaps))
        for (announced, one), (also_announced, other) in zip(real, twin, strict=False):
            if announced != also_announced:
                break
            if one != other:
                return compared, (one, other)
            compared += 1
    return compared, None


@pytest.mark.parametrize("game", [*bundled_ids(), "sound"])
def test_unseen_cards_change_no_byte(lobby, monkeypatch, game):
    compared, difference = asyncio.run(compare_twins(lobby, game, monkeypatch))
    assert difference is None
    zones = LiveGame(configure(load_game(str(lobby.shelf.sources[game])).rules), 0).match.zones
    assert compared > MOVES or all(zone.seen_by == "everyone" for zone in zones)


@pytest.mark.parametrize("game", LEAKS)
def test_a_leak_in_the_rules_is_caught(lobby, monkeypatch, game):
    assert asyncio.run(compare_twins(lobby, game, monkeypatch))[1]


def test_a_leak_in_a_pictures_address_is_caught(lobby, monkeypatch):
    draw = views.scene_of

    def with_a_marked_back(seen, gallery, *rest):
        scene = draw(seen, gallery, *rest)
        scene["zones"][0]["cards"][0]["picture"] = gallery.card(seen._state.game.stock.top)[0]
        return scene

    monkeypatch.setattr(views, "scene_of", with_a_marked_back)
    assert asyncio.run(compare_twins(lobby, "sound", monkeypatch))[1]


def test_over_the_network_neither_the_deal_nor_a_sealed_or_private_answer_shows(tmp_path):
    def heard(game, label):
        ann, ben = server.seat(game)
        pages = [ben, server.person().visit(ann.table)]
        ben.catch_up().heard.clear()
        assert ann.answer(label) is None
        return [text.replace(ann.table, "") for page in pages for text in page.catch_up().heard]

    games, seeds = write_games(tmp_path, sound=HIDDEN), iter([1, 1, 1, 1, 1, 2]).__next__
    with Server(tmp_path / "data", folders=games, seeds=seeds) as server:
        assert heard("goofspiel", "1") == heard("goofspiel", "13")
        assert heard("sound", "yes") == heard("sound", "no")
        one, other = heard("sound", "yes"), heard("sound", "yes")
        assert one[:2] != other[:2] and one[2:] == other[2:]  # Only Ben sees what Ben draws.
        copy = json.loads(one[0])["table"]["box"]["copy"]
        fresh = Pictures(load_game(server.lobby.shelf.loaded(copy).folder))
        for at in range(30):  # Were only dealt cards served, asking would tell which those are.
            assert fresh.card(Card(f"Card {at}"))[0] in server.lobby.shelf.loaded(copy).pictures
