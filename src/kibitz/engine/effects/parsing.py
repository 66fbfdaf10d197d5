"""From a cell's text to its tree. Nothing in a cell is ever run as Python."""

from dataclasses import replace
from functools import cache
from typing import Any

from kibitz.engine.components.notation import LARGEST_AMOUNT, Miswritten
from kibitz.engine.effects.syntax import (
    ARTICLES,
    ByOthers,
    Choice,
    ForEach,
    If,
    May,
    Node,
    Paid,
    Phrase,
    Steps,
    When,
    Word,
    depth_of,
)

LONGEST_EFFECT, DEEPEST_NESTING = 1000, 6
JOINING_WORDS = ("and", "or", "then", "else", "otherwise", "per", "for each", "for every")

_GRAMMAR = r"""
effect: _STOP* (_sentence (_STOP+ _sentence)* _STOP*)?
trigger: _STOP* (bare_when (_STOP+ bare_when)* _STOP*)?

_sentence: when | body
when: WHEN phrase _pause body
bare_when: [WHEN] phrase _pause body
?body: option
     | option _THEN body -> then
     | option ":" body -> paid
     | _IF phrase _pause body [_ELSE body] -> condition
?option: choice | _MAY choice -> may
choice: group (_OR group)*
group: step ((_AND | ",") step)*
?step: _simple | _simple _FOR_EACH phrase -> for_each
_simple: phrase | "(" body ")"
phrase: (NUMBER | WORD | IDIOM | QUOTED)+
_pause: ":" | ","

_STOP.4: /[.\n]|;\s*(?=when(ever)?\b|at the end\b|$)/i
_ELSE.5: /[;,.]?\s*(else|otherwise)\b[:,]?/i
_THEN.3: /;\s*(then\b)?|,?\s*then\b/i
IDIOM.4: /(or\s+(less|fewer|more)|up\s+to)\b/i
_OR.3: /,?[^\S\n]*or\b(?!\s+(less|fewer|more)\b)/i
_AND.3: /,?[^\S\n]*and\b/i
_FOR_EACH.3: /(for\s+(each|every)|per)\b(?!-)/i
WHEN.3: /(whenever|when|at)\b(?!-)/i
_IF.3: /(if|while)\b(?!-)/i
_MAY.3: /(you\s+)?may\b(?!-)/i
NUMBER.2: /[-+\u2212\u2013]?[0-9]+/
WORD: /[^\W\d][\w'\u2019-]*/
QUOTED: /"[^"{}\n]+"|\u201c[^\u201d{}\n]+\u201d/
%ignore /(?:[^\S\n]|[{}])+/
"""
_WHO = {
    (how_many, who)
    for how_many in ("each", "every", "a", "an", "another")
    for who in ("rival", "opponent", "player")
}


def parse(text: str, start: str) -> tuple[Node, ...]:
    """Its sentences. `start` is "effect", or "trigger" for a cell that may leave out "when"."""
    if len(text) > LONGEST_EFFECT:
        raise Miswritten(f"an effect has at most {LONGEST_EFFECT:,} characters. Shorten it.")
    if not text.strip():
        return ()
    from lark import UnexpectedInput

    try:
        sentences: tuple[Node, ...] = _parser().parse(text, start=start)
    except UnexpectedInput as error:
        raise Miswritten(_complaint(text, start, error)) from None
    return sentences


def _complaint(text: str, start: str, error: Any) -> str:
    if getattr(getattr(error, "token", None), "type", "") != "$END":
        before, rest = text[: error.pos_in_stream].strip(), text[error.pos_in_stream :].strip()
        place = f"after {before[-30:]!r}" if before else "at the start"
        return f"{rest[:12]!r} cannot come {place}. Write an effect as in: pay 2 ore: gain 1 coin."
    if "RPAR" in error.expected and text.count("(") > text.count(")"):
        return "a bracket is opened here and never closed."
    if start == "trigger" and ":" not in text:
        return "a trigger has an event, a colon and an effect, as in: use mine: gain 1 ore."
    return f"this stops short after {text.strip()[-30:]!r}. Finish the effect."


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", start=["effect", "trigger"], transformer=_Builder())


