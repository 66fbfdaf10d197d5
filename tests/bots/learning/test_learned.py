"""What the learned bot can learn, and what it cannot know."""

from dataclasses import replace
from typing import NamedTuple

import bazaar
import pytest
from trained_games import mean_score, played

from kibitz import Card, Game, Grid, Player, number, ordering, some, zone
from kibitz.bots.base.bot import Bot
from kibitz.bots.base.director import BotDirector
from kibitz.bots.base.specs import Schooling
from kibitz.bots.learning.play.learned import LearnedBot
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.training.cache import Shelf
from kibitz.bots.learning.training.selection import MIXED, SHARP
from kibitz.bots.search.expert import ExpertBot
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.trials import plan_trial

from helpers import CASE_GAMES, policy_for, tally_of, write_game


@pytest.mark.parametrize(
    ("game", "target"), [("pig", 0.9), ("quantum-orcas", 0.8), ("chip-duel", 0.7)]
)
def test_a_short_training_beats_random(game, target):
    rivals = ["random"] * (configure(load_game(game).rules).players - 1)
    tally = tally_of(game, 120, bots=["learned:100000", *rivals], rotate=True)
    assert tally.bot_shares["learned:100000"].mean >= target


class Holder(Player):
    hand = zone(seen_by="owner")
    pile = zone(seen_by="nobody")


class Naming(Game[Holder]):
    """Name a card that lies somewhere. `place` puts it there."""

    deck = zone(seen_by="nobody")
    table = zone()

    def setup(self):
        self.deck.add([Card(name) for name in "ABCD"], copies=5)
        self.deck.shuffle()
        self.card = None

    def turn(self):
        me, rival = self.players
        name = self.place(me, rival).name
        me.score = int(self.ask(me, "Which?", list("ABCD")) == name)
        self.end("named")


def via_the_table(game, owner):
    card = game.deck.draw(to=game.table)
    game.table.move_all(to=owner.pile)
    owner.pile.shuffle()
    for _ in range(8):  # So many that the card's move is no longer among the latest events.
        game.ask(owner, "Go on?", ["yes"])
    return card


def peeked_at(game, me, rival):
    game.deck.reveal(game.deck.top, to=me)
    return game.deck.top


def answered(is_private):
    def place(game, me, rival):
        return Card(game.ask(rival, "Say", [game.deck.top.name], private=is_private))

    return place


def minted_in_private(game, me, rival):
    rival.hand.add(Card(game.ask(rival, "Say", [game.deck.top.name], private=True)))
    return rival.hand.top


def chosen_face_down(game, me, rival):
    game.deck.draw(to=rival.hand)
    return game.ask(rival, "Choose", rival.hand)


def kept_in_an_attribute(game, me, rival):
    game.card = {"held": [game.deck.top]}
    return game.deck.top


KNOWABLE = {
    "in its hand": lambda game, me, rival: game.deck.draw(to=me.hand),
    "in its own shuffled pile": lambda game, me, rival: via_the_table(game, me),
    "in a rival's shuffled pile": lambda game, me, rival: via_the_table(game, rival),
    "peeked at": peeked_at,
    "named by a rival": answered(False),
}
SECRET = {
    "in a rival's hand": lambda game, me, rival: game.deck.draw(to=rival.hand),
    "dealt unseen to its own pile": lambda game, me, rival: game.deck.draw(to=me.pile),
    "named in private": answered(True),
    "made from a private answer": minted_in_private,
    "chosen face down": chosen_face_down,
    "kept in an attribute": kept_in_an_attribute,
}


@pytest.mark.parametrize("where", [*KNOWABLE, *SECRET])
def test_it_learns_to_name_a_card_if_and_only_if_its_seat_can_know_it(where):
    rules = type("Variant", (Naming,), {"place": (KNOWABLE | SECRET)[where]})
    right = mean_score(played(rules, 60_000, 300))
    assert right > 0.95 if where in KNOWABLE else 0.15 < right < 0.35


