from typing import NamedTuple

from kibitz import Card, Game, Player, option, read_cards, stat


class CoilRow(Card):
    start: int
    step: int
    backfire: int


class Coil(NamedTuple):
    """Where the needle starts, how far it climbs in a beat, and the pain of a failed zap."""

    name: str
    start: int
    step: int
    backfire: int


COILS = [Coil(c.name, c.start, c.step, c.backfire) for c in read_cards("coils.csv", CoilRow)]
FULL = 10
ZAP = "zap"
SWITCHES = ["left", "middle", "right"]
READING_MS, BRACING_MS, WINCING_MS = 2000, 1200, 1600


class Duellist(Player):
    pain = 0
    latest_pain = 0
    has_shot = True
    has_fumbled = False


class ShockDuel(Game[Duellist]):
    """The needle climbs. Zap too soon and it backfires; wait too long and you are zapped."""

    player_count = 2, 4
    max_turns = 500

    pain_limit = option(30, "Pain that ends the duel", between=(1, 500))
    beat_ms = option(1200, "Milliseconds between moves of the needle", between=(100, 60_000))
    scramble_ms = option(3000, "Milliseconds to hit the lit switch", between=(100, 60_000))

    backfires = stat("Zaps that backfired")
    halved = stat("Shocks that were halved")

    coil = COILS[0]
    needle = 0
    zapper: Duellist | None = None
    lit: str | None = None

    @property
    def armed(self) -> list[Duellist]:
        return [player for player in self.players if player.has_shot]

    def setup(self) -> None:
        for player in self.players:
            player.score = self.pain_limit

    def turn(self) -> None:
        """A turn is one round: a new coil, and one shot each."""
        self.coil = self.pick(COILS)
        self.needle, self.zapper, self.lit = self.coil.start, None, None
        for player in self.players:
            player.has_shot, player.has_fumbled, player.latest_pain = True, False, 0
        self.say("The next coil is {coil}", coil=self.coil.name)
        self.pause(READING_MS)
        self.then(self.beat)

    def beat(self) -> None:
        shots = {player: [ZAP] for player in self.armed}
        move = self.race(
            "The needle is at {needle}. Dare you?",
            shots,
            until=self.now + self.beat_ms,
            scan=0,
            rare=[ZAP],
            needle=self.needle,
        )
        if move:
            self.zap(move.player)
        elif self.needle == FULL:
            self.overload()
        else:
            self.needle = min(self.needle + self.coil.step, FULL)
            self.then(self.beat)

    def zap(self, player: Duellist) -> None:
        """The needle is both the chance in ten and the size of the shock."""
        if self.roll(FULL) <= self.needle:
            self.say("{player} zaps at {needle}, and it jumps!", player=player, needle=self.needle)
            return self.land(player)
        self.backfires += 1
        player.has_shot = False
        self.hurt(player, self.coil.backfire)
        self.say(
            "{player} zaps at {needle}, and it backfires for {pain}",
            player=player,
            needle=self.needle,
            pain=self.coil.backfire,
        )
        self.pause(WINCING_MS)
        self.end_at_the_limit()
        self.then(self.beat if len(self.armed) > 1 else self.free_shot)

    def free_shot(self) -> None:
        [player], self.needle = self.armed, FULL
        self.say("{player} has the last shot, at full power", player=player)
        self.land(player)

    def land(self, player: Duellist) -> None:
        self.zapper = player
        self.pause(BRACING_MS)
        self.then(self.scramble)

    def scramble(self) -> None:
        """The first to the lit switch takes half the shock, or, as the zapper, spares nobody."""
        self.lit = self.pick(SWITCHES)
        self.say("The {lit} switch lights up", lit=self.lit)
        until = self.now + self.scramble_ms
        while hands := {player: SWITCHES for player in self.players if not player.has_fumbled}:
            move = self.race("Hit the lit switch: {lit}!", hands, until=until, scan=1, lit=self.lit)
            if move is None:
                break
            if move.choice == self.lit:
                self.say("{player} gets there first", player=move.player)
                return self.shock(quickest=move.player)
            move.player.has_fumbled = True
            self.say("{player} hits the wrong switch", player=move.player)
        self.shock(quickest=None)

    def shock(self, quickest: Duellist | None) -> None:
        self.lit = None
        for player in self.players:
            if player is not self.zapper:
                self.halved += player is quickest
                self.take(player, self.needle // 2 if player is quickest else self.needle)
        self.pause(WINCING_MS)
        self.end_at_the_limit()

    def overload(self) -> None:
        self.say("Nobody dares, and the coil overloads")
        for player in self.armed:
            self.take(player, FULL)
        self.pause(WINCING_MS)
        self.end_at_the_limit()

    def take(self, player: Duellist, pain: int) -> None:
        self.hurt(player, pain)
        self.say(
            "{player} takes {pain}, and is on {sum}", player=player, pain=pain, sum=player.pain
        )

    def hurt(self, player: Duellist, pain: int) -> None:
        player.pain += pain
        player.latest_pain += pain
        player.score = self.pain_limit - player.pain

    def end_at_the_limit(self) -> None:
        if any(player.pain >= self.pain_limit for player in self.players):
            self.say("The limit of {limit} is reached: the least pain wins", limit=self.pain_limit)
            self.end("pain")
