"""Playing as a designer's persona."""

from typing import Any

from kibitz.bots.base.bot import Bot, Needs
from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.engine.decisions.personas import Choice, Persona
from kibitz.engine.decisions.questions import RACE, WINDOW, Question
from kibitz.engine.decisions.shapes import WAIT, Free, Picks, Shape
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.match import Match
from kibitz.engine.state.faults import Place
from kibitz.engine.state.log import words


class PersonaBot(Bot):
    needs = Needs.MEMORY

    def __init__(self, persona: Persona) -> None:
        self.persona = persona
        self.about = " ".join((persona.decide.__doc__ or "The designer's own bot.").split())

    def choose(self, match: Match, question: Question, random: Stream) -> Picks:
        seat, shape = question.player.seat, question.shape
        seen = observation_of(match, seat)
        options = list(map(seen.redact, shape.options))
        choice = Choice(
            question.prompt, options.copy(), shape.limits(), question.timing, random, self.speed
        )
        if question.values:
            choice.values = seen.redact(dict(question.values))
        with seen.watched():
            answer = self.persona.decide(seen.game, seen.players[seat], choice)
        if answer is None:
            return question.at_random(random, self.speed)
        if answer is WAIT and question.timing in (RACE, WINDOW):
            return WAIT
        if isinstance(shape, Free) and answer is not WAIT:
            try:
                return shape.picks_of(answer, random, self.speed)
            except BadInput as error:
                raise self._refused(
                    f"had its answer to {question.prompt!r} refused. {error}"
                ) from None
        picks = None if answer is WAIT else picks_for(answer, shape, options)
        if picks is None:
            said = "`wait`" if answer is WAIT else repr(answer)
            raise self._refused(
                f"answered {said} to {question.prompt!r}, "
                f"where the options are {words(options or shape.limits())}. "
                "Return what is on offer, or None for a random answer."
            )
        return picks

    def _refused(self, deed: str) -> RulesError:
        code = self.persona.decide.__code__
        place = Place(code.co_filename, code.co_firstlineno)
        return RulesError(f"The persona {self.persona.name} {deed}", place)


def picks_for(answer: Any, shape: Shape[Any], options: list[Any]) -> Picks | None:
    if shape.kind == "number":
        return (answer,) if shape.allows((answer,)) else None
    if shape.kind == "one":
        return (options.index(answer),) if answer in options else None
    if not isinstance(answer, list | tuple):
        return None
    picks: list[int] = []
    for part in answer:
        places = [at for at, option in enumerate(options) if option == part and at not in picks]
        if not places:
            return None
        picks.append(places[0])
    return tuple(picks) if shape.allows(tuple(picks)) else None