class Drop(NamedTuple):
    victim: Player
    amount: int


def solo(turn):
    def play(self, player):
        player.score = turn(self, player)
        self.end("done")

    return type("Solo", (Game,), {"player_count": 1, "turn": play})


def a_rolled_number(game, me):
    wanted = 10 * game.roll(3)
    return int(abs(game.ask(me, "Guess {n}", number(0, 40), n=wanted) - wanted) < 4)


def beside_the_mark(game, me):
    game.map = Grid(5, 5)
    game.map[mark := game.pick(list(game.map))] = "mark"
    return int(game.ask(me, "Where?", game.map.empty_spaces()) in game.map.neighbours(mark))


def the_emptiest_lane(game, me):
    game.lanes = {name: game.new_zone(name) for name in ("east", "west", "north")}
    for lane in game.lanes.values():
        lane.add(Card("Guard"), copies=game.roll(20))
    lane = game.lanes[game.ask(me, "Which lane?", list(game.lanes))]
    return int(len(lane) == min(map(len, game.lanes.values())))


def the_cheapest_winner(game, me):
    """Ranks are seldom the same twice, so it must compare them."""
    trick, hand = game.new_zone("trick"), game.new_zone("hand", "owner", me)
    trick.add(led := Card("Led", rank=game.roll(16) + 1))
    ranks = [led.rank - 1, led.rank + game.roll(2), led.rank + 3]
    hand.add([Card("Own", rank=rank) for rank in ranks])
    return int(game.ask(me, "Play", hand).rank == ranks[1])


