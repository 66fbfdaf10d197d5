"""How the game looks at the table."""

from rules import CrazyEights

from kibitz.kit import Look


def bookkeeping(game: CrazyEights) -> list[str]:
    """Passes count only once the stock is out, and scores only at the end."""
    is_scored = any(player.score for player in game.players)
    return ["passes"] * (not game.passes) + ["score"] * (not is_scored)


LOOK = Look(icon="🎱", hide=bookkeeping, labels={"suit": "follow", "passes": "passes in a row"})
