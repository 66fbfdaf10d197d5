"""How the game looks at the table."""

from rules import PICK_UP, Gambler, Quads

from kibitz import Card
from kibitz.kit import Look, Part, Token

BOOKKEEPING = ["circle", "passing", "locked", "dealt_at", "deadline", "bet"]


def standing(game: Quads, player: Gambler) -> list[str]:
    if player not in game.circle:
        return ["out"]
    is_known = len(player.hand) == game.hand_size and all(isinstance(c, Card) for c in player.hand)
    held = [str(game.ranking.rank(list(player.hand)))] if is_known else []
    if player.bet:
        return [f"bets {player.bet}", *held]
    # The timer runs from the first lock-in. Without it, `locked` and `passing` are last round's.
    if game.deadline is not None and player in game.locked:
        return ["locked in", *held]
    passers = game.circle if game.deadline is None else game.passing
    return ["Passer", *held] if player in passers[:1] else held


def parts(game: Quads) -> list[Part]:
    """With spare chips for making change."""
    seats = len(game.players)
    green, red = (
        Token(str(game.green_points), "green", "chip"),
        Token(str(game.red_points), "red", "chip"),
    )
    return [
        Part("green chips", seats * (game.green_chips + 1), green),
        Part("red chips", seats * (game.red_chips + game.green_points), red),
        Part(f"{game.timer_seconds}-second timer"),
    ]


LOOK = Look(
    icon="♠️",
    felt="#12563a",
    bot="sharp",
    score="in chips",
    hide=BOOKKEEPING,
    labels={"direction": "passing", "set_aside": "joker"},
    zones={"set_aside": "pile"},
    tokens={"clockwise": Token("🔃", shape="none"), "counterclockwise": Token("🔄", shape="none")},
    clicks={PICK_UP: ["queue", "draw_pile"]},
    notes=standing,
    parts=parts,
)
