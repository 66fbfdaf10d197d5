"""Watching a game turn by turn: who leads, which turns are empty, what is used."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

from kibitz.bots.base.director import BotDirector
from kibitz.engine.components.cards import back_of
from kibitz.engine.rules.match import Match
from kibitz.engine.state.observers import Observer
from kibitz.lab.stats.tallies import Example, Tally, Win
from kibitz.lab.stats.topics import Kind

EMPTY_SHARE, LEAD_CHANGES = (Kind.EMPTY_TURNS, "share"), (Kind.LEAD, "changes")
EARLY_LEAD, EARLY_WIN = (Kind.LEAD, "early"), (Kind.LEAD, "early and won")
COMEBACK, DECIDED = (Kind.LEAD, "comeback"), (Kind.LEAD, "decided")
EARLY_ROUNDS = 2
FEWEST_ROUNDS = 4


class Survey(Observer):
    def __init__(self, director: BotDirector) -> None:
        self.director, self.match = director, director.match
        director.counts_choices = True
        # Leads are judged after whole rounds, or whoever had just moved would seem ahead.
        self.round = len(self.match.players) if self.match.game._turn_takes_player else 1
        self.leaders: list[int | None] = []
        self.held: set[tuple[int, str]] = set()
        self.lowest: dict[int, int] = {}
        self.empty_turns = self._turn = self._choices = 0
        self._scores: list[int] = []

    def before_step(self) -> None:
        match = self.match
        if match.is_between_turns or match.outcome:
            self._between_turns(match)

    def _between_turns(self, match: Match) -> None:
        scores, choices = match.scores, self.director.choices
        if match.turns > self._turn:
            self._turn = match.turns
            self.empty_turns += choices == self._choices and scores == self._scores
            if match.turns % self.round == 0:
                best = max(scores)
                self.leaders.append(scores.index(best) if scores.count(best) == 1 else None)
        self._scores, self._choices = scores, choices
        if match.turns <= EARLY_ROUNDS * self.round:
            self._note_holdings(match)
        if not self.lowest:
            self.lowest = {
                z._index: len(z) for z in match.zones if not z.owner and z.seen_by == "nobody"
            }
        for index, lowest in self.lowest.items():
            if len(match.zones[index]) < lowest:
                self.lowest[index] = len(match.zones[index])

    def _note_holdings(self, match: Match) -> None:
        decks = {zone.name for zone in match.zones if not zone.owner and zone.seen_by == "nobody"}
        for zone in match.zones:
            if zone.owner is not None:
                self.held.update((zone.owner.seat, c.name) for c in zone if back_of(c) in decks)

    def report(self, tally: Tally, index: int, win: Win) -> None:
        match = self.match
        self.before_step()
        if match.turns:
            tally.measures[EMPTY_SHARE].add(round(self.empty_turns / match.turns, 4))
            if self.empty_turns:
                tally.note(EMPTY_SHARE, index)
        self._report_peaks(tally)
        if not match.finished:
            return
        fair = sum(map(win.share, range(len(match.players)))) / len(match.players)
        for seat, name in sorted(self.held):
            lead = win.share(seat) - (fair if match.setup.competitive else Fraction(1, 2))
            tally.measures[Kind.HELD, name].add(lead)
            if seat in win.seats:
                tally.examples.setdefault((Kind.HELD, name), Example(index))
        if match.setup.competitive and len(self.leaders) >= FEWEST_ROUNDS and any(match.scores):
            self._report_leads(tally, index, win)

    def _report_leads(self, tally: Tally, index: int, win: Win) -> None:
        leaders = [seat for seat in self.leaders if seat is not None]
        tally.measures[LEAD_CHANGES].add(sum(a != b for a, b in pairwise(leaders)))
        if (early := self.leaders[(len(self.leaders) - 1) // 3]) is not None:
            tally.note(EARLY_LEAD, index)
            if early in win.seats and win.teams == 1:
                tally.note(EARLY_WIN, index)
        if (halfway := self.leaders[(len(self.leaders) - 1) // 2]) is not None:
            tally.note(DECIDED, index)
            if halfway not in win.seats:
                tally.note(COMEBACK, index)

    def _report_peaks(self, tally: Tally) -> None:
        zones = self.match.zones
        decks = Counter(back_of(card) for zone in zones for card in zone)
        stocks = [(zones[i].name, decks[zones[i].name], low) for i, low in self.lowest.items()]
        stocks += [(supply.name, supply.size, supply._lowest) for supply in self.match.supplies]
        for name, size, lowest in stocks:
            if size:
                tally.details[Kind.PEAK, name][max(size - lowest, 0)] += 1
                tally.details[Kind.STOCK, name][size] += 1


def report_roles(tally: Tally, index: int, match: Match, win: Win) -> None:
    """Each role's share of the win, less that of the other seats in the same game."""
    roles = [match.game.role(player) for player in match.players]
    for role in sorted({role for role in roles if role is not None}):
        own = [win.share(seat) for seat, name in enumerate(roles) if name == role]
        rest = [win.share(seat) for seat, name in enumerate(roles) if name != role]
        if rest:
            tally.measures[Kind.ROLE, role].add(sum(own) / len(own) - sum(rest) / len(rest))
            tally.measures[Kind.ROLE_SHARE, role].add(Fraction(sum(own), len(own)))
            tally.events[Kind.ROLE, role] += 1
            if any(own):
                tally.examples.setdefault((Kind.ROLE, role), Example(index))
