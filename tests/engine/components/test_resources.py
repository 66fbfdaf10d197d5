"""Resources and prices."""

import pickle
from random import Random

import pytest

from kibitz import Game, Player, Price, number, option, resources
from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.engine.observation.json_view import view
from kibitz.engine.replay.determinization import Determinizer
from kibitz.engine.rules.setups import configure
from kibitz.testing import Scenario


class Trader(Player):
    purse = resources("ore", coin=3, most={"ore": "cart"}, bank={"coin": 12, "ore": 9})


class Trading(Game[Trader]):
    player_count = 3
    cart = option(4)
    pot = resources("coin", "ore")

    def turn(self, player):
        self.ask(player, "Go on?", ["yes"])


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("2 coin, 1 ore", {"coin": 2, "ore": 1}),
        ("2 Coin + ore and 3 {gem};", {"coin": 2, "ore": 1, "gem": 3}),
        ("wood, wood", {"wood": 2}),
        (" 2 x wood 1clay", {"wood": 2, "clay": 1}),
        ("free", {}),
        ("", {}),
    ],
)
def test_a_price_is_read_as_people_type_it(text, amounts):
    price = Price(text)
    assert (price.amounts, str(price), bool(price)) == (amounts, text, bool(amounts))
    assert Price(**amounts).amounts == pickle.loads(pickle.dumps(price)).amounts == amounts


@pytest.mark.parametrize(
    "text", ["3", "2 coin or 1 ore", "-1 coin", "1.5 ore", "10000 ore", "a" * 201]
)
def test_what_is_no_price_is_refused(text):
    with pytest.raises(ValueError, match="price"):
        Price(text)


def test_paying_gaining_and_converting():
    purse = Scenario(Trading).players[0].purse
    assert purse.can_pay("3 coins") and not purse.can_pay(coin=2, ore=1)
    purse.convert("1 coin", "1 ore", times=2)
    purse.gain({"ore": 5})
    assert dict(purse) == {"coin": 1, "ore": 4}
    with pytest.raises(RulesError, match="2 coin cannot be paid out of 1"):
        purse.pay("1 ore, 2 coin")
    purse.lose(coin=5)
    purse["ore"] -= 1
    assert (str(purse), purse.total) == ("3 ore", 3)
    with pytest.raises(RulesError, match="Did you mean 'coin'"):
        purse.gain("1 con")
    with pytest.raises(RulesError, match="whole number from 0"):
        purse.gain(coin=-1)


def test_a_bank_gives_what_it_has_and_an_option_sets_a_cap():
    table = Scenario(Trading, cart=2)
    table.players[0].purse.gain("9 coin, 9 ore")
    assert dict(table.players[0].purse) == {"coin": 6, "ore": 2}
    assert [supply["left"] for supply in table.view()["supplies"]] == [0, 7]


def test_a_bank_too_small_for_the_players_is_refused():
    class Crowd(Trading):
        player_count = 5

    with pytest.raises(BadInput, match="has 12 coin, and the game starts with 15"):
        configure(Crowd)


@pytest.mark.parametrize("seed", range(20))
def test_resources_are_conserved_whatever_is_done_with_them(seed):
    random, table = Random(seed), Scenario(Trading)
    holders = [table.game.pot, *(player.purse for player in table.players)]
    for _ in range(150):
        one, other = random.choice(holders), random.choice(holders)
        price, more = ({kind: random.randrange(4) for kind in ("coin", "ore")} for _ in "ab")
        deeds = [lambda: one.gain(price), lambda: one.lose(price), one.clear]  # noqa: B023
        deeds += [lambda: one.__setitem__("ore", price["ore"])]  # noqa: B023
        if one.can_pay(price):
            deeds += [lambda: one.give(price, to=other), lambda: one.convert(price, more)]  # noqa: B023
        random.choice(deeds)()
        for supply in table._match.supplies:
            held = [holder[supply.name] for holder in holders]
            assert supply.left + sum(held) == supply.size and min(supply.left, *held) >= 0
        assert all(player.purse["ore"] <= 4 for player in table.players)


class Miser(Player):
    purse = resources(coin=2, seen_by="owner")


class Auction(Game[Miser]):
    def turn(self, player):
        self.resolve(player, None, "gain 1 coin")
        rival = self.after(player)
        bid = self.ask(rival, "Bid", number(0, rival.purse["coin"]))
        self.ask(player, "Beat {bid}?", ["yes", "no"], bid=bid)


def after_a_bid(secret_gain):
    table = Scenario(Auction)
    table.players[1].purse.gain(coin=secret_gain)
    table.start()
    table.answer(5)
    return table


def guesses(table):
    found, random = [], Random(1).random
    worlds = Determinizer(table._match, table._session.pending[0], random)

    def note(world):
        found.append([player.purse["coin"] for player in world.players])
        raise RuntimeError

    for _ in range(40):
        worlds.play_on(note)
    return found


def test_what_is_behind_a_screen_reaches_no_rival_and_no_search():
    poor, rich = after_a_bid(4), after_a_bid(40)
    assert view(poor._match, 0) == view(rich._match, 0) == view(rich._match, 0)
    assert view(poor._match, None) == view(rich._match, None)
    assert view(rich._match, 1)["players"][1]["purse"] == {"resources": {"coin": 42}}
    assert (found := guesses(poor)) == guesses(rich)
    # Its own purse is exact, and a rival who bid 5 has at least that.
    assert found and all(own == 3 and theirs >= 5 for own, theirs in found)
