from functools import cache
from typing import NamedTuple

from moves import (
    BACK_ROW,
    CORNERS,
    ENEMY,
    FAR_ROW,
    KIND,
    PAWN_ROW,
    PIECE,
    PROMOTIONS,
    Move,
    Position,
    after,
    changes,
    in_check,
    is_attacked,
    is_mate,
    king_square,
    legal_moves,
    signature,
    too_few_to_mate,
)

from kibitz import Cell, Game, Grid, Player, option, stat

LINE_UP = ["rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook"]
VALUE = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}
NO_RESPAWN = "no respawn"


@cache
def starting_squares(colour: str, kind: str) -> list[Cell]:
    if kind == "pawn":
        return [Cell(column, PAWN_ROW[colour]) for column in range(8)]
    return [Cell(column, BACK_ROW[colour]) for column in range(8) if LINE_UP[column] == kind]


class Respawn(NamedTuple):
    piece: str
    to: Cell
    captures: str | None = None
    own_piece: bool = False

    def __str__(self) -> str:
        whose = "its own" if self.own_piece else "the enemy"
        eating = f" and eats {whose} {self.captures}" if self.captures else ""
        return f"{self.piece} returns on {self.to}{eating}"


class Swap(NamedTuple):
    piece: str
    at: Cell
    promotion: str | None = None

    def __str__(self) -> str:
        promotion = f", which becomes a {self.promotion}" if self.promotion else ""
        return f"king swaps with {self.piece} {self.at}{promotion}"


class Army(Player):
    colour: str = "white"
    lost: list[str] = []  # Kinds of piece that may yet return, the earliest loss first.
    wait: int = 0  # Moves to make before the next respawn.


