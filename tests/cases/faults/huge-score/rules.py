from kibitz import Game


class G(Game):
    """Odd scores."""

    def turn(self, player):
        player.score += self.ask(player, "Pick", [1, 2, 3])
        if self.turns == 4:
            self.players[0].score = 10**400
            self.end("done")
