"""`kibitz balance` names what is flawed, leaves the rest alone, and says so in every format."""

import csv
import io
import shlex
from pathlib import Path

import pytest
from bazaar import CARDS, PASS, PLAN, TRAINED, write_bazaar

from kibitz.notebook import load

from helpers import findings_of, playtest, write_game

TAUGHT = PLAN.replace("=40000", "=100000")
PRICED = f"{TAUGHT},prices=1,price-training=6000,price-games=400"
SLY = "=1+<b>Crown</b>"


def verdicts(table):
    return {subject["name"]: subject["verdict"] for subject in table.subjects}


@pytest.fixture(scope="module")
def bazaar(tmp_path_factory):
    return write_bazaar(tmp_path_factory.mktemp("bazaar"))


@pytest.fixture(scope="module")
def flawed(tmp_path_factory):
    """One card is far too cheap, and has a name that must stay text. Another is worth nothing."""
    cards = CARDS.replace("Crown,4,4", f"{SLY},1,8").replace("Vase,4,4", "Vase,4,-4")
    return load(write_bazaar(tmp_path_factory.mktemp("flawed"), cards)).balance(plan=PRICED)


def test_a_sound_game_has_nothing_too_strong_or_too_weak(bazaar):
    table = load(bazaar).balance(plan=PLAN)
    assert set(verdicts(table)) == {*["Pot", "Rug", "Lamp", "Vase", "Crown", "Lock", "Key", "pass"]}
    assert set(verdicts(table).values()) <= {"fine", "unsure"}
    assert [*verdicts(table).values()].count("fine") >= 6
    assert all(pair["verdict"] == "fine" for pair in table.pairs)


def test_a_cheap_card_and_a_worthless_one_are_named(flawed):
    named = {name: verdict for name, verdict in verdicts(flawed).items() if "too" in verdict}
    assert named == {SLY: "too-strong", "Vase": "too-weak"}
    crown = flawed.subjects[0]
    assert (crown["name"], crown["kind"], crown["cost"]) == (SLY, "card", 1)
    assert crown["effects"]["forbidden"]["interval"][1] < -0.15


def test_a_cheap_card_is_mostly_taken_if_a_rival_could_get_it_first(tmp_path):
    table = load(write_bazaar(tmp_path, CARDS.replace("Crown,4,4,2", "Crown,1,9,1"))).balance(
        plan=PLAN
    )
    crown = table.subjects[0]
    assert (crown["name"], crown["verdict"]) == ("Crown", "too-strong") and crown["taken"] > 0.55


def test_a_price_is_a_setting_under_which_the_card_no_longer_stands_out(flawed):
    suggestion, before = flawed.subjects[0]["suggestion"], flawed.subjects[0]["effects"]["edge"]
    ((setting, value),) = suggestion["settings"].items()
    assert setting == f"{SLY}.cost" and value > 4
    assert suggestion["estimate"] < before["interval"][0]


def test_names_stay_text_in_the_page_and_the_table(flawed, tmp_path):
    flawed.save(tmp_path / "b.html"), flawed.save(tmp_path / "b.csv")
    page = (tmp_path / "b.html").read_text("utf-8")
    assert "<b>Crown" not in page and "&lt;b&gt;Crown" in page
    assert page.count('<img class="face"') == 7 and "Strength against cost" in page
    rows = [*csv.DictReader(io.StringIO((tmp_path / "b.csv").read_text("utf-8-sig")))]
    assert [row["name"] for row in rows[:2]] == [f"'{SLY}", "Vase"]
    assert float(rows[0]["edge_low"]) < float(rows[0]["edge"]) < float(rows[0]["edge_high"])
    assert len(flawed.rows) == len(rows) and "Too strong" in repr(flawed)


def test_a_pair_is_found_that_is_worth_more_than_its_parts(bazaar):
    (pair,) = [p for p in load(bazaar, set_bonus=12).balance(plan=PLAN).pairs if "too" in p["text"]]
    assert (set(pair["subjects"]), pair["verdict"]) == ({"Lock", "Key"}, "too-strong")
    assert pair["effects"]["synergy"]["interval"][0] > 0


def test_a_pair_that_is_asked_for_is_answered_either_way(bazaar):
    pairs = load(bazaar).balance(plan=PLAN, tries=["pot + rug"]).pairs
    assert (pairs[0]["name"], pairs[0]["more_than_its_parts"]) == ("Pot + Rug", False)


