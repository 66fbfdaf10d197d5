"""An effect in a card's own words."""

from collections.abc import Callable, Sequence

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
    nodes_in,
)

Picturing = Callable[[Word], str]  # Gives an icon's name in braces, or else the word as typed.

_DETERMINERS = (*ARTICLES, "another", "any", "anyone", "each", "the", "this", "you", "your", "host")


def _plainly(word: Word) -> str:
    return word.typed


def text_of(sentences: Sequence[Node], events: Sequence[str], picture: Picturing = _plainly) -> str:
    """Whole sentences. Every word that was typed is in them, or its icon is."""
    texts = [_Writer(picture, events).words(sentence) for sentence in sentences]
    return " ".join(f"{text[:1].upper()}{text[1:]}." for text in texts)


def in_words(node: Node, in_full: bool = False) -> str:
    """For a prompt or a button. `in_full` puts back a verb that carries over from before."""
    if in_full and isinstance(node, Phrase):
        node = Phrase(node.words)
    elif in_full and isinstance(node, Steps):
        first, *rest = node.parts
        node = Steps(
            (Phrase(first.words) if isinstance(first, Phrase) else first, *rest), node.joint
        )
    return _Writer(_plainly, ()).words(node)


class _Writer:
    def __init__(self, picture: Picturing, events: Sequence[str]) -> None:
        self._picture, self._events = picture, events

    def words(self, node: Node) -> str:
        words, part = self.words, self._part
        match node:
            case Phrase():
                return self._phrase(node)
            case Steps(parts, "and"):
                said = [part(each, Steps, Choice, May) for each in parts]
                is_a_list = isinstance(parts[0], Phrase) and parts[0].words[0].is_signed
                return ", ".join(said) if is_a_list else f"{', '.join(said[:-1])} and {said[-1]}"
            case Steps(parts):
                return ", then ".join([*map(self._part, parts[:-1]), words(parts[-1])])
            case Choice(parts):
                return ", or ".join(self._option(each) for each in parts)
            case May(body):
                return f"you may {words(body)}"
            case Paid(cost, body):
                return f"{words(cost)}: {words(body)}"
            case If(condition, body, otherwise):
                rest = f"; otherwise {words(otherwise)}" if otherwise else ""
                is_nested = otherwise and any(isinstance(each, If) for each in nodes_in(body))
                then = f"({words(body)})" if is_nested else words(body)
                return f"if {self._condition(condition)}, {then}{rest}"
            case ForEach(body, count):
                each = "every" if count.words[0].number else "each"
                deed = part(body, Steps, Choice, ForEach, May)
                return f"{deed} for {each} {self._phrase(count, True)}"
            case ByOthers(who, body, spelt_out):
                return f"{words(who)}{':' * spelt_out} {words(body)}"
            case When():
                return f"{self._event(node)}, {words(node.body)}"

    def _part(self, node: Node, *also: type) -> str:
        """In brackets, if what follows would otherwise seem to belong to it."""
        is_open = isinstance(node, (Paid, If, *also)) or getattr(node, "spelt_out", False)
        return f"({self.words(node)})" if is_open else self.words(node)

    def _option(self, node: Node) -> str:
        is_a_sequence = isinstance(node, Steps) and node.joint == "then"
        return self._part(node, Choice, *[Steps] * is_a_sequence)

    def _phrase(self, phrase: Phrase, is_counted: bool = False) -> str:
        """Only a word that follows an amount, or that is counted, becomes its icon."""
        said, words = [], phrase.words
        for at in range(phrase.implied, len(words)):
            before = words[at - 1] if at else None
            follows = before and (before.number is not None or before.text.startswith("or "))
            said.append(self._picture(words[at]) if follows or is_counted else words[at].typed)
        if [word.text for word in words[:-1]] in (["draw"], ["discard"]) and words[-1].number:
            said.append("card" if words[-1].number == 1 else "cards")
        return " ".join(said)

    def _condition(self, phrase: Phrase) -> str:
        first = phrase.words[0]
        is_bare = first.number is not None or first.text in (*ARTICLES, "no")
        return "you have " * is_bare + self._phrase(phrase)

    def _event(self, when: When) -> str:
        """A trigger's column may be terse: "use mine" is "when you use a mine"."""
        words = [word.typed for word in when.event.words]
        texts = [word.text for word in when.event.words]
        if texts == ["end"]:
            return "at the end"
        if when.keyword == "at":
            return " ".join(["at", *words])
        for event in map(str.split, self._events):
            if texts[: len(event)] == event:
                rest = words[len(event) :]
                return " ".join(["when you", *words[: len(event)], *_with_an_article(rest)])
        return " ".join([when.keyword or "when", *_with_an_article(words)])


def _with_an_article(words: list[str]) -> list[str]:
    if not words or words[0].lower() in _DETERMINERS:
        return words
    return ["an" if words[0][0].lower() in "aeiou" else "a", *words]
