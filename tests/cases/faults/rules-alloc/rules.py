from kibitz import Game


class Stress(Game):
    player_count = 1

    def turn(self, player):
        player.score += 1
        if self.ask(player, "Go?", ["fine", "bad"]) == "bad":
            player.score += 100
            heap = []
            while True:
                heap.append(bytes([1]) * 10**7)
