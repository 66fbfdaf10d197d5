"""The syntax of effects."""

import re
from random import Random

import pytest

from kibitz import Effect, Trigger
from kibitz.engine.components.notation import Miswritten
from kibitz.engine.effects.syntax import Phrase, nodes_in
from kibitz.engine.effects.texts import text_of


def sentence(random, depth=0):
    def number():
        return random.randrange(1, 30)

    def deed():
        forms = ["gain {} ore", "lose {} points", "draw {} cards", "add {} wear to a rival's mine"]
        return random.choice(forms).format(number())

    def body():
        return sentence(random, depth + 1) if depth < 2 else deed()

    return random.choice(
        [
            deed,
            lambda: f"{deed()} and {deed()}",
            lambda: f"{deed()} or {deed()}",
            lambda: f"{deed()}; {body()}",
            lambda: f"pay {number()} coin: {body()}",
            lambda: f"you may {deed()}",
            lambda: f"if you have {number()} or more ore: ({body()}) else {deed()}",
            lambda: f"({body()}) for each of your mines",
            lambda: f"each rival: {deed()}",
        ]
    )()


def shape(node):
    if isinstance(node, Phrase):
        return tuple(word.text for word in node.words)
    parts = [value for value in vars(node).values() if not isinstance(value, str | bool | None)]
    flat = [each for part in parts for each in (part if isinstance(part, tuple) else [part])]
    return type(node).__name__, *map(shape, flat)


def words_in(effect):
    nodes = [node for each in effect.sentences for node in nodes_in(each)]
    return [shape(node) for node in nodes if isinstance(node, Phrase)]


@pytest.mark.parametrize("seed", range(10))
def test_generated_effects_keep_their_words_and_numbers_through_printing(seed):
    random = Random(seed)
    for _ in range(40):
        effect = Effect(text := sentence(random))
        assert [*effect.numbers.values()] == [int(n) for n in re.findall(r"\d+", text)]
        assert words_in(Effect(text_of(effect.sentences, ()))) == words_in(effect)
        shouted = Effect(f"  {text.upper().replace(' ', ' ' + chr(160))}.\n")
        assert [*map(shape, shouted.sentences)] == [*map(shape, effect.sentences)]
        name = random.choice([*effect.numbers])
        assert Effect(effect.with_figure(name, 777)).numbers == effect.numbers | {name: 777}


@pytest.mark.parametrize("seed", range(10))
def test_any_text_is_an_effect_or_gets_a_plain_refusal(seed):
    random, accepted = Random(seed), 0
    parts = [
        *"():;,.+-\"'{}=\n",
        *[
            "gain",
            "pay",
            "2",
            "ore",
            "a",
            "if",
            "when",
            "may",
            "or",
            "and",
            "each",
            "rival",
            "per",
            "else",
            "🔥",
        ],
    ]
    for _ in range(300):
        text = " ".join(random.choices(parts, k=random.randrange(1, 7)))
        try:
            accepted += bool(text_of(random.choice([Effect, Trigger])(text).sentences, ()))
        except Miswritten as error:
            assert "Token" not in str(error) and str(error).endswith(".")
    assert accepted


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("pay 2 ore: gain 2 gear", "Pay 2 ore: gain 2 gear."),
        ("gain 3 ore, 1 coin, 2 gear; draw 1", "Gain 3 ore, 1 coin and 2 gear, then draw 1 card."),
        ("+1 card, +2 actions", "+1 card, +2 actions."),
        ("gain 1 point per 2 wood", "Gain 1 point for every 2 wood."),
        (
            "if no mines: draw 2 else gain 1 ore",
            "If you have no mines, draw 2 cards; otherwise gain 1 ore.",
        ),
        ("(draw 1 and gain 1 ore) for each mine", "(draw 1 card and gain 1 ore) for each mine."),
        ("draw 1; when you build, gain 1 ore", "Draw 1 card. When you build, gain 1 ore."),
    ],
)
def test_an_effect_is_printed_as_sentences(typed, printed):
    assert text_of(Effect(typed).sentences, ["build"]) == printed


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("gain 1 ore and", "stops short"),
        ("(gain 1 ore", "never closed"),
        ("gain 1 ore) now", "cannot come after 'gain 1 ore'"),
        ("__import__('os').system('x')", "cannot come"),
        ("gain 10000 ore", "at most 9,999"),
        ("draw 1; " * 200, "at most 1,000 characters"),
        ("pay 1 ore: " * 7 + "draw 1", "at most 6 deep"),
        ("(a and " * 100 + "a" + ")" * 100, "at most 6 deep"),
    ],
)
def test_a_refusal_names_its_cause(text, why):
    with pytest.raises(Miswritten, match=why):
        Effect(text)


def test_each_number_has_a_name():
    effect = Effect(
        "pay 2 ores: gain 3 ore and 1 coin, or +2 cards. Your mines have -1 cost. gain 4 ore"
    )
    assert effect.numbers == {
        "pay_ore": 2,
        "gain_ore": 3,
        "gain_coin": 1,
        "card": 2,
        "cost": -1,
        "gain_ore_2": 4,
    }
