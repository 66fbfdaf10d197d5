from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, Zone, compose, option, read_cards, stat, zone
from kibitz.kit import majority


class ThrowCard(Card):
    style: Literal["lob", "bounce", "roll"]
    flourish: Literal["hopping", "blind", "spinning"]


class Who(Card):
    """The first half of a rule: whoever throws, or catches, a throw with this trait."""

    who: Literal["thrower", "catcher"]
    trait: Literal["lob", "bounce", "roll", "hopping", "blind", "spinning"]

    def covers(self, throw: ThrowCard) -> bool:
        return self.trait in (throw.style, throw.flourish)


class What(Card):
    """The second half. `steal` is from the other end of the throw, `toll` to the rule's maker."""

    points: int = 0
    steal: int = 0
    toll: int = 0
    fresh: bool = False


class Idea(Card):
    """A house rule for bots to write, with things for them to call out."""

    calls: str


THROWS = read_cards("throws.csv", ThrowCard)
WHOS = read_cards("whos.csv", Who)
WHATS = read_cards("whats.csv", What)
CALLS = {idea.name: idea.calls.split(" / ") for idea in read_cards("house-rules.csv", Idea)}
ANY_CALL = [call for calls in CALLS.values() for call in calls]

MOST_RULES = min(len(WHOS), len(WHATS)) - 1  # One pair of cards must be left to make a rule from.
I_WIN, HOUSE_RULE = "I win", "write a house rule"
KEPT, BROKEN = "kept it", "broke it"


class Kid(Player):
    throws: Zone[ThrowCard] = zone()
    had_the_ball: bool = False


class Parts(NamedTuple):
    who: Who
    what: What

    def __str__(self) -> str:
        return f"{self.who} {self.what}"


class Rule(NamedTuple):
    who: Who
    what: What
    maker: Kid

    def __str__(self) -> str:
        return f"{self.who} {self.outcome}"

    @property
    def outcome(self) -> str:
        return self.what.name.replace("to me", f"to {self.maker}")

    def binds(self, thrower: Kid, catcher: Kid) -> tuple[Kid, Kid]:
        """The player that it is about, and the one at the other end of the throw."""
        return (thrower, catcher) if self.who.who == "thrower" else (catcher, thrower)


class Throw(NamedTuple):
    card: ThrowCard
    catcher: Kid

    def __str__(self) -> str:
        return f"{self.card} to {self.catcher}"


