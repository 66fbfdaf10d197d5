from functools import partial
from typing import Literal, NamedTuple

from collages import LIMITS, Collage, fault_in, lay_out
from panels import DRAWN, PILES, Panel

from kibitz import Card, Game, Player, Zone, compose, option, ordering, read_cards, stat, zone
from kibitz.kit import tally


class Square(Card):
    kind: Literal["series", "twist", "corner"]


class Twist(Card):
    effect: Literal["steal", "trade", "draw", "share", "dash"]
    count: int = 1


BOARD = read_cards("board.csv", Square)
TWISTS = read_cards("twists.csv", Twist)
STOCK_LINES = [line.name for line in read_cards("lines.csv")]
LONGEST_LINE = 140
SHOWS_KEPT = 10
PRIZES_MS = 5000
NTH = {1: "first", 2: "second", 3: "third", 4: "fourth"}


class Artist(Player):
    panels: Zone[Panel] = zone()
    position: int = 0
    laps_done: int = 0
    first_roll: int = 0  # Only seeds the taste of a bot in this seat.


class Exhibit(NamedTuple):
    """A collage in the gallery. Its `place` is 0 until the vote."""

    lap: int
    collage: Collage
    line: str = ""
    place: int = 0
    points: int = 0


class MangaMonopoly(Game[Artist]):
    """Go round the board for manga panels, make collages of them, and vote for the best."""

    player_count = 3, 4
    max_turns = 2000
    editions = {
        "first": {"ranked_vote": False, "offer_size": 1, "explain": False, "twists": False},
    }

    laps = option(3, "Laps of the board, each of which ends with a show", between=(1, 50))
    offer_size = option(3, "Panels to choose from, off the top of a pile", between=(1, 50))
    twists = option(True, "Plot Twist squares give a card")
    explain = option(True, "Everyone says a line about their collage")
    ranked_vote = option(True, "Rank the collages, instead of giving one a point")
    first_prize = option(3, "Points for first place; each lower place gets 1 less", between=(1, 50))
    last_lap_factor = option(2, "What multiplies the last ranked vote's points", between=(1, 50))

    tied_votes = stat("Share of votes with a tie for first place")
    empty_turns = stat("Share of turns in which nothing happens but the move")
    panels_held = stat("Panels that a player has at the end")

    twist_pile: Zone[Twist] = zone(seen_by="nobody")
    discard_pile: Zone[Twist] = zone()
    offer: Zone[Panel] = zone()
    lap: int = 1
    phase: Literal["travel", "make", "explain", "vote", "prizes"] = "travel"
    gallery: list[list[Exhibit]] = []  # The latest shows, each by seat.
    idle_turns: int = 0
    ties: int = 0

    def setup(self) -> None:
        named = {square.name for square in BOARD if square.kind == "series"}
        unknown = sorted((named | {panel.series for panel in DRAWN}) - set(PILES))
        self.require(
            not unknown, f"series.csv has no {', '.join(unknown)}. Spell it as it is there."
        )
        self.piles = {name: self.new_zone(name, seen_by="nobody") for name in PILES}
        for name, pile in self.piles.items():
            pile.add(PILES[name], back="panels")
            pile.shuffle()
        if self.twists:
            self.twist_pile.add(TWISTS)
            self.twist_pile.shuffle()

    def turn(self, artist: Artist) -> None:
        self.move(artist)

    # Going round

    def move(self, artist: Artist) -> None:
        roll = self.roll(6) + self.roll(6)
        artist.first_roll = artist.first_roll or roll
        laps, artist.position = divmod(artist.position + roll, len(BOARD))
        artist.laps_done += laps
        square = BOARD[artist.position].name
        self.say("{artist} moves {roll} to {square}", artist=artist, roll=roll, square=square)
        self.then(self.land, artist)

    def land(self, artist: Artist) -> None:
        square = BOARD[artist.position]
        if square.kind == "twist" and self.twists:
            return self.draw_twist(artist)
        if square.kind == "series" and self.piles[square.name]:
            self.take_from(square.name, artist)
        else:
            self.idle_turns += 1
            if square.kind == "series":
                self.say("{series} is sold out", series=square.name)
        self.then(self.end_turn)

    def take_from(self, series: str, artist: Artist) -> None:
        offered = self.piles[series].deal(self.offer_size, to=self.offer)
        panel = self.ask(artist, "Take a panel", offered) if len(offered) > 1 else offered[0]
        self.offer.move(panel, to=artist.panels)
        self.offer.move(list(self.offer), to=self.piles[series], bottom=True)
        self.say("{artist} takes {panel}", artist=artist, panel=panel)

    def end_turn(self) -> None:
        self.empty_turns = self.idle_turns / self.turns
        if all(player.laps_done >= self.lap for player in self.players):
            self.phase = "make"
            self.say("Everyone has finished lap {lap}. Time to make collages", lap=self.lap)
            self.then(self.make_collages)

    # Plot Twists

    def draw_twist(self, artist: Artist) -> None:
        if not self.twist_pile:
            self.discard_pile.move_all(to=self.twist_pile)
            self.twist_pile.shuffle()
        twist = self.twist_pile.draw(to=self.discard_pile)
        self.say("{artist} draws {twist}", artist=artist, twist=twist)
        if twist.effect == "dash":
            self.then(self.move, artist)
        else:
            self.then(self.follow_twist, artist, twist)

    def follow_twist(self, artist: Artist, twist: Twist) -> None:
        for _ in range(twist.count):
            if twist.effect == "steal":
                self.steal(artist)
            elif twist.effect == "trade":
                self.trade(artist)
            elif twist.effect == "draw":
                self.take_from_any(artist)
            elif twist.effect == "share":
                for player in (artist, *self.others(artist)):
                    self.take_from_any(player)
        self.then(self.end_turn)

    def take_from_any(self, artist: Artist) -> None:
        if stocked := [name for name, pile in self.piles.items() if pile]:
            self.take_from(self.ask(artist, "Choose a series", stocked), artist)

    def steal(self, artist: Artist, prompt: str = "Steal a panel") -> Artist | None:
        """Returns whoever is robbed."""
        owners = {panel: rival for rival in self.others(artist) for panel in rival.panels}
        if not owners:
            self.say("No rival has a panel to take")
            return None
        panel = self.ask(artist, prompt, list(owners))
        rival = owners[panel]
        rival.panels.move(panel, to=artist.panels)
        self.say("{artist} takes {panel} from {rival}", artist=artist, panel=panel, rival=rival)
        return rival

    def trade(self, artist: Artist) -> None:
        if not (own := list(artist.panels)):
            self.say("{artist} has no panel to trade", artist=artist)
        elif rival := self.steal(artist, "Take a panel in trade"):
            panel = self.ask(artist, "Give {rival} a panel in return", own, rival=rival)
            artist.panels.move(panel, to=rival.panels)
            self.say("{artist} gives {panel} to {rival}", artist=artist, panel=panel, rival=rival)

    # The show

    def make_collages(self) -> None:
        pages = {
            artist: compose(
                Collage,
                stand_in=partial(lay_out, artist.panels),
                check=partial(fault_in, owned=artist.panels),
                data=LIMITS,
            )
            for artist in self.players
        }
        made = self.ask_all("Make a collage", pages)
        show = [Exhibit(self.lap, made[artist]) for artist in self.players]
        self.gallery = [*self.gallery, show][-SHOWS_KEPT:]
        self.then(self.explain_collages if self.explain else self.vote)

    def explain_collages(self) -> None:
        self.phase, show = "explain", self.gallery[-1]
        line = compose(str, limit=LONGEST_LINE, stand_in=STOCK_LINES)
        lines = self.ask_all("Say a line about your collage", dict.fromkeys(self.players, line))
        for artist, said in lines.items():
            show[artist.seat] = show[artist.seat]._replace(line=said)
            self.say("{artist} says: {line}", artist=artist, line=said)
        self.phase = "vote"
        self.then(self.vote)

    def vote(self) -> None:
        self.phase, show = "vote", self.gallery[-1]
        support = self.rankings() if self.ranked_vote else self.favourites()
        places = places_by(support)
        for artist in sorted(self.players, key=lambda artist: places[artist]):
            place = places[artist]
            points = self.prize(place) if self.ranked_vote else support[artist]
            artist.score += points
            show[artist.seat] = show[artist.seat]._replace(place=place, points=points)
            self.say("{artist} is {nth} and scores {n}", artist=artist, nth=NTH[place], n=points)
        if list(places.values()).count(1) > 1:
            self.ties += 1
        self.tied_votes = self.ties / self.lap
        self.phase = "prizes"
        self.then(self.close_show)

    def rankings(self) -> dict[Artist, int]:
        """For each collage, how many others it is ranked above, over all the ballots."""
        ballots = {artist: ordering(self.others(artist)) for artist in self.players}
        support = dict.fromkeys(self.players, 0)
        for ballot in self.ask_all("Rank the collages, best first", ballots).values():
            for beaten, artist in enumerate(reversed(ballot)):
                support[artist] += beaten
        return support

    def favourites(self) -> dict[Artist, int]:
        ballots = {artist: self.others(artist) for artist in self.players}
        votes = tally(self.ask_all("Vote for your favourite collage", ballots))
        return {artist: votes[artist] for artist in self.players}

    def prize(self, place: int) -> int:
        points = max(self.first_prize + 1 - place, 0)
        return points * self.last_lap_factor if self.lap == self.laps else points

    def close_show(self) -> None:
        if self.lap == self.laps:
            self.panels_held = sum(len(a.panels) for a in self.players) / len(self.players)
            self.end("last show")
        self.pause(PRIZES_MS)
        self.lap, self.phase = self.lap + 1, "travel"


def places_by(support: dict[Artist, int]) -> dict[Artist, int]:
    """Collages with equal support share the higher place."""
    best_first = sorted(support.values(), reverse=True)
    return {artist: best_first.index(marks) + 1 for artist, marks in support.items()}
