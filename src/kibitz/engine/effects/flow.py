"""How deeds are joined: one after another, by choice, at a cost, on a condition, or many times."""

from collections.abc import Callable
from dataclasses import dataclass

from kibitz.engine.components.notation import Miswritten
from kibitz.engine.effects import syntax
from kibitz.engine.effects.counts import Count, condition_of, count_of
from kibitz.engine.effects.deeds import Change, Draw, deed_of
from kibitz.engine.effects.selectors import Selector
from kibitz.engine.effects.syntax import Node, Phrase, as_typed
from kibitz.engine.effects.texts import in_words
from kibitz.engine.effects.uses import Step, Use
from kibitz.engine.effects.vocabulary import Holding, Vocabulary

YES, NO = "yes", "no"


@dataclass(slots=True)
class InOrder:
    steps: list[Step]

    def run(self, use: Use) -> None:
        for step in self.steps:
            step.run(use)

    def is_possible(self, use: Use) -> bool:
        for step in self.steps:  # noqa: SIM110
            if not step.is_possible(use):
                return False
        return True


@dataclass(slots=True)
class Either:
    ways: dict[str, Step]

    def run(self, use: Use) -> None:
        open_ways = [words for words, way in self.ways.items() if way.is_possible(use)]
        self.ways[use.ask("choose one", open_ways or [*self.ways])].run(use)

    def is_possible(self, use: Use) -> bool:
        return any(way.is_possible(use) for way in self.ways.values())


@dataclass(slots=True)
class Optionally:
    """The player is asked even if it cannot be done, since why not may be a secret."""

    prompt: str
    step: Step

    def run(self, use: Use) -> None:
        if use.ask(self.prompt, [YES, NO] if self.step.is_possible(use) else [NO]) == YES:
            self.step.run(use)

    def is_possible(self, use: Use) -> bool:
        return True


@dataclass(slots=True)
class AtACost:
    cost: Step
    step: Step

    def run(self, use: Use) -> None:
        if self.cost.is_possible(use):
            self.cost.run(use)
            self.step.run(use)

    def is_possible(self, use: Use) -> bool:
        return self.cost.is_possible(use)


@dataclass(slots=True)
class Depending:
    holds: Callable[[Use], bool]
    step: Step
    otherwise: Step | None

    def run(self, use: Use) -> None:
        if step := self.step if self.holds(use) else self.otherwise:
            step.run(use)

    def is_possible(self, use: Use) -> bool:
        step = self.step if self.holds(use) else self.otherwise
        return step is not None and step.is_possible(use)


@dataclass(slots=True)
class Repeated:
    count: Count
    step: Step

    def run(self, use: Use) -> None:
        times = max(self.count(use), 0)
        if isinstance(self.step, Change | Draw):
            return self.step.run(use, times)
        for _ in range(times):
            self.step.run(use)

    def is_possible(self, use: Use) -> bool:
        step, times = self.step, self.count(use)
        if isinstance(step, Change):
            return Change(step.holding, step.count * times).is_possible(use)
        return not times or step.is_possible(use)


@dataclass(slots=True)
class ByOthers:
    who: Selector
    prompt: str
    step: Step

    def run(self, use: Use) -> None:
        for player in self.who.choose_players(use, self.prompt):
            self.step.run(Use(use.match, player, use.source, use.it))

    def is_possible(self, use: Use) -> bool:
        return True


def in_order(steps: list[Step]) -> Step:
    return steps[0] if len(steps) == 1 else InOrder(steps)


def step_of(node: Node, vocabulary: Vocabulary) -> Step:
    def step(part: Node) -> Step:
        return step_of(part, vocabulary)

    match node:
        case Phrase() if not node.is_lasting:
            return deed_of(node, vocabulary)
        case syntax.Steps(parts):
            return in_order(_with_payments_summed([*map(step, parts)]))
        case syntax.Choice(parts):
            return Either({in_words(part, in_full=True): step(part) for part in parts})
        case syntax.May(body):
            return Optionally(f"{in_words(body)}?", step(body))
        case syntax.Paid(syntax.May(cost), body):
            return Optionally(
                f"{in_words(cost)} to {in_words(body)}?", AtACost(step(cost), step(body))
            )
        case syntax.Paid(cost, body):
            return AtACost(step(cost), step(body))
        case syntax.If(condition, body, otherwise):
            other = step(otherwise) if otherwise else None
            return Depending(condition_of(condition, vocabulary), step(body), other)
        case syntax.ForEach(body, count):
            return Repeated(count_of(count, vocabulary), step(body))
        case syntax.ByOthers(who, body):
            _refuse_you(who, body)
            return ByOthers(
                Selector(who.words, vocabulary), f"choose {as_typed(who.words)}", step(body)
            )
    raise Miswritten(
        f"{in_words(node)!r} lasts while its card is in play, so it needs a sentence of its own. "
        "Put a full stop before it and after it."
    )


def _refuse_you(who: Phrase, body: Node) -> None:
    """It would be done by the others, whatever it says."""
    parts = body.parts if isinstance(body, syntax.Steps | syntax.Choice) else [body]
    if any(isinstance(part, Phrase) and part.words[0].text == "you" for part in parts):
        raise Miswritten(
            f"all that follows {as_typed(who.words)!r} is done by them. "
            "Put a full stop before what you do."
        )


def _with_payments_summed(steps: list[Step]) -> list[Step]:
    """Or "pay 1 ore and 1 ore" would seem possible with one."""
    summed, payments = list[Step](), dict[Holding, Change]()
    for step in steps:
        if not (isinstance(step, Change) and step.is_a_payment):
            payments = {}
        elif step.holding in payments:
            payments[step.holding].count += step.count
            continue
        else:
            payments[step.holding] = step
        summed.append(step)
    return summed
