"""`kibitz balance` on games with one known flaw, with each price checked by a persona.

Usage: python benchmarks/balance_cases.py [--time 120] [--pages DIR] [CASE ...]

A persona that goes for the card plays against seats of one that does not. `cards` is the case that
plays the same number of games with 20 and with 200 different cards. Nothing is cached.
"""

import argparse
import os
import shutil
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from kibitz.folder.loading import load_game
from kibitz.lab.balance.balances import Balance, run_balance
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import plan_trial
from kibitz.lab.workers.pool import start_workers
from kibitz.notebook import load
from kibitz.report.pages.balance_page import write_balance
from kibitz.report.results.balances import BalanceReport

GAMES, DUELS = Path(__file__).parent.parent / "tests/cases/games", 300
SEEKERS = """

@persona
def seeker(game, me, choice):
    \"\"\"Builds the card as soon as it can.\"\"\"
    return _with(game, me, choice, 99)


@persona
def shunner(game, me, choice):
    \"\"\"Never builds it.\"\"\"
    move = _with(game, me, choice, -99)
    return "end turn" if getattr(move, "verb", "") == "build" and move.card.name == CARD else move


def _with(game, me, choice, liking):
    left = game.rounds - game.round

    def worth(card):
        own = liking * (card.name == CARD) + left * (card.type in ("mine", "forge"))
        return points(me, card) + own - card.cost * 0.3

    return play(game, me, choice, worth)
"""
MARKET = """from kibitz import Game, read_cards, zone

CARDS = read_cards("cards.csv")


class Market(Game):
    deck = zone(seen_by="nobody")
    row = zone()

    def setup(self):
        self.deck.add(CARDS)
        self.deck.shuffle()

    def turn(self, player):
        self.deck.deal(5 - len(self.row), to=self.row)
        self.row.move(card := self.ask(player, "Take", self.row), to=self.deck)
        self.deck.shuffle()
        player.score += card.points + self.roll(6)
        if self.turns == 20:
            self.end("sold")
"""
MARKET_PLAN = (
    "random/explore=20,training=60000,second-training=60000,second-training-seed=1,"
    "learned/explore=20,learned/confirm=100,census=150,screening-1=1000,screening-2=1000,"
    "screening-3=1000,confirming=500"
)


class Case(NamedTuple):
    game: str
    settings: dict[str, object]
    card: str
    bots: tuple[str, str] = ("seeker", "shunner")


CASES = {
    "saltmarket": Case("saltmarket", {"placebo": True}, "Chart Room", ("charts", "navigator")),
    "chart-room": Case("saltmarket", {"flaw": "chart-room"}, "Chart Room", ("charts", "navigator")),
    "hearthside": Case("hearthside", {}, "Gilded Gate", ("gate", "steward")),
    "gilded-gate": Case("hearthside", {"flaw": "gilded-gate"}, "Gilded Gate", ("gate", "steward")),
    "opera-house": Case("cinderworks", {"Opera House.cost": 1}, "Opera House"),
    "automaton": Case("cinderworks", {"Automaton.cost": 2}, "Automaton"),
}


def balanced(folder: Path, plan: Plan, settings: dict[str, object]) -> Balance:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["KIBITZ_CACHE"] = cache
        with start_workers(None) as workers:
            return run_balance(workers, plan_trial(load_game(str(folder)), options=settings), plan)


def seekers_share(folder: Path, case: Case, card: str, settings: dict[str, object]) -> str:
    if case.game == "cinderworks":
        personas = (GAMES / case.game / "personas.py").read_text("utf-8")
        (folder / "personas.py").write_text(f"{personas}\nCARD = {card!r}\n{SEEKERS}", "utf-8")
    elif card != case.card:
        return "no persona goes for it"
    players, (seeker, rival) = plan_trial(load_game(str(folder))).players, case.bots
    bots = [seeker, *[rival] * (players - 1)]
    rows = load(folder, **settings).simulate(DUELS, bots=bots, rotate=True)
    won = [1 / len(row["winners"]) for row in rows if row["bots"].index(seeker) in row["winners"]]
    return f"{seeker} wins {sum(won) / len(rows):.0%} of {len(rows)} games of {players} players"


def run_case(name: str, place: Path, seconds: float, pages: Path | None) -> list[bool]:
    """Whether each placebo's interval left out 0."""
    case = CASES[name]
    folder, began = shutil.copytree(GAMES / case.game, place / name), time.time()
    report = BalanceReport(balanced(folder, Plan(seconds), case.settings), str(folder))
    print(f"{name}, {time.time() - began:.0f} s. {report.headline} {report.balance.trust.why}")
    if pages:
        write_balance(report, pages / f"{name}.html")
    for row in report.rows:
        if row.name == case.card or row.verdict == "too-strong":
            share = seekers_share(folder, case, row.name, case.settings)
            print(f"  {row.name}: {row.verdict}, {row.worth.value:+.2f}; {share}.")
        if row.verdict == "too-strong":
            print(f"    {report.advice_for(row)}")
        if row.verdict == "too-strong" and (price := report.suggestion_for(row)):
            changed = case.settings | price["settings"]
            print(f"    Then {seekers_share(folder, case, row.name, changed)}.", flush=True)
    passes = filter(None, [report.balance.found.screening, report.balance.found.confirming])
    return [not p.interval[0] <= 0 <= p.interval[1] for each in passes for p in each.placebos]


def market_seconds(place: Path, cards: int) -> float:
    (folder := place / f"market-{cards}").mkdir()
    (folder / "rules.py").write_text(MARKET, "utf-8")
    rows = [f"Ware {n},{n % 5},{200 // cards}" for n in range(cards)]
    (folder / "cards.csv").write_text("\n".join(["name,points,copies", *rows]), "utf-8")
    began = time.time()
    assert len(balanced(folder, Plan(60, MARKET_PLAN), {}).found.judged) == cards
    return time.time() - began


if __name__ == "__main__":
    flags = argparse.ArgumentParser()
    flags.add_argument("cases", nargs="*", default=[*CASES, "cards"])
    flags.add_argument("--time", type=float, default=120)
    flags.add_argument("--pages", type=Path)
    given, flagged = flags.parse_args(), list[bool]()
    with tempfile.TemporaryDirectory() as scratch:
        for name in given.cases:
            if name == "cards":
                few, many = (market_seconds(Path(scratch), cards) for cards in (20, 200))
                print(f"200 cards take {many:.1f} s, {many / few:.1f} times as long as 20.")
            else:
                flagged += run_case(name, Path(scratch), given.time, given.pages)
    print(f"{sum(flagged)} of {len(flagged)} placebos had an interval that left out 0.")