class RulesOfWar(Game[Army]):
    """Chess in which the fallen return: lose six pieces, and bring four of them back."""

    title = "Rules of War"
    player_count = 2
    max_turns = 1200
    editions = {
        "v1": {"kings": False, "respawn": "singly"},
        "v2": {"respawn": "singly", "moves_between": 2},
        "endless": {"respawn": "singly", "moves_between": 2, "king_swaps": True},
        "chess": {"respawn": "never"},
    }
    endless = ["v1", "v2", "endless"]

    respawn = option("batches", "How lost pieces return", among=["batches", "singly", "never"])
    pieces_lost = option(6, "Pieces lost before a batch returns", between=(1, 50))
    pieces_back = option(4, "Pieces of a batch that may return", between=(0, 50))
    moves_between = option(0, "Moves to make between respawns", between=(0, 50))
    kings = option(True, "Whether there are kings, and so any way to end")
    king_swaps = option(False, "Whether a mated king swaps with another piece")
    short_by = option(4, "Pieces missing from a side that is short, for the stat", between=(1, 50))

    respawns = stat("Pieces brought back")
    mate_before_respawn = stat("1 if the game ended in mate before any piece came back")
    short_turns = stat("Turns begun with both sides short of pieces")
    swaps = stat("Mates escaped by a swap")

    def setup(self) -> None:
        self.board = Grid[str](8, 8)
        for army, colour in zip(self.players, ("white", "black"), strict=True):
            army.colour = colour
            for kind, piece in PIECE[colour].items():
                if self.kings or kind != "king":
                    for square in starting_squares(colour, kind):
                        self.board[square] = piece
        self.castling: tuple[Cell, ...] = CORNERS if self.kings else ()
        self.en_passant: Cell | None = None
        self.promoted: list[Cell] = []
        # The positions since the last capture, pawn move or respawn.
        self.history = [signature(self.position(self.players[0]))]

    def position(self, army: Army) -> Position:
        return Position(dict(self.board.pieces()), army.colour, self.castling, self.en_passant)

    def turn(self, army: Army) -> None:
        position = self.position(army)
        self.short_turns += self.both_are_short(position)
        if self.may_respawn(army) and not in_check(position.pieces, army.colour):
            if self.respawn == "batches":
                self.respawn_a_batch(army)
            else:
                self.respawn_singly(army)
            position = self.position(army)
        if moves := legal_moves(position):
            position = self.move(army, position, self.ask(army, "Make a move", moves))
        elif not self.kings:
            self.pass_the_turn(army)
        elif in_check(position.pieces, army.colour):
            position = self.swap_the_king(army, position)
        else:
            self.end("stalemate", winners=self.players)
        army.wait = max(army.wait - 1, 0)
        if self.kings:
            self.judge_mate(army, position)
            self.judge_draws(position)

    # Moving

    def move(self, army: Army, position: Position, move: Move) -> Position:
        self.say("{army}: {move}", army=army, move=move)
        if move.captures:
            self.lose(self.after(army), move.captures, move.to)
        if move.origin in self.promoted:
            self.promoted.remove(move.origin)
            self.promoted.append(move.to)
        elif move.promotion:
            self.promoted.append(move.to)
        if move.captures or move.piece == "pawn":
            self.history = []
        for square, piece in changes(position, move):
            self.board[square] = piece
        position = after(position, move)
        self.castling, self.en_passant = position.castling, position.en_passant
        return position

    def lose(self, army: Army, kind: str, square: Cell) -> None:
        """A promoted piece is lost as the pawn that it was."""
        if square in self.promoted:
            self.promoted.remove(square)
            kind = "pawn"
        army.lost.append(kind)

    def pass_the_turn(self, army: Army) -> None:
        self.say("{army} cannot move, and passes", army=army)
        self.en_passant = None

    # Respawning

    def losses_needed(self) -> int:
        return self.pieces_lost if self.respawn == "batches" else 1

    def may_respawn(self, army: Army) -> bool:
        return self.respawn != "never" and not army.wait and len(army.lost) >= self.losses_needed()

    def respawn_a_batch(self, army: Army) -> None:
        """Some of the earliest losses return. The rest of them are gone for good."""
        batch, army.lost = army.lost[: self.pieces_lost], army.lost[self.pieces_lost :]
        self.say("{army} may respawn from: {batch}", army=army, batch=batch)
        for _ in range(self.pieces_back):
            respawn = self.choose_respawn(army, batch)
            if respawn is None:
                break
            batch.remove(respawn.piece)
            self.bring_back(army, respawn)
        if batch:
            self.say("{army} loses for good: {batch}", army=army, batch=batch)

    def respawn_singly(self, army: Army) -> None:
        """Any lost piece may return, and so may what it eats, but no piece twice in one turn."""
        returned: list[Cell] = []
        eaten_again: list[tuple[Army, str]] = []
        owner = army
        while True:
            # Out of turn, only the piece that was just eaten may return.
            kinds = owner.lost if owner is army else owner.lost[-1:]
            respawn = self.choose_respawn(owner, kinds) if self.may_respawn(owner) else None
            if respawn is None and owner is army:
                break
            if respawn is None:
                owner = army
                continue
            owner.lost.remove(respawn.piece)
            victim = self.bring_back(owner, respawn)
            if victim and respawn.to in returned:
                eaten_again.append((victim, victim.lost.pop()))
                victim = None
            returned.append(respawn.to)
            owner = victim or army
        for owner, kind in eaten_again:
            owner.lost.append(kind)

    def choose_respawn(self, army: Army, kinds: list[str]) -> Respawn | None:
        if respawns := self.possible_respawns(army, kinds):
            choice = self.ask(army, "Bring back a piece", [*respawns, NO_RESPAWN])
            if isinstance(choice, Respawn):
                return choice
        return None

    def possible_respawns(self, army: Army, kinds: list[str]) -> list[Respawn]:
        """A piece never eats a king. It opens no line, so only the enemy king risks a check."""
        pieces, colour = dict(self.board.pieces()), army.colour
        enemy_king = king_square(pieces, ENEMY[colour])
        respawns = []
        for kind, piece in PIECE[colour].items():
            for square in starting_squares(colour, kind) if kind in kinds else []:
                eaten_colour, _, eaten = pieces.get(square, "").partition(" ")
                if eaten == "king":
                    continue
                if enemy_king and is_attacked(pieces | {square: piece}, enemy_king, colour):
                    continue
                respawns.append(Respawn(kind, square, eaten or None, eaten_colour == colour))
        return respawns

    def bring_back(self, army: Army, respawn: Respawn) -> Army | None:
        """Returns the owner of the piece that was eaten, if one was."""
        self.say("{army}: {respawn}", army=army, respawn=respawn)
        victim = None
        if respawn.captures:
            victim = army if respawn.own_piece else self.after(army)
            self.lose(victim, respawn.captures, respawn.to)
        self.board[respawn.to] = PIECE[army.colour][respawn.piece]
        self.castling = tuple(rook for rook in self.castling if rook != respawn.to)
        self.history = []
        army.wait = self.moves_between
        self.respawns += 1
        return victim

    # The king's swap

    def possible_swaps(self, position: Position) -> list[Swap]:
        """Any unattacked piece will do. A pawn that the swap puts on the far row is promoted."""
        pieces, colour = position.pieces, position.colour
        king = king_square(pieces, colour)
        swaps = []
        for square, piece in pieces.items():
            kind = KIND[colour].get(piece)
            if kind is None or is_attacked(pieces, square, ENEMY[colour]):
                continue
            if kind == "pawn" and king and king.row == FAR_ROW[colour]:
                swaps += [Swap(kind, square, promotion) for promotion in PROMOTIONS]
            else:
                swaps.append(Swap(kind, square))
        return swaps

    def swap_the_king(self, army: Army, position: Position) -> Position:
        swap = self.ask(army, "Choose your new king", self.possible_swaps(position))
        self.say("{army} is mated: {swap}", army=army, swap=swap)
        king = king_square(position.pieces, army.colour)
        assert king is not None
        self.board[king] = PIECE[army.colour][swap.promotion or swap.piece]
        self.board[swap.at] = PIECE[army.colour]["king"]
        if swap.at in self.promoted:
            self.promoted.remove(swap.at)
            self.promoted.append(king)
        elif swap.promotion:
            self.promoted.append(king)
        self.castling = tuple(rook for rook in self.castling if rook.row != BACK_ROW[army.colour])
        self.en_passant = None
        self.swaps += 1
        return self.position(self.after(army))

    # Ending

    def judge_mate(self, army: Army, position: Position) -> None:
        if is_mate(position) and not (self.king_swaps and self.possible_swaps(position)):
            self.mate_before_respawn = int(self.respawns == 0)
            self.end("mate", winners=army)

    def judge_draws(self, position: Position) -> None:
        if too_few_to_mate(position.pieces) and not self.anything_can_return(position):
            self.end("insufficient material", winners=self.players)
        self.history.append(signature(position))
        if len(self.history) > 100:
            self.end("fifty moves", winners=self.players)
        if self.history.count(self.history[-1]) >= 3:
            self.end("repetition", winners=self.players)

    def anything_can_return(self, position: Position) -> bool:
        """Whether either side has lost enough for a respawn, or still could."""
        if self.respawn == "never" or (self.respawn == "batches" and not self.pieces_back):
            return False
        return any(
            len(army.lost) + headcount(position, army) - 1 >= self.losses_needed()
            for army in self.players
        )

    # For the lab and the bots

    def both_are_short(self, position: Position) -> bool:
        most = (16 if self.kings else 15) - self.short_by
        if len(position.pieces) > 2 * most:
            return False
        return all(headcount(position, army) <= most for army in self.players)

    def objective(self, army: Army) -> float:
        """The lead in material on the board."""
        ours, theirs = KIND[army.colour], KIND[ENEMY[army.colour]]
        return sum(
            VALUE[ours[piece]] if piece in ours else -VALUE[theirs[piece]]
            for _, piece in self.board.pieces()
        )


def headcount(position: Position, army: Army) -> int:
    ours = KIND[army.colour]
    return len([piece for piece in position.pieces.values() if piece in ours])