class RuleBall(Game[Kid]):
    """Catch the ball, chalk up a rule that suits you better than the others, and throw it on."""

    player_count = 2, 10
    default_players = 4
    editions = {"revised": {"allow_i_win": False}}

    allow_i_win = option(True, "The rule that you make may be “I win”")
    playtime = option(20, "The turn on which the bell rings for the last round", between=(1, 200))
    rule_limit = option(5, "Rules that fit on the wall", between=(1, 50))
    throws_held = option(3, "Throws that each player has to choose from", between=(1, 50))
    parts_shown = option(3, "Face-up cards for each half of a rule", between=(1, 50))
    house_rules = option(True, "Players may write rules of their own, which are judged by vote")
    house_points = option(2, "Points won or lost by a house rule", between=(0, 50))

    rules_applied = stat("Times that a rule on the wall applied to a throw")
    house_rules_written = stat("House rules")

    throw_deck: Zone[ThrowCard] = zone(seen_by="nobody")
    who_deck: Zone[Who] = zone(seen_by="nobody")
    what_deck: Zone[What] = zone(seen_by="nobody")
    whos: Zone[Who] = zone()
    whats: Zone[What] = zone()
    wall_whos: Zone[Who] = zone()
    wall_whats: Zone[What] = zone()

    wall: list[Rule] = []
    ball: Kid
    last_throw: tuple[Kid, Throw] | None = None
    house_rule: str = ""
    house_throws_left: int = 0

    def setup(self) -> None:
        self.require(
            self.throws_held * len(self.players) <= len(THROWS),
            f"{len(THROWS)} throws are too few for {len(self.players)} players to hold "
            f"{self.throws_held} each. Lower throws_held.",
        )
        self.throw_deck.add(THROWS)
        self.who_deck.add(WHOS)
        self.what_deck.add(WHATS)
        for deck in (self.throw_deck, self.who_deck, self.what_deck):
            deck.shuffle()
        for kid in self.players:
            self.fill_throws(kid)
        self.ball = self.players[0]
        self.show_parts()

    def turn(self, kid: Kid) -> None:
        kid.had_the_ball = True
        if self.turns < self.playtime:
            self.make_a_rule(kid)
        self.then(self.throw_the_ball, kid)

    # Making a rule

    def make_a_rule(self, kid: Kid) -> None:
        options: list[Parts | str] = [Parts(who, what) for who in self.whos for what in self.whats]
        if self.house_rules and not self.house_rule:
            options.append(HOUSE_RULE)
        if self.allow_i_win:
            options.append(I_WIN)
        choice = self.ask(kid, "Make a rule", options)
        if isinstance(choice, Parts):
            self.chalk_up(kid, choice)
        elif choice == HOUSE_RULE:
            self.write_a_house_rule(kid)
        else:
            self.say("{kid} makes a rule: “I win.” Nothing says that they cannot", kid=kid)
            self.end("declared", winners=kid)

    def chalk_up(self, kid: Kid, parts: Parts) -> None:
        if len(self.wall) == min(self.rule_limit, MOST_RULES):
            self.rub_out(kid, self.ask(kid, "The wall is full. Rub out a rule", self.wall))
        self.whos.move(parts.who, to=self.wall_whos)
        self.whats.move(parts.what, to=self.wall_whats)
        self.wall.append(Rule(parts.who, parts.what, kid))
        self.say("{kid} chalks up: {parts}", kid=kid, parts=parts)
        self.show_parts()

    def rub_out(self, kid: Kid, rule: Rule) -> None:
        self.say("{kid} rubs out: {rule}", kid=kid, rule=rule)
        self.wall.remove(rule)
        self.wall_whos.move(rule.who, to=self.who_deck, bottom=True)
        self.wall_whats.move(rule.what, to=self.what_deck, bottom=True)

    def show_parts(self) -> None:
        while self.who_deck and len(self.whos) < self.parts_shown:
            self.who_deck.draw(to=self.whos)
        while self.what_deck and len(self.whats) < self.parts_shown:
            self.what_deck.draw(to=self.whats)

    def write_a_house_rule(self, kid: Kid) -> None:
        words = compose(str, limit=60, stand_in=list(CALLS))
        self.house_rule = self.ask(kid, "What must each thrower call out?", words)
        self.house_throws_left = len(self.players)
        self.house_rules_written += 1
        self.say("{kid} makes a house rule: {rule}", kid=kid, rule=self.house_rule)

    # Throwing

    def catchers(self, kid: Kid) -> list[Kid]:
        """Those who still wait for the ball in this round. The last of them throws to anyone."""
        others = list(self.others(kid))
        return [other for other in others if not other.had_the_ball] or others

    def throw_the_ball(self, kid: Kid) -> None:
        options = [Throw(card, other) for card in kid.throws for other in self.catchers(kid)]
        throw = self.ask(kid, "Throw the ball", options)
        self.say("{kid} throws: {throw}", kid=kid, throw=throw)
        kid.throws.move(throw.card, to=self.throw_deck, bottom=True)
        self.ball, self.last_throw = throw.catcher, (kid, throw)
        for rule in self.wall:
            if rule.who.covers(throw.card):
                self.apply(rule, *rule.binds(kid, throw.catcher))
        self.fill_throws(kid)
        if self.house_rule:
            self.then(self.call_out, kid)
        else:
            self.then(self.end_turn)

    def apply(self, rule: Rule, kid: Kid, other_end: Kid) -> None:
        self.rules_applied += 1
        self.say("By the rules, {kid} {what}", kid=kid, what=rule.outcome)
        for player, points in payments(rule, kid, other_end):
            player.score += points
        if rule.what.fresh:
            kid.throws.move(list(kid.throws), to=self.throw_deck, bottom=True)
            self.fill_throws(kid)

    def fill_throws(self, kid: Kid) -> None:
        self.throw_deck.deal(self.throws_held - len(kid.throws), to=kid.throws)

    def call_out(self, kid: Kid) -> None:
        rule = self.house_rule
        words = compose(str, limit=60, stand_in=CALLS.get(rule, ANY_CALL))
        call = self.ask(kid, "Call out! The house rule is: {rule}", words, rule=rule)
        votes = self.ask_all(
            "{kid} calls “{call}”. The house rule is: {rule}",
            dict.fromkeys(self.others(kid), (KEPT, BROKEN)),
            kid=kid,
            call=call,
            rule=rule,
        )
        verdict = majority(votes) or KEPT
        kid.score += self.house_points if verdict == KEPT else -self.house_points
        self.say("{kid} calls “{call}”, and {verdict}", kid=kid, call=call, verdict=verdict)
        self.house_throws_left -= 1
        if not self.house_throws_left:
            self.house_rule = ""
        self.then(self.end_turn)

    def end_turn(self) -> None:
        if all(player.had_the_ball for player in self.players):
            if self.turns >= self.playtime:
                self.end("bell")
            for player in self.players:
                player.had_the_ball = False
        self.then(self.turn, self.ball)


def payments(rule: Rule, kid: Kid, other_end: Kid) -> list[tuple[Kid, int]]:
    """The points that a rule gives and takes when it is about `kid`."""
    what = rule.what
    return [
        (kid, what.points + what.steal - what.toll),
        (other_end, -what.steal),
        (rule.maker, what.toll),
    ]
