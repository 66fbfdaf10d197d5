import sys

from kibitz.kit import Look


def notes(game, player):
    if player.score > 100:
        sys.exit(3)
    return []


LOOK = Look(notes=notes)