def test_a_playtest_warns_of_the_card_unasked(bazaar):
    result = playtest(bazaar, PLAN, options={"Crown.cost": 1, "Crown.points": 9})
    found = findings_of(result)["card-imbalance"]
    assert found.severity == "warning" and found.title.startswith("Crown is too strong")


def test_the_printed_command_repeats_a_timed_run_for_any_jobs(bazaar, cli, steady_time):
    first = cli("balance", bazaar, "--time", 6, "--jobs", 1, "--out", "b.csv").out
    table, again = Path("b.csv").read_bytes(), first.rpartition("Repeat: kibitz")[2]
    assert cli(*shlex.split(again), "--jobs", 2, "--out", "b.csv").out == first
    assert Path("b.csv").read_bytes() == table and "Trust: " in first


def test_a_handful_of_games_gives_no_verdict(bazaar, cli):
    few = cli(
        "balance", bazaar, "--plan", f"{TRAINED},census=5,screening-1=5", "--jobs", 1, "--json"
    )
    assert few.json["trust"]["level"] == "too-few-games"
    assert few.json["verdict"].startswith("Too few games")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--try", "Crwon + Key", "--plan", PLAN], "Did you mean 'Crown'"),
        (["--out", "b.txt"], ".html or .csv"),
        (["--bots", "random"], "Leave out --bots"),
        (["--set", "Crown.cots=1"], "cost"),
    ],
)
def test_bad_input_is_refused(bazaar, cli, flags, said):
    result = cli("balance", bazaar, "--jobs", 1, *flags)
    assert result.status == 2 and said in result.err


def test_the_table_never_replaces_the_games_own_cards(bazaar, cli):
    sheet = Path(bazaar, "cards.csv")
    assert cli("balance", bazaar, "--out", sheet).status == 2 and sheet.read_text() == CARDS


MILL = """
    class Miller(Player):
        coins, rope, acts = 2, 0, 0

    class Mill(Game[Miller]):
        player_count = 2
        resale = option(2, between=(1, 9))

        def turn(self, player):
            for _ in range(6):
                able = ["buy rope"] * (player.coins >= 2) + ["sell rope"] * (player.rope > 0)
                act = self.ask(player, "Trade", [*able, "done"])
                if act == "done":
                    break
                player.rope += 1 if act == "buy rope" else -1
                player.coins += -2 if act == "buy rope" else self.resale
            if self.turns == 4:
                for each in self.players:
                    each.score = each.coins + each.rope + self.roll(8)
                self.end("closed")
"""


@pytest.mark.parametrize(("resale", "loops"), [(2, []), (3, [("loop", "too-strong")])])
def test_a_loop_is_found_only_if_it_makes_something_from_nothing(tmp_path, resale, loops):
    table = load(write_game(tmp_path, MILL), resale=resale).balance(plan=PLAN)
    assert [(p["kind"], p["verdict"]) for p in table.pairs if p["kind"] == "loop"] == loops


GUILDS = """
    class Guilds(Game):
        player_count = 2

        def setup(self):
            self.talents = [self.pick(["farm", "fish"]) for _ in self.players]

        def turn(self, player):
            talent = self.talents[player.seat]
            job = self.ask(player, "Work, {talent}er", ["farm", "fish", "nap"], talent=talent)
            player.score += 3 * (job == talent) + 2 * (job == "farm") + self.roll(4)
            if self.turns == 8:
                self.end("dusk")
"""


def test_distinct_ways_to_win_get_a_share_and_meet(tmp_path):
    plan = f"{TRAINED},{PASS},paths=300"
    paths = load(write_game(tmp_path, GUILDS)).balance(plan=plan).paths
    farm, fish = sorted(paths, key=lambda path: path["name"])
    assert (farm["name"], fish["name"]) == ("farm", "fish")
    assert farm["share"]["estimate"] + fish["share"]["estimate"] == pytest.approx(1)
    assert farm["against"]["fish"]["interval"][0] > 0.5 > fish["against"]["farm"]["interval"][1]


DEAL = """
    CARDS = read_cards("cards.csv")

    class Holder(Player):
        hand = zone(seen_by="owner")

    class Deal(Game[Holder]):
        player_count = 2
        deck = zone(seen_by="nobody")

        def setup(self):
            self.deck.add(CARDS)
            self.deck.shuffle()

        def turn(self, player):
            self.deck.deal(1, to=player.hand)
            player.score += player.hand[-1].points + self.ask(player, "Try", [0, 1]) + self.roll(6)
            if self.turns == 4:
                self.end("shown")
"""


