"""Making the bot that a spec names."""

from collections.abc import Mapping, Sequence

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.personas import PersonaBot
from kibitz.bots.base.specs import LEARNERS, BotKind, BotSpec
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.search.ismcts import DEFAULT_PLAYOUTS, SearchBot
from kibitz.engine.base.errors import BadInput
from kibitz.engine.decisions.personas import Persona

EASY_SHARPNESS, HARD_PLAYOUTS = 0.5, 400


def make_bot(
    spec: BotSpec, personas: Mapping[str, Persona], policies: Mapping[str, Policy] | None = None
) -> Bot:
    """`policies` are by the spec's plain name."""
    bot: Bot
    if spec.kind in LEARNERS:
        if not policies or spec.plain not in policies:
            raise BadInput(f"{spec} has not been trained for this game.")
        bot = _learner(spec, policies[spec.plain])
    elif spec.kind is BotKind.SEARCH:
        bot = SearchBot(spec.playouts or DEFAULT_PLAYOUTS)
    else:
        bot = PersonaBot(personas[spec.plain]) if spec.kind is BotKind.PERSONA else Bot()
    if spec.name != spec.plain:
        bot.speed = spec.speed
        bot.about += f" It reacts at {bot.speed:g} times the usual speed."
    return bot


def _learner(spec: BotSpec, policy: Policy) -> Bot:
    # NumPy and SciPy take longer to load than thousands of random games take to play.
    from kibitz.bots.learning.play.learned import LearnedBot
    from kibitz.bots.search.expert import ExpertBot

    if spec.kind is BotKind.EASY:
        (bot := LearnedBot(policy)).sharpness = EASY_SHARPNESS
        bot.about = "Plays as the learned bot does, but often slips."
        return bot
    if spec.kind is BotKind.HARD:
        return ExpertBot(policy, HARD_PLAYOUTS)
    return ExpertBot(policy, spec.playouts) if spec.kind is BotKind.EXPERT else LearnedBot(policy)


def fill_seats(bots: Sequence[BotSpec], players: int) -> tuple[BotSpec, ...]:
    """One bot fills every seat. Otherwise there must be one for each."""
    if len(bots) not in (1, players):
        raise BadInput(
            f"{len(bots)} bots were named for {players} players. "
            "Name one for each seat, or one for all, or change --players."
        )
    return tuple(bots) * (players // len(bots))
