from kibitz import Game, Grid, Player


class TicTacToe(Game):
    """Take turns to mark a square. Three in a line wins."""

    title = "Tic-Tac-Toe"
    player_count = 2

    board = Grid[Player](3, 3)

    def turn(self, player: Player) -> None:
        square = self.ask(player, "Mark a square", self.board.empty_spaces())
        self.board[square] = player
        self.say("{player} marks {square}", player=player, square=square)
        if self.board.longest_line(square) == 3:
            self.end("line", winners=player)
        if self.board.is_full:
            self.end("draw", winners=self.players)