@pytest.mark.parametrize(("points", "effect"), [(12, 0.55), (-2, -0.3)])
def test_a_card_that_is_never_chosen_is_judged_by_who_is_dealt_it(tmp_path, points, effect):
    cards = f"name,points,copies\nPebble,1,9\nShell,1,9\nPearl,{points},1"
    table = load(write_game(tmp_path, DEAL, cards_csv=cards)).balance(plan=PLAN)
    assert [name for name, verdict in verdicts(table).items() if "too" in verdict] == ["Pearl"]
    assert table.subjects[0]["effects"]["dealt"]["estimate"] == pytest.approx(effect, abs=0.1)


def test_compare_reports_on_the_card_that_changed(bazaar, cli):
    line = ["--vary", "Crown.points=4,12", "--bots", "learned:30000", "--games", 600, "--jobs", 1]
    result = cli("compare", bazaar, *line, "--json").json
    before, after = (variant["cards"][0] for variant in result["variants"])
    assert before["name"] == "Crown" and "Crown" in result["verdict"]
    assert after["effects"]["edge"]["interval"][0] > before["effects"]["edge"]["interval"][1]


def test_compare_shows_no_change_for_an_edit_of_flavour_text(bazaar, cli, tmp_path):
    edited = write_bazaar(tmp_path, CARDS.replace("Holds power", "Uneasy lies the head"))
    line = ["--bots", "learned:12000", "--games", 200, "--jobs", 1, "--json"]
    differences = cli("compare", bazaar, edited, *line).json["variants"][1]["differences"]
    assert differences and not any(each["clear"] for each in differences.values())


HARVEST = """
    SEEDS = read_cards("cards.csv")

    class Farmer(Player):
        field = zone()

    class Harvest(Game[Farmer]):
        player_count = 2
        shop = zone()

        def setup(self):
            self.shop.add(SEEDS)

        def turn(self, player):
            budget = self.pick([3, 3, 6])
            able = {card.name: card for card in self.shop if card.cost <= budget}
            card = self.ask(player, "Sow", [*able.values()])
            owned = sum(other.name == card.name for other in player.field)
            self.shop.move(card, to=player.field)
            player.score += (card.points if owned < 3 else -card.points) + self.roll(6)
            if self.turns == 14:
                self.end("reaped")
"""


def test_a_cheap_card_that_beats_dear_ones_is_too_strong_though_too_much_of_it_loses(tmp_path):
    cards = "name,cost,points,copies\nWeed,0,-1,14\nOat,3,1,14\nRye,3,1,14\nHop,6,3,14\nRice,2,7,14"
    table = load(write_game(tmp_path, HARVEST, cards_csv=cards)).balance(plan=PLAN)
    rice = table.subjects[0]
    assert (rice["name"], rice["verdict"]) == ("Rice", "too-strong")
    assert rice["effects"]["forced"]["interval"][1] < -0.2 and verdicts(table)["Weed"] == "fine"


CELLAR = """
    WARES = read_cards("cards.csv")

    class Brewer(Player):
        cellar = zone()

    class Cellar(Game[Brewer]):
        player_count = 2
        brew = option(0, between=(0, 99))
        shop = zone()

        def setup(self):
            self.shop.add(WARES)

        def turn(self, player):
            card = self.ask(player, "Buy", [*{card.name: card for card in self.shop}.values()])
            self.shop.move(card, to=player.cellar)
            names = [each.name for each in player.cellar]
            player.score += card.points + self.roll(6)
            if self.turns > 10 and min(names.count("Malt"), names.count("Yeast")) >= 2:
                player.score += self.brew
            if self.turns == 12:
                self.end("tasted")
"""


@pytest.mark.parametrize(("brew", "broken"), [(0, []), (45, ["Malt + Yeast"])])
def test_a_pair_is_found_that_the_bots_never_took(tmp_path, brew, broken):
    rows = [f"{name},3,12" for name in "ABCDEFGH"] + ["Malt,-3,12", "Yeast,-3,12"]
    cellar = write_game(tmp_path, CELLAR, cards_csv="\n".join(["name,points,copies", *rows]))
    table = load(cellar, brew=brew).balance(plan=f"{PLAN},pairs-1=200,pairs-2=100,pairs-3=60")
    assert [pair["name"] for pair in table.pairs if pair["verdict"] == "too-strong"] == broken
    assert all(each["taken"] < 0.1 for each in table.subjects if each["name"] == "Malt")


