from kibitz import Game


class Flo(Game):
    """Tenths."""

    player_count = 2
    gains = []

    def turn(self, player):
        self.gains.append(self.ask(player, "Take?", [0.1, 0.2]))
        if sum(self.gains) >= 1:
            self.end("full", winners=player)
