from kibitz.kit import Look


def notes(game, player):
    while player.score > 100:
        pass
    return []


LOOK = Look(notes=notes)
