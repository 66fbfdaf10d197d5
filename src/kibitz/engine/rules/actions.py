"""Actions: a move's label, legality, cost, targets and effect in one declaration."""

import inspect
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from string import Formatter
from types import MethodType
from typing import Any, NamedTuple, TypeVar

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.components.prices import Price
from kibitz.engine.decisions.shapes import Shape, listed
from kibitz.engine.effects.deeds import Change
from kibitz.engine.effects.uses import Use
from kibitz.engine.effects.vocabulary import Holding, Owed, can_pay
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


class _Acts(dict[Any, Act]):
    """One action's options. Those for cards are kept, since cards outlive a match."""

    def __init__(self, verb: str, rest: str) -> None:
        self._verb, self._rest = verb, rest

    def of(self, target: Any) -> Act:
        return Act(self._verb, target, self._rest)

    def __missing__(self, target: Any) -> Act:
        act = self.of(target)
        return self.setdefault(target, act) if isinstance(target, Card) else act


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
        verb, _, rest = self._worded(0, "\0").partition("\0")
        self.verb, self.rest = verb.strip(), rest.strip()
        self._acts = _Acts(self.verb, self.rest)
        self._act_on_a_card = self._acts.__getitem__
        self._offers = [*map(self._offerer, range(len(targets)))]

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
            return _Target(name, prompt, partial(_named, given), 0)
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

    def _payment(self, game: Any, player: Any, chosen: Sequence[Any]) -> Owed:
        price = self._cost(game, player, *chosen[: self._cost_needs])
        if not isinstance(price, str):
            if not isinstance(price, Mapping):
                raise self._refusal(
                    f'costs {price!r}. Say of what, as in "2 coin" or Price(coin=2).'
                )
            price = Price(price)
        return game._interpreter.payments[price]  # type: ignore[no-any-return]

    def _can_pay(self, game: Any, player: Any, *chosen: Any) -> bool:
        return can_pay(game._match, player, self._payment(game, player, chosen))

    def _offerer(self, at: int) -> Rule:
        """What gives one target's options from which the action can be finished.

        It is put together once, since it is called at every decision. It takes the game, the
        player and all the earlier targets.
        """
        _, _, given, needs = self.targets[at]
        options: Rule = given if needs == at else lambda *earlier: given(*earlier[: needs + 2])
        tests, is_last = self.tests[at + 1], at + 1 == len(self.targets)
        if is_last and not tests:
            return options
        following = None if is_last else self._offerer(at + 1)
        # Where nothing later depends on this target, one look ahead serves for all its options.
        if any(self.tests[at + 2 :]) or any(each.needs > at for each in self.targets[at + 1 :]):
            tests, following = [*tests, following], None  # type: ignore[list-item]

        def offer(*earlier: Any) -> Any:
            found = options(*earlier)
            if not isinstance(found, list):
                if isinstance(found, Shape) and tests:
                    raise self._refusal("cannot test a target that is `some` or a `number`.")
                found = found if isinstance(found, Shape) else [*listed(found)]
            if at == 0:
                game, player = earlier
                for test in tests:
                    found = [each for each in found if test(game, player, each)]
            else:
                for test in tests:
                    found = [each for each in found if test(*earlier, each)]
            return found if following is None or following(*earlier, None) else []

        return offer

    def options(self, game: Any, player: Any, is_alone: bool = False) -> Any:
        """For the first question. An action that is alone needs no label on each of its targets."""
        for test in self.tests[0]:
            if not test(game, player):
                return ()
        if not self.targets:
            return [self.verb]
        found = self._offers[0](game, player)
        if is_alone or not found:
            return found or ()
        if type(found) is not list:
            if isinstance(found, Shape):
                return [self._worded(0, LATER)]
            found = listed(found)
        return map(self._act_on_a_card if isinstance(found[0], Card) else self._acts.of, found)

    # Doing it

    def finish(self, method: Any, player: Any, chosen: tuple[Any, ...]) -> Any:
        """Nothing is paid or changed until every target is chosen, so a person can go back."""
        game = method.__self__
        while (at := len(chosen)) < len(self.targets):
            options = self._offers[at](game, player, *chosen)
            values = dict(zip(self._names, chosen, strict=False))
            chosen += (game.ask(player, self.targets[at].prompt, options, **values),)
        match = game._match
        if match.log is None or not self.line:
            if self._cost is None:
                return method(player, *chosen)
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
            for attribute, kind, is_players, count in self._payment(
                method.__self__, player, chosen
            ):
                Change(Holding(attribute, kind, is_players), -count, is_a_payment=True).run(use)
        return method(player, *chosen)


def _parameters(function: Any) -> list[str]:
    return [*inspect.signature(function).parameters]


def _blanks(template: str) -> list[str]:
    return [field.partition(".")[0] for _, field, _ in log.parse(template) if field]


def _named(name: str, game: Any, player: Any) -> Any:
    found = getattr(player, name, None)
    return getattr(game, name) if found is None else found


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
    if type(moves) is not list and not isinstance(moves, list | tuple):
        only = _action_of(moves)
        answer = game.ask(player, prompt, only.options(game, player, True), **values)
        return only.finish(moves, player, (answer,) if only.targets else ())
    options: list[Any] = []
    ends = []
    for move in moves:
        if type(move) is MethodType:
            options += (move.__dict__.get("_action") or _action_of(move)).options(game, player)
        else:
            options.append(move)
        ends.append(len(options))
    answer = (
        game.ask(player, prompt, options, **values) if values else game.ask(player, prompt, options)
    )
    move = moves[bisect(ends, options.index(answer))]
    if type(move) is not MethodType:
        return answer
    return move._action.finish(move, player, (answer.target,) if type(answer) is Act else ())  # type: ignore[attr-defined]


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
