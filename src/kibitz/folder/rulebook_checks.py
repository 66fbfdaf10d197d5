"""What a rulebook must tell a stranger, and whether this one does."""

import re
from collections.abc import Iterable, Iterator

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.rules.setups import Setup, player_range
from kibitz.folder.catalogue import RULEBOOK
from kibitz.folder.loading import GameFolder
from kibitz.folder.rulebooks import markdown, rulebook_of, written_rulebook

SECTIONS = {
    "Overview": r"overview|introduction|about|summary|objective|goal|aim",
    "Components": r"components?|contents|materials?|parts|pieces|equipment|need|in the box",
    "Setup": r"set(ting)?[ -]?up|preparations?|getting (ready|started)",
    "Play": r"(game ?)?play(?! ?time)|playing(?! time)|turns?|rounds?",
    "Winning": r"win|winner|winning|victory|end|ending",
}
EXAMPLE = "2\u20134 players · age 8 and up · 20 minutes"
LONGEST_FACT = 40

_NUMBER = r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|few|half an)"
_SPAN = rf"{_NUMBER}(?:\s*(?:[-\u2013\u2014]|to|or)\s*{_NUMBER}|\+)?"
_FACTS = {
    "players": rf"\b(?!an? ){_SPAN}[\s-]players?\b|\bplayers\s*[:|]\s*{_SPAN}",
    "age": rf"\bage[sd]?[\s:|]+{_SPAN}(?: and (?:up|over))?|\b{_SPAN} years\b|\ball ages",
    "time": rf"\b{_SPAN}\s?(?:min(?:ute)?|hour|hr)s?\b",
}
_MISSING = {"players": "how many can play", "age": "the players' age", "time": "the playing time"}


def facts_in(rulebook: str) -> dict[str, str]:
    """The players, age and time in the rulebook's own words, as far as it gives them."""
    facts = {}
    phrases = re.split(r"[\n·•;]|, ", re.sub(r"[*_\\]", "", rulebook))
    for name, pattern in _FACTS.items():
        for phrase in phrases:
            if found := re.search(pattern, phrase, re.IGNORECASE):
                others = sum(bool(re.search(p, phrase, re.IGNORECASE)) for p in _FACTS.values())
                is_alone = others == 1 and len(phrase) <= LONGEST_FACT
                words = (phrase if is_alone else found[0]).replace("|", " ").strip(" -.#")
                facts[name] = " ".join(words.split())
                break
    return facts


def sections_in(rulebook: str) -> dict[str, list[str]]:
    """The paragraphs and cells under each heading of `SECTIONS` that the rulebook has."""
    tokens = markdown().parse(rulebook)
    sections: dict[str, list[str]] = {}
    within: list[tuple[str, list[str]]] = []  # Each open heading's level, and what it is.
    for at, token in enumerate(tokens):
        if token.type != "inline":
            continue
        words = "".join(
            " " if part.type.endswith("break") else part.content for part in token.children or ()
        )
        opener = tokens[at - 1]
        if opener.type != "heading_open":
            for name in {name for _, names in within for name in names}:
                sections.setdefault(name, []).append(words)
        elif at > 1 or opener.tag != "h1" or words.title() in SECTIONS:  # Not the title.
            names = [n for n, said in SECTIONS.items() if re.search(rf"(?i)\b({said})\b", words)]
            within = [*(outer for outer in within if outer[0] < opener.tag), (opener.tag, names)]
    return sections


def rulebook_warnings(folder: GameFolder, setups: Iterable[Setup]) -> list[str]:
    """Each edition is filled in once, for the first of its setups."""
    warnings: list[str] = []
    try:
        if written_rulebook(folder) is None:
            return [f"There is no {RULEBOOK}. Write one, with the sections {', '.join(SECTIONS)}."]
        for setup in {each.edition: each for each in reversed(list(setups))}.values():
            warnings += _gaps_in(rulebook_of(folder, setup), setup)
    except BadInput as error:
        warnings.append(str(error))
    except Failure:
        pass  # The rules crash, which the other checks report.
    return list(dict.fromkeys(warnings))


def _gaps_in(rulebook: str, setup: Setup) -> Iterator[str]:
    sections, facts = sections_in(rulebook), facts_in(rulebook)
    for name in SECTIONS:
        if name not in sections:
            yield f"{RULEBOOK} has no {name.lower()} section. Write one under `## {name}`."
    for name, what in _MISSING.items():
        if name not in facts:
            yield f"{RULEBOOK} does not give {what}. Under the title, write a line like: {EXAMPLE}"
    stated = [int(number) for number in re.findall(r"\d+", facts.get("players", ""))]
    low, high = player_range(setup.rules)
    if stated and "+" not in facts["players"] and (min(stated), max(stated)) != (low, high):
        allowed = f"{low} to {high}" if low < high else low
        yield (
            f"{RULEBOOK} says {facts['players']!r}, but the rules allow {allowed}. "
            "Write `{{ player_range }} players`."
        )
