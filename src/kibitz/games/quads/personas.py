from rules import FOLD, HIGH, LOCK_IN, LOW, PICK_UP, Gambler, Quads

from kibitz import Choice, persona
from kibitz.kit import HandClass, PlayingCard

LAST_CALL_MS = 6000
BORED_AFTER_MS = 60_000


@persona
def collector(game: Quads, me: Gambler, choice: Choice) -> object:
    """Collects sets, locks in and bets high on two pair or better, and folds to strength."""
    return play_honestly(game, me, choice, high_on=HandClass.TWO_PAIR)


@persona
def miser(game: Quads, me: Gambler, choice: Choice) -> object:
    """Collects, locks in and folds as the collector does, but never bets high by choice."""
    return play_honestly(game, me, choice, high_on=None)


@persona
def sharp(game: Quads, me: Gambler, choice: Choice) -> object:
    """Plays as the miser does, but bets high on three of a kind or better."""
    return play_honestly(game, me, choice, high_on=HandClass.THREE_OF_A_KIND)


@persona
def bluffer(game: Quads, me: Gambler, choice: Choice) -> object:
    """Locks in on any pair to start the timer, and always bets high."""
    if choice.timing == "race":
        return collect(game, me, choice, enough=HandClass.PAIR)
    return bet(game, me, choice, HIGH)


def play_honestly(game: Quads, me: Gambler, choice: Choice, high_on: HandClass | None) -> object:
    if choice.timing == "race":
        return collect(game, me, choice, enough=HandClass.TWO_PAIR)
    if high_on and holds(game, me, high_on):
        return bet(game, me, choice, HIGH)
    return bet(game, me, choice, LOW if worth_a_bet(game, me) else FOLD)


def holds(game: Quads, me: Gambler, at_least: HandClass) -> bool:
    order = game.ranking.order
    return order.index(game.ranking.rank(me.hand).kind) <= order.index(at_least)


def worth_a_bet(game: Quads, me: Gambler) -> bool:
    """A pair will do, unless someone has bet high."""
    scared = any(player.bet >= game.green_points for player in game.players)
    return holds(game, me, HandClass.TWO_PAIR if scared else HandClass.PAIR)


def collect(game: Quads, me: Gambler, choice: Choice, enough: HandClass) -> object:
    def worth_without(passed: PlayingCard) -> object:
        kept = [card for card in me.hand if card is not passed]
        return game.ranking.rank(kept), -passed.value

    if LOCK_IN not in choice.options:
        return choice.best(worth_without)
    if holds(game, me, enough) or time_to_stop(game):
        return LOCK_IN
    return PICK_UP if PICK_UP in choice.options else choice.wait


def time_to_stop(game: Quads) -> bool:
    if game.deadline is None:
        return game.now > game.dealt_at + BORED_AFTER_MS
    return game.now > game.deadline - LAST_CALL_MS


def bet(game: Quads, me: Gambler, choice: Choice, wanted: str) -> object:
    """The wanted bet or, if that is not on offer, the largest that is."""
    if choice.prompt == "Pass which way?":
        return None
    if game.no_limit:
        return min(me.score, {HIGH: game.green_points, LOW: 1, FOLD: 0}[wanted])
    return wanted if wanted in choice.options else choice.options[0]
