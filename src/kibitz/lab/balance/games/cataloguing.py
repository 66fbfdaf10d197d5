"""From a census to the list of subjects."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest

from kibitz.lab.balance.games.census import OWN, SHARED, Census, Printing, Word
from kibitz.lab.balance.games.subjects import (
    Catalogue,
    Occasion,
    Subject,
    SubjectKind,
    declines,
    prompt_of,
)
from kibitz.lab.measures.formatting import prompt_text

MOST_WORDS, FEWEST_OFFERS = 60, 3
NEARLY_ALWAYS, MOSTLY, SELDOM = 0.85, 0.6, 0.3
MIDGAME = 0.7
_PRICES = re.compile(r"(?i)([^.]*_)?(cost|price)([_.].*)?")
_RIDDING = re.compile(
    r"(?i)(discard|trash|scrap|remove|retire|destroy|burn|sacrifice|bury|banish|exile)"
    r"\b(?!.*\bor\b)"
)
_GOING = re.compile(r"(?i)\b(where|worker|visit|go to|travel)\b")


def catalogue_of(census: Census) -> Catalogue:
    won = {(p, z): n for (p, z, is_won), n in census.lots.items() if is_won}
    lots = {p: z for (p, z), n in sorted(won.items()) if n > census.lots[p, z, False]}
    midgame_ends = MIDGAME * census.decisions / max(census.games, 1)
    return Catalogue([*_cards(census, lots), *_words(census)], lots, midgame_ends)


def price_columns(census: Census) -> list[str]:
    """Those that are named so, or else whose numbers a player is seen to pay."""
    numbers = sorted({column for card in census.printings.values() for column in card.numbers})
    paid = {
        column
        for (occasion, column, is_paid), times in census.payments.items()
        if is_paid and times >= FEWEST_OFFERS
        if times > MOSTLY * (times + census.payments[occasion, column, False])
    }
    return [*filter(_PRICES.fullmatch, numbers)] or sorted(paid)


def free_actions(census: Census) -> set[Word]:
    """Those that leave a player with the same question."""
    return {
        word
        for word, times in census.again.items()
        if times >= FEWEST_OFFERS and times > 0.7 * census.chosen[word]
    }


def _occasions(census: Census, prices: list[str]) -> dict[str, frozenset[Occasion]]:
    """A card is taken wherever it comes from the middle, or else where it is first played.

    To be rid of a card is not to take it. Where others are bought, nor is to use a starting card.
    """
    offered = defaultdict[str, set[Occasion]](set)
    for prompt, cards, _ in census.menus:
        for printing, verb in cards:
            offered[census.printings[printing].name].add((prompt, verb))
    firsts = census.firsts
    taken = {
        name: [each for each in occasions if firsts[each, SHARED] > SELDOM * firsts[each, OWN]]
        for name, occasions in offered.items()
    }
    priced = {c.name for c in census.printings.values() if any(map(c.numbers.get, prices))}
    has_a_market = any(map(taken.get, priced))
    found = defaultdict[str, frozenset[Occasion]](frozenset)
    for name, occasions in offered.items():
        uses = [each for each in sorted(occasions) if firsts[each, OWN] and not _is_riddance(each)]
        uses = uses if name in priced or not has_a_market else []
        found[name] = frozenset(taken[name] or nlargest(1, uses, lambda each: firsts[each, OWN]))
    return found


def _is_riddance(occasion: Occasion) -> bool:
    prompt, verb = occasion
    return _RIDDING.match(verb or prompt) is not None


def _cards(census: Census, lots: dict[str, str]) -> Iterator[Subject]:
    prices = price_columns(census)
    occasions = _occasions(census, prices)

    def cost_of(card: Printing) -> float | None:
        numbers = [card.numbers[column] for column in prices if column in card.numbers]
        return sum(numbers) if numbers else None

    costs = {printing: cost_of(card) for printing, card in census.printings.items()}
    offers, beside_as_dear = Counter[str](), Counter[str]()
    for (prompt, cards, _), times in census.menus.items():
        named = {
            name: costs[printing] or 0
            for printing, verb in cards
            if (prompt, verb) in occasions[name := census.printings[printing].name]
        }
        dearest = sorted(named.values())[-2:]
        for name, own in named.items():
            offers[name] += times
            beside_as_dear[name] += times if len(dearest) > 1 and own <= dearest[0] else 0
    usual = {
        census.printings[printing].name: printing
        for printing in sorted(census.printings, key=lambda each: (census.seen[each], each))
    }
    for name, printing in sorted(usual.items()):
        if occasions.get(name) or census.drawn[name] or (lots and census.seen[printing]):
            cost = costs[printing]
            yield Subject(
                name,
                SubjectKind.CARD,
                occasions.get(name, frozenset()),
                printing=printing,
                cost=cost,
                deck=prompt_of(census.printings[printing].back) if census.drawn[name] else None,
                is_dearest=bool(cost) and beside_as_dear[name] < SELDOM * offers[name],
            )


def _words(census: Census) -> Iterator[Subject]:
    offers, with_rivals = Counter[Word](), Counter[Word]()
    for (prompt, cards, said), times in census.menus.items():
        real = sum(not declines(word) for word in said) + bool(cards)
        for word in said:
            offers[prompt, word] += times
            with_rivals[prompt, word] += times if real > 1 else 0
    common = sorted(offers, key=lambda each: (-offers[each], each))[:MOST_WORDS]
    common = sorted(each for each in common if offers[each] >= FEWEST_OFFERS)
    uses = Counter([word for _, word in common] + [c.name for c in census.printings.values()])
    free = free_actions(census)
    for prompt, word in common:
        others = [each for each in common if each[0] == prompt and each[1] != word]
        lays = census.laying[prompt, word] > NEARLY_ALWAYS * census.chosen[prompt, word]
        all_lay = sum(census.laying[w] for w in others) > MOSTLY * sum(
            census.chosen[w] for w in others
        )
        is_last = census.again[prompt, word] <= SELDOM * census.chosen[prompt, word]
        chosen, is_vague = census.chosen[prompt, word], uses[word] > 1 or word in ("yes", "no")
        is_a_place = census.places[prompt, word] > MOSTLY * chosen or _GOING.search(prompt)
        yield Subject(
            f"{word}, at {prompt_text(prompt)}" if is_vague else word,
            SubjectKind.PLACE if is_a_place and not declines(word) else SubjectKind.ACTION,
            frozenset({(prompt, "")}),
            word,
            ends_turn=is_last and not free.isdisjoint(others),
            is_gateway=census.gateways[prompt, word] > MOSTLY * chosen or (lays and not all_lay),
            has_rivals=with_rivals[prompt, word] > MOSTLY * offers[prompt, word],
        )
