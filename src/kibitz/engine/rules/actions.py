"""Actions: a move's label, legality, cost, targets and effect in one declaration."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any, NamedTuple, TypeVar

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.components.prices import Price
from kibitz.engine.decisions.shapes import Shape, listed
from kibitz.engine.effects.interpreter import interpreter_of
from kibitz.engine.effects.uses import Use
from kibitz.engine.state import log

F = TypeVar("F", bound=Callable[..., Any])
Rule = Callable[..., Any]  # It takes the game, the player, and the first few targets.

LATER = "…"


class Act(NamedTuple):
    """An action with its first target, as an option. The label is `verb`, `target` and `rest`."""

    verb: str
    target: Any
    rest: str = ""

    def __str__(self) -> str:
        gap = " " if self.rest[:1].isalnum() or self.rest[:1] == LATER else ""
        return f"{self.verb} {log.words(self.target)}{gap}{self.rest}".strip()


class _Target(NamedTuple):
    """`needs` counts the earlier targets that its `options` take."""

    name: str
    prompt: str
    options: Rule
    needs: int


class Action:
    """`tests[n]` can be made once `n` targets are chosen."""

    def __init__(
        self, method: Any, label: str, when: Any, cost: Any, line: str, targets: Mapping[str, Any]
    ) -> None:
        self.name, self.label, self.line, self._names = method.__name__, label, line, [*targets]
        if _parameters(method)[2:] != self._names or len(_parameters(method)) < 2:
            raise self._refusal(
                f"must take {', '.join(['self', 'player', *targets])}, in that order."
            )
        for blank in {*_blanks(label), *_blanks(line)} - {*targets, "player"}:
            raise self._refusal(
                f"has no target for {{{blank}}}. Add `{blank}=...` after its label."
            )
        self.targets = [self._target(at, *each) for at, each in enumerate(targets.items())]
        self.tests: list[list[Rule]] = [[] for _ in range(len(targets) + 1)]
        if when is not None:
            self.tests[self._needs(when, "`when`", len(targets))].append(when)
        self._cost = cost if callable(cost) or cost is None else lambda *_: cost
        self._cost_needs = self._needs(cost, "`cost`", len(targets)) if callable(cost) else 0
        if cost is not None:
            self.tests[self._cost_needs].append(self._can_pay)
        # Where nothing later depends on a target, one look ahead serves for all of its options.
        self._matters = [
            any(self.tests[at + 2 :]) or any(each.needs > at for each in self.targets[at + 1 :])
            for at in range(len(targets))
        ]
        verb, _, rest = self._worded(0, "\0").partition("\0")
        self.verb, self.rest = verb.strip(), rest.strip()
        self._acts: dict[Card, Act] = {}

    def _refusal(self, why: str) -> RulesError:
        return RulesError(f"The action `{self.name}` {why}", attribute=self.name)

    def _needs(self, rule: Any, what: str, most: int) -> int:
        names = _parameters(rule) if callable(rule) else []
        if len(names) < 2 or names[2:] != self._names[:most][: len(names) - 2]:
            example = ", ".join(["self", "player", *self._names[:most]])
            raise self._refusal(f"needs a function for {what}, such as `lambda {example}: ...`.")
        return len(names) - 2

    def _target(self, at: int, name: str, given: Any) -> _Target:
        which = f"which {name.replace('_', ' ')}"
        is_in_label = name in _blanks(self.label)
        prompt = self._worded(at, which) + ("?" if is_in_label else f": {which}?")
        if isinstance(given, tuple) and len(given) == 2 and isinstance(given[0], str):
            prompt, given = given if callable(given[1]) else (prompt, given)
        if isinstance(given, str):
            return _Target(name, prompt, lambda game, player: _named(game, player, given), 0)
        if isinstance(given, list | tuple | range):
            return _Target(name, prompt, lambda game, player: given, 0)
        return _Target(name, prompt, given, self._needs(given, f"`{name}`", at))

    def _worded(self, at: int, instead: str) -> str:
        """The label, with other words for one target, and without those that come after it."""
        said = ""
        for literal, blank, _, _ in Formatter().parse(self.label):
            place = self._names.index(blank) if blank in self._names else -1
            said += literal + (
                instead if place == at else LATER if place > at else f"{{{blank}}}" if blank else ""
            )
        return said

    # What is legal

    def _payment(self, game: Any, player: Any, chosen: Sequence[Any]) -> list[Any]:
        price = self._cost(game, player, *chosen[: self._cost_needs])
        if not isinstance(price, str):
            if not isinstance(price, Mapping):
                raise self._refusal(
                    f'costs {price!r}. Say of what, as in "2 coin" or Price(coin=2).'
                )
            price = Price(price)
        return interpreter_of(type(game)).payments[price]

    def _can_pay(self, game: Any, player: Any, *chosen: Any) -> bool:
        use = Use(game._match, player, None)
        for change in self._payment(game, player, chosen):
            if change.holding.amount(use) < -change.count:
                return False
        return True

    def choices(self, game: Any, player: Any, chosen: tuple[Any, ...]) -> Any:
        """The options for the next target from which the action can be finished."""
        _, _, options, needs = self.targets[at := len(chosen)]
        found = options(game, player, *chosen[:needs])
        if not isinstance(found, list):
            if isinstance(found, Shape):
                if self.tests[at + 1] or self._matters[at]:
                    raise self._refusal("cannot test a target that is `some` or a `number`.")
                return found if found.possible() else []
            found = [*listed(found)]
        for test in self.tests[at + 1]:
            found = [each for each in found if test(game, player, *chosen, each)]
        if at + 1 == len(self.targets) or not found:
            return found
        if self._matters[at]:
            return [each for each in found if self.choices(game, player, (*chosen, each))]
        return found if self.choices(game, player, (*chosen, None)) else []

    def options(self, game: Any, player: Any, is_alone: bool) -> Any:
        """For the first question. An action that is alone needs no label on each of its targets."""
        for test in self.tests[0]:
            if not test(game, player):
                return []
        if not self.targets:
            return [self.verb]
        found = self.choices(game, player, ())
        if is_alone:
            return found
        if isinstance(found, Shape):
            return [self._worded(0, LATER)]
        acts = self._acts
        return [
            acts.get(each) or self._act(each)
            if isinstance(each, Card)
            else Act(self.verb, each, self.rest)
            for each in found
        ]

    def _act(self, card: Card) -> Act:
        return self._acts.setdefault(card, Act(self.verb, card, self.rest))

    # Doing it

    def finish(self, method: Any, player: Any, chosen: tuple[Any, ...]) -> Any:
        """Nothing is paid or changed until every target is chosen, so a person can go back."""
        game = method.__self__
        while len(chosen) < len(self.targets):
            values = dict(zip(self._names, chosen, strict=False))
            options = self.choices(game, player, chosen)
            chosen += (game.ask(player, self.targets[len(chosen)].prompt, options, **values),)
        match = game._match
        if match.log is None or not self.line:
            return self._pay_and_do(method, player, chosen)
        values = dict(zip(self._names, chosen, strict=True), player=player)
        match.say(self.line, values, "say")
        at, before = len(match.log) - 1, match.knowledge.copy()
        try:
            return self._pay_and_do(method, player, chosen)
        finally:
            # The line comes first, but names a card that the action itself brings into sight.
            (known := Knowledge()).update(
                {c: m | before.get(c, 0) for c, m in match.knowledge.items()}
            )
            if match.log is not None and at < len(match.log):
                line = match.log[at]
                match.log[at] = log.write("say", line.turn, self.line, values, known, line.time)

    def _pay_and_do(self, method: Any, player: Any, chosen: tuple[Any, ...]) -> Any:
        if self._cost is not None:
            use = Use(method.__self__._match, player, None)
            for change in self._payment(method.__self__, player, chosen):
                change.run(use)
        return method(player, *chosen)


def _parameters(function: Any) -> list[str]:
    return [*inspect.signature(function).parameters]


def _blanks(template: str) -> list[str]:
    return [field.partition(".")[0] for _, field, _ in log.parse(template) if field]


def _named(game: Any, player: Any, name: str) -> Any:
    return getattr(player if hasattr(player, name) else game, name)


def action(
    label: str, /, *, when: Rule | None = None, cost: Any = None, say: str = "", **targets: Any
) -> Callable[[F], F]:
    """Make a method a move that `act` can offer.

    Each target is the name of a zone, a list, or a function that gives its options. Those, and
    `when` and `cost`, take the game, the player, and as many of the earlier targets as they need.
    """
    if not isinstance(label, str):
        raise RulesError('Give an action a label, as in `@action("Draw a card")`.')

    def declare(method: Any) -> Any:
        method._action = Action(method, label, when, cost, say, targets)
        return method

    return declare


def take_action(game: Any, player: Any, prompt: str, moves: Any, values: Mapping[str, Any]) -> Any:
    if not isinstance(moves, list | tuple):
        only = _action_of(moves)
        answer = game.ask(player, prompt, only.options(game, player, True), **values)
        return only.finish(moves, player, (answer,) if only.targets else ())
    options, ends = list[Any](), []
    for move in moves:
        options += _action_of(move).options(game, player, False) if callable(move) else [move]
        ends.append(len(options))
    answer = game.ask(player, prompt, options, **values)
    place = options.index(answer)
    for move, end in zip(moves, ends, strict=True):
        if place < end and callable(move):
            chosen = (answer.target,) if type(answer) is Act else ()
            return _action_of(move).finish(move, player, chosen)
        if place < end:
            break
    return answer


def _action_of(method: Any) -> Action:
    try:
        found: Action = method._action
    except AttributeError:
        name = getattr(method, "__name__", method)
        raise RulesError(
            f'`{name}` is no action. Put `@action("Its label")` above it, and give `act` a list '
            "such as [self.build, self.use]."
        ) from None
    return found