class _Builder:
    """Lark calls each method with the parts of the rule that has its name."""

    def effect(self, sentences: list[Node]) -> tuple[Node, ...]:
        return tuple(sentences)

    trigger = effect

    def when(self, parts: list[Any]) -> Node:
        return _shallow(When(str(parts[0] or "").lower(), *parts[1:]))

    bare_when = when

    def then(self, parts: list[Node]) -> Node:
        first, rest = parts
        return _shallow(Steps((first, *_flat(rest, "then")), "then"))

    def paid(self, parts: list[Node]) -> Node:
        head, body = parts
        if isinstance(head, Phrase) and _names_others(head) and len(head.words) == 2:
            return _shallow(ByOthers(head, body, spelt_out=True))
        return _shallow(Paid(head, body))

    def condition(self, parts: list[Any]) -> Node:
        return _shallow(If(*parts))

    def may(self, parts: list[Node]) -> Node:
        return _shallow(May(parts[0]))

    def for_each(self, parts: list[Any]) -> Node:
        return _shallow(ForEach(*parts))

    def group(self, steps: list[Node]) -> list[Node]:
        return steps

    def choice(self, groups: list[list[Node]]) -> Node:
        before: Phrase | None = None
        for steps in groups:
            for at, step in enumerate(steps):
                if (phrase := _first_phrase(step)) and before:
                    steps[at] = _with(step, phrase := _carried_over(before, phrase))
                before = phrase
        ways = []
        while groups:
            steps, done = groups.pop(0), list[Node]()
            while steps:
                done.append(_by_others(steps, groups) or steps.pop(0))
            ways.append(_all_of(done))
        return _shallow(_one_of(ways))

    def phrase(self, tokens: list[Any]) -> Phrase:
        return Phrase(tuple(map(_word, tokens)))


def _word(token: Any) -> Word:
    typed, number = str(token).strip('"\u201c\u201d'), None
    text = " ".join(typed.lower().split()).replace("\u2019", "'")
    if token.type == "NUMBER":
        text = text.replace("\u2212", "-").replace("\u2013", "-")
        if abs(number := int(text)) > LARGEST_AMOUNT:
            raise Miswritten(f"a number in an effect is at most {LARGEST_AMOUNT:,}.")
    return Word(text, typed, number, token.start_pos, token.end_pos)


def _shallow(node: Node) -> Node:
    if _brackets_in(node) > DEEPEST_NESTING or depth_of(node) > DEEPEST_NESTING:
        raise Miswritten(
            f"the parts of an effect go at most {DEEPEST_NESTING} deep. "
            "Write it as a verb in rules.py."
        )
    return node


def _brackets_in(node: Node) -> int:
    return 1 + max(map(_brackets_in, node.parts)) if isinstance(node, Steps) else 0


def _flat(node: Node, joint: str) -> tuple[Node, ...]:
    return node.parts if isinstance(node, Steps) and node.joint == joint else (node,)


def _names_others(phrase: Phrase) -> bool:
    return tuple(word.text for word in phrase.words[:2]) in _WHO


def _all_of(steps: list[Node]) -> Node:
    return Steps(tuple(steps), "and") if len(steps) > 1 else steps[0]


def _one_of(ways: list[Node]) -> Node:
    return Choice(tuple(ways)) if len(ways) > 1 else ways[0]


def _by_others(steps: list[Node], later: list[list[Node]]) -> Node | None:
    """If the steps start with "each rival", it takes as many as go on in the third person."""
    first = _first_phrase(steps[0])
    if not (first and _names_others(first) and first.words[2:]) or first.is_lasting:
        return None
    ways = [[_with(steps.pop(0), Phrase(first.words[2:]))]]
    while True:
        if not steps and later and _go_on(later[0][0]):
            steps += later.pop(0)
            ways.append([])
        if not (steps and _go_on(steps[0])):
            return ByOthers(Phrase(first.words[:2]), _one_of([*map(_all_of, ways)]), False)
        ways[-1].append(steps.pop(0))


def _go_on(step: Node) -> bool:
    verb = phrase.words[0].text if (phrase := _first_phrase(step)) else ""
    return verb.endswith("s") and not verb.endswith("ss")


def _first_phrase(step: Node) -> Phrase | None:
    step = step.body if isinstance(step, ForEach) else step
    return step if isinstance(step, Phrase) else None


def _with(step: Node, phrase: Phrase) -> Node:
    return replace(step, body=phrase) if isinstance(step, ForEach) else phrase


def _carried_over(before: Phrase, phrase: Phrase) -> Phrase:
    """A phrase that starts with its amount has the verb of the one before."""
    first = phrase.words[0]
    is_one = first.text in ARTICLES and len(phrase.words) == 2 and not _names_others(phrase)
    if first.number is None and not is_one:
        return phrase
    words = before.words[2:] if _names_others(before) and not before.is_lasting else before.words
    amounts = [at for at, w in enumerate(words) if w.number is not None or w.text in ARTICLES]
    if not amounts:
        return phrase
    at = amounts[-1] if before.is_lasting else amounts[0]
    if first.is_signed and not words[at].is_signed:
        return phrase
    return Phrase((*words[:at], *phrase.words), implied=at)