ERRANDS = """
    class Errands(Game):
        player_count = 2
        wage = option(2, between=(1, 9))

        def turn(self, player):
            errands = ["fetch", "carry", "sweep", "mend"]
            urgent = self.pick([*errands, *["rest"] * 8])
            errand = self.ask(player, "Someone must {urgent}", errands, urgent=urgent)
            player.score += (self.wage if errand == "fetch" else 2) + self.roll(12)
            player.score += 12 * (errand == urgent)
            if self.turns == 12:
                self.end("done")
"""


@pytest.mark.parametrize(("wage", "named"), [(2, []), (7, ["fetch"])])
def test_an_action_that_crowds_out_the_rest_is_too_strong_though_not_always_best(
    tmp_path, wage, named
):
    table = load(write_game(tmp_path, ERRANDS), wage=wage).balance(plan=PLAN)
    assert [name for name, verdict in verdicts(table).items() if verdict == "too-strong"] == named


FARM = """
    class Miller(Player):
        grain = 0

    class Farm(Game[Miller]):
        player_count = 2
        odd_job = option(2, between=(0, 9))

        def turn(self, player):
            jobs = ["reap", "sweep", "mend", "fish", *["grind"] * (player.grain >= 2)]
            job = self.ask(player, "Work", jobs)
            player.grain += {"reap": 1, "grind": -2}.get(job, 0)
            player.score += {"reap": 0, "grind": 9 + self.roll(6)}.get(job, self.odd_job)
            if self.turns == 12:
                self.end("done")
"""


@pytest.mark.parametrize(
    ("odd_job", "needed", "why"), [(2, "reap", "to afford"), (0, "grind", "other way to score")]
)
def test_an_action_that_the_game_cannot_do_without_is_needed_and_not_too_strong(
    tmp_path, odd_job, needed, why
):
    table = load(write_game(tmp_path, FARM), odd_job=odd_job).balance(plan=TAUGHT)
    (row,) = (each for each in table.subjects if each["name"] == needed)
    assert row["verdict"] == "needed" and why in row["why"]


DUET = """
    MOVES = read_cards("cards.csv")

    class Dancer(Player):
        learned = zone()

    class Duet(Game[Dancer]):
        player_count = 2
        school = zone()

        def setup(self):
            self.school.add(MOVES)

        def turn(self, player):
            known = {card.name for card in player.learned} & {"Leap"}
            moves = {card.name: card for card in self.school if card.name not in known}
            card = self.ask(player, "Learn", [*moves.values()])
            self.school.move(card, to=player.learned)
            has_leapt = any(each.name == "Leap" for each in player.learned)
            player.score += self.roll(8) + 6 * (has_leapt and card.name == "Lift")
            if self.turns == 10:
                self.end("danced")
"""


def test_the_dearest_card_is_named_with_a_cheap_one_if_it_is_ordinary_without_it(tmp_path):
    rows = ["name,cost,copies", "Lift,4,10", "Leap,1,10", *(f"{name},3,10" for name in "ABC")]
    table = load(write_game(tmp_path, DUET, cards_csv="\n".join(rows))).balance(plan=TAUGHT)
    broken = [pair["name"] for pair in table.pairs if pair["verdict"] == "too-strong"]
    assert broken == ["Leap + Lift"]


ATTIC = """
    THINGS = read_cards("cards.csv")

    class Tenant(Player):
        attic = zone()

    class Attic(Game[Tenant]):
        player_count = 2
        tip = zone()

        def turn(self, player):
            player.attic.add(THINGS)
            player.attic.move(self.ask(player, "Scrap a card", player.attic), to=self.tip)
            player.score = sum(card.points for card in player.attic) + self.roll(6)
            if self.turns == 2:
                self.end("tidy")
"""


def test_a_card_that_players_are_glad_to_be_rid_of_is_not_called_strong(tmp_path):
    cards = "name,points\nRubbish,-9\nChair,1\nTable,1"
    table = load(write_game(tmp_path, ATTIC, cards_csv=cards)).balance(plan=PLAN)
    assert "too-strong" not in verdicts(table).values() and table.trust["level"] == "good"