SHAPES = {
    "rank": the_cheapest_winner,
    "lane": the_emptiest_lane,
    "some": lambda game, me: int(game.ask(me, "Take", some(list("abcd"))) == ["b", "d"]),
    "ordering": lambda game, me: int(game.ask(me, "Order", ordering(list("abc"))) == list("cab")),
    "number": a_rolled_number,
    "space": beside_the_mark,
    "window": lambda game, me: int(bool(game.window("Step in?", {me: ["yes"]}))),
    "race": lambda game, me: int(game.race("Grab", {me: ["tin", "gold"]}).choice == "gold"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_it_learns_every_shape_of_question(shape):
    assert mean_score(played(solo(SHAPES[shape]), 90_000, 100)) > 0.9


def test_it_learns_whom_an_option_should_target():
    class Raid(Game):
        player_count = 3
        cooperative = True

        def turn(self, player):
            richest = self.pick(self.others(player))
            for each in self.players:
                each.gold = 5 if each is richest else self.roll(3)
            drop = self.ask(player, "Rob", [Drop(each, 1) for each in self.others(player)])
            self.end("robbed", winners=self.players if drop.victim is richest else [])

    assert sum(bool(match.outcome.winners) for match in played(Raid, 40_000)) > 190


@pytest.mark.parametrize("kept_in", ["a dict", "a list in the same order"])
def test_it_learns_where_one_more_vote_makes_a_majority(kept_in):
    class Wards(Game):
        player_count = 3
        cooperative = True

        def turn(self, player):
            wards = ["east", "west", "north", "south"]
            for each in self.players:
                each.votes = {ward: self.roll(20) for ward in wards}
            close = self.pick(wards)
            for ward in wards:
                most = max(each.votes[ward] for each in self.others(player))
                player.votes[ward] = most + (0 if ward == close else self.pick([-2, -1, 1, 2]))
            for each in self.players if kept_in != "a dict" else ():
                each.votes = [*each.votes.values()]
            is_right = self.ask(player, "Canvass", wards) == close
            self.end("counted", winners=self.players if is_right else [])

    assert sum(bool(match.outcome.winners) for match in played(Wards, 40_000)) > 190


@pytest.mark.parametrize("seed", range(4))
def test_no_lucky_batch_makes_it_give_up_on_the_best_card(tmp_path, seed):
    cards = bazaar.CARDS.replace("Crown,4,4", "Crown,1,9").replace("Vase,4,4", "Vase,4,-4")
    trial = plan_trial(load_game(bazaar.write_bazaar(tmp_path, cards)))
    bot = LearnedBot(Shelf(trial).policy(Schooling(100_000, seed)))
    matches = [BotDirector(trial.setup, [bot, bot], game).match for game in range(20)]
    assert all(match.run() and "Crown" in map(str, match.players[0].bag) for match in matches)


class Throws(Game):
    def turn(self):
        signs = ["rock", "paper", "scissors"]
        throws = self.ask_all("Throw", dict.fromkeys(self.players, signs))
        for player, sign in throws.items():
            player.sign = sign
            player.score = int(signs[signs.index(sign) - 1] == throws[self.after(player)])
        self.end("thrown")


def test_it_mixes_where_mixing_wins_and_is_sharp_where_nothing_is_secret():
    signs = [match.players[0].sign for match in played(Throws, 300_000, 600)]
    assert min(map(signs.count, ["rock", "paper", "scissors"])) > 140
    assert policy_for(configure(Throws), 100_000).sharpness == MIXED
    assert policy_for(configure(load_game("tic-tac-toe").rules), 5000).sharpness == SHARP


class Shop(Game):
    """Paying loses the game, so a bot would rather look at the goods for ever."""

    player_count = 1
    again = "shop"

    def turn(self, player):
        self.shop(player)

    def shop(self, player):
        self.ask(player, "Choose", ["hat", "boots"])
        if self.ask(player, "Pay?", ["pay", "cancel"]) == "pay":
            self.end("paid", winners=[])
        self.then(getattr(self, self.again), player)


@pytest.mark.parametrize("again", ["shop", "turn"])
@pytest.mark.parametrize("kind", [LearnedBot, ExpertBot])
def test_a_bot_that_has_learned_to_cancel_does_not_go_round_for_ever(kind, again):
    class Cancelling(Game):
        player_count = 1

        def turn(self, player):
            player.score = int(self.ask(player, "Pay?", ["pay", "cancel"]) == "cancel")
            self.end("asked")

    policy = replace(policy_for(configure(Cancelling), 20_000), sharpness=50)
    setup = configure(type("Variant", (Shop,), {"again": again}))
    match = BotDirector(setup, [kind(policy)], 0).match
    assert match.run().ending == "paid" and 4 < match.decisions < 60


def test_it_learns_not_to_cancel_in_a_real_game():
    game, bots = str(CASE_GAMES / "cinderworks"), ["learned:150000"]
    free, plain = (
        tally_of(game, 12, bots=bots, options={"take_backs": on}) for on in (True, False)
    )
    assert set(free.endings) == {"last round"} and free.decisions < 1.3 * plain.decisions


def test_it_does_not_hold_a_window_open_for_ever():
    assert "stalled" not in tally_of("countryside", 4, bots=["learned:30000"]).endings


def test_it_learns_an_endless_game_from_its_score_alone():
    scores = tally_of("dog-walker", 10, bots=["learned:800000"]).scores
    assert scores[0].mean > 330


def test_it_tires_of_a_window_in_which_no_position_repeats():
    class Applause(Game):
        cooperative = True
        claps = 0

        def turn(self):
            while self.window("Clap?", {player: ["clap"] for player in self.players}):
                self.claps += 1
            self.end("curtain", winners=[])

    class Keen(LearnedBot):
        def draw(self, match, question, weighing, random):
            return int(weighing.scores[1] > weighing.scores[0] + 20)

    match = BotDirector(configure(Applause), [Keen(Policy())] * 2, 0).match
    assert match.run().ending == "curtain" and 40 < match.game.claps < 200


def test_what_it_learns_does_not_depend_on_the_games_that_it_met_before():
    def turn(self, player):
        player.score += self.ask(player, "Where?", self._match.zones) is self._match.zones[0]
        self.end("placed")

    for names in (["pond", "sea"], ["attic", "cellar"]):
        rules = type("Piles", (Game,), {"turn": turn, **{name: zone() for name in names}})
        features = policy_for(configure(rules), 6000).weights.option_features
        assert {f"Where?: the {name}" for name in names} <= set(features)


def test_a_crash_during_training_is_still_reported_by_line(cli, tmp_path):
    rules = "class Bad(Game):\n    def turn(self, player):\n        1 / self.ask(player, 'n', [0])"
    for command in (["simulate", "--bots", "learned:500"], ["train", "--time", 1]):
        result = cli(*command, write_game(tmp_path, rules), "--jobs", 1)
        assert result.status == 1 and "line 4" in result.err


def test_training_soon_stops_if_no_question_offers_a_choice():
    setup = configure(solo(lambda game, me: len(game.ask(me, "Go on?", ["yes"]))))
    policy = policy_for(setup, 100_000)
    assert 0 < policy.work < 2_000 and policy.weights is None


def test_with_no_weights_it_plays_as_evenly_as_random():
    setup = configure(Throws)
    matches = [BotDirector(setup, [LearnedBot(Policy()), Bot()], seed).match for seed in range(300)]
    assert 70 < sum(match.run() and match.players[0].sign == "rock" for match in matches) < 130


def test_it_does_not_hurry_through_a_turn_to_reach_the_next_reward():
    class Chores(Game):
        player_count = 1
        endless = True
        max_turns = 30

        def turn(self, player):
            for _ in range(6):
                if self.ask(player, "Go on?", ["sweep", "sleep"]) == "sleep":
                    break
                player.score += 1
            player.score += 8

    assert mean_score(played(Chores, 200_000, games=5)) > 30 * 13


def test_what_is_unlikely_in_each_window_is_still_done_in_one_of_many():
    class Vigil(Game):
        cooperative = True

        def turn(self):
            if self.window("Ring?", {self.players[0]: ["ring"]}):
                self.end("rung")
            if self.turns == 200:
                self.end("dawn")

    setup, bot = configure(Vigil), LearnedBot(Policy(sharpness=SHARP))
    assert BotDirector(setup, [bot] * setup.players, 0).match.run().ending == "rung"


def test_it_plays_well_in_positions_that_good_play_never_reaches():
    class Sprint(Game):
        player_count = 2

        def turn(self, player):
            moves = ["win", "dawdle", "stroll"] if player.seat == 0 else ["dash", "nap", "graze"]
            if self.ask(player, "Go", moves) in ("win", "dash"):
                self.end("home", winners=player)

    setup = configure(Sprint)
    bot = LearnedBot(policy_for(setup, 200_000))
    matches = [BotDirector(setup, [Bot(), bot], seed).match for seed in range(100)]
    assert all(match.run() and match.turns <= 2 for match in matches)


class Spot(NamedTuple):
    seat: int
    row: int


@pytest.mark.parametrize("whose", ["the game's", "a rival's"])
def test_it_learns_what_lies_at_the_place_in_a_list_that_an_option_names(whose):
    class Rows(Game):
        player_count = 2
        cooperative = True

        def turn(self, player):
            rival = self.after(player)
            self.rows, player.rows, rival.rows = ([self.roll(9) for _ in range(20)] for _ in "abc")
            rows = self.rows if whose == "the game's" else rival.rows
            offered = sorted({self.roll(20) - 1 for _ in range(4)})
            if whose == "the game's":
                row = self.ask(player, "Take", offered)
            else:
                row = self.ask(player, "Take", [Spot(rival.seat, at) for at in offered]).row
            is_best = rows[row] == max(rows[at] for at in offered)
            self.end("taken", winners=self.players if is_best else [])

    assert sum(bool(match.outcome.winners) for match in played(Rows, 80_000)) > 160


def test_a_field_called_seat_need_not_be_a_player():
    class Theatre(Game):
        player_count = 1

        def turn(self, player):
            player.score = self.ask(player, "Sit", [Spot(seat, 0) for seat in (0, 40)]).seat
            self.end("seated")

    assert mean_score(played(Theatre, 10_000, 10)) == 40
