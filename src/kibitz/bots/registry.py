"""Making the bot that a spec names."""

from collections.abc import Mapping, Sequence

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.personas import PersonaBot
from kibitz.bots.base.specs import BotKind, BotSpec
from kibitz.bots.learning.policies import LearnedBot, Policy
from kibitz.bots.search.ismcts import DEFAULT_PLAYOUTS, SearchBot
from kibitz.engine.base.errors import BadInput
from kibitz.engine.decisions.personas import Persona


def make_bot(
    spec: BotSpec, personas: Mapping[str, Persona], policies: Mapping[str, Policy] | None = None
) -> Bot:
    """`policies` are by the spec's plain name."""
    bot: Bot
    match spec.kind:
        case BotKind.SEARCH:
            bot = SearchBot(spec.effort or DEFAULT_PLAYOUTS)
        case BotKind.LEARNED if policies and spec.plain in policies:
            bot = LearnedBot(policies[spec.plain])
        case BotKind.LEARNED:
            raise BadInput(f"{spec} has not been trained for this game.")
        case BotKind.PERSONA:
            bot = PersonaBot(personas[spec.plain])
        case BotKind.RANDOM:
            bot = Bot()
    if spec.name != spec.plain:
        bot.speed = spec.speed
        bot.about += f" It reacts at {bot.speed:g} times the usual speed."
    return bot


def fill_seats(bots: Sequence[BotSpec], players: int) -> tuple[BotSpec, ...]:
    """One bot fills every seat. Otherwise there must be one for each."""
    if len(bots) not in (1, players):
        raise BadInput(
            f"{len(bots)} bots were named for {players} players. "
            "Name one for each seat, or one for all, or change --players."
        )
    return tuple(bots) * (players // len(bots))
