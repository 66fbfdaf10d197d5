from flight import FAIR_GAPS, Bird, Cage, loop
from pilots import aim_for_the_gap, flap_until_bored, think_again

from kibitz import Game, Player, attempt, option, stat

LONGEST_FLIGHT = 5 * 60 * 60  # Five minutes, in ticks.
BOTS_PATIENCE = 3  # Setbacks before a bot thinks again.


class FlappyBirdCage(Game):
    """Tap to keep a small bird flying between the pipes."""

    title = "FlappyBirdCage"
    player_count = 1
    max_turns = 40
    editions = {"first": {"two_pipes": True}}
    endless = ["first"]

    gap = option(140, "The height of each gap, in pixels", between=(25, 700))
    spacing = option(190, "From one pair of pipes to the next, in pixels", between=(90, 1000))
    two_pipes = option(False, "Just two pipes, which do no harm")

    setbacks = stat("Crashes after the second gap")

    bird = Bird()

    def turn(self, player: Player) -> None:
        """A turn is one flight."""
        if self.two_pipes:
            self.go_round(player)
        else:
            self.fly_the_cage(player)

    def fly_the_cage(self, player: Player) -> None:
        cage = Cage(self.gap, self.spacing)
        pilot = aim_for_the_gap if self.setbacks < BOTS_PATIENCE else think_again
        flight = attempt(
            Bird(), cage.tick, controls={"flap": ()}, pilot=pilot, ticks=LONGEST_FLIGHT
        )
        self.bird = self.ask(player, "Tap or press Space to flap", flight).end
        player.score = max(player.score, self.bird.score)
        if self.bird.is_out:
            self.say("{player} is out of the cage", player=player)
            self.end("escape", winners=player)
        self.setbacks += self.bird.score >= FAIR_GAPS
        self.say("{player} scores {score}", player=player, score=self.bird.score)

    def go_round(self, player: Player) -> None:
        flight = attempt(
            Bird(), loop, controls={"flap": ()}, pilot=flap_until_bored, ticks=LONGEST_FLIGHT
        )
        self.bird = self.ask(player, "Tap or press Space to flap", flight).end
        player.score += self.bird.score
        self.say("{player} is back at the start", player=player)
