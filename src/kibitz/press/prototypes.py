"""The print-and-play PDF."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kibitz.art.placing import label_of
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.base.wording import count
from kibitz.folder.catalogue import RULEBOOK
from kibitz.folder.loading import GameFolder
from kibitz.folder.rulebook_checks import rulebook_warnings
from kibitz.folder.rulebooks import rulebook_of
from kibitz.press import changes
from kibitz.press.boxes import Deck, PackedBox
from kibitz.press.cutouts import cutout_pages, token_size
from kibitz.press.imposition import BACKS, Sides, card_pages, impose
from kibitz.press.proofs import Proof
from kibitz.press.prose import prose_of
from kibitz.press.showcase import display_of, heading_of
from kibitz.press.sizes import CARDS, PAPERS, Size
from kibitz.press.tiling import Tiling, board_pages, tile

SECTIONS = ("cover", "parts", "rulebook", "cards", "boards", "tokens", "score", "feedback")
MOST_BLEED, MOST_OFFSET = 10, 10
SPACES = (5, 150)
LONGEST_CARD_LIST = 60


@dataclass(frozen=True)
class PrintOptions:
    """`offset` moves duplex backs right and down. `space` is the side of a board's space."""

    paper: Size = PAPERS["a4"]
    card: Size = CARDS["poker"]
    backs: str = "none"
    bleed: float = 0
    offset: tuple[float, float] = (0, 0)
    space: float | None = None
    low_ink: bool = False
    sections: Collection[str] = SECTIONS
    since: changes.Stock | None = None
    anyway: bool = False

    def __post_init__(self) -> None:
        if self.backs not in BACKS:
            raise unknown("kind of backs", self.backs, BACKS)
        for section in self.sections:
            if section not in SECTIONS:
                raise unknown("section", section, SECTIONS)
        if not 0 <= self.bleed <= MOST_BLEED:
            raise BadInput(f"--bleed must be from 0 to {MOST_BLEED} mm, not {self.bleed:g}.")
        if not all(abs(shift) <= MOST_OFFSET for shift in self.offset):
            raise BadInput(f"--offset moves the backs at most {MOST_OFFSET} mm each way.")
        if any(self.offset) and self.backs != "duplex":
            raise BadInput("--offset moves the backs of two-sided pages. Add --backs duplex.")
        if self.space is not None and not SPACES[0] <= self.space <= SPACES[1]:
            raise BadInput(f"--space must be from {SPACES[0]} to {SPACES[1]} mm.")


class Prototype(NamedTuple):
    """`pdf` is None if no card has changed. `cards` counts the copies in it."""

    pdf: bytes | None
    cards: int
    warnings: list[str]


def usual_sections(folder: GameFolder) -> Collection[str]:
    """A bare spreadsheet has nothing to print but its cards."""
    if folder.has_rules:
        return SECTIONS
    return ("cover", "rulebook", "cards") if (folder.path / RULEBOOK).is_file() else ("cards",)


def make_prototype(box: PackedBox, order: PrintOptions) -> Prototype:
    wanted, proof = set(order.sections), Proof(box.folder, low_ink=order.low_ink)
    decks = box.decks if "cards" in wanted else []
    if order.since is not None and not (
        decks := changes.changed_decks(box, order.card, order.since)
    ):
        return Prototype(None, 0, [])
    has_prose = bool(wanted & {"cover", "rulebook"})
    rulebook = rulebook_of(box.folder, box.setup, box.contents) if has_prose else ""
    has_sizes = bool(wanted & {"parts", "boards", "tokens"})
    tilings = [tile(plan, order.paper, order.space) for plan in box.boards if has_sizes]
    token, look = token_size([tiling.space for tiling in tilings]), box.folder.look
    makers: dict[str, Callable[[], object]] = {
        "cover": lambda: display_of(box, order.card, proof),
        "parts": lambda: list(_parts_list(box, order, tilings, token, proof)),
        "rulebook": lambda: prose_of(rulebook, proof),
        "cards": lambda: decks and _cards(box, decks, order, proof),
        "boards": lambda: _boards(box, tilings, proof),
        "tokens": lambda: cutout_pages(box, order.paper, token, proof),
        "score": lambda: proof.words(
            {"unit": look.score, "players": box.setup.players}, "The score sheet"
        ),
        "feedback": lambda: proof.words([*map(str, look.feedback)], "The feedback form"),
    }
    made = {name: makers[name]() for name in SECTIONS if name in wanted}
    sections = {name: data for name, data in made.items() if data or name == "parts"}
    if not sections:
        raise BadInput(f"This game has no {' or '.join(order.sections)} to print.")
    data = {
        "game": heading_of(box, rulebook, proof),
        "paper": order.paper,
        "backs": order.backs,
        "sections": sections,
    }
    (pdf,) = proof.typeset("prototype", data)
    warnings = proof.verdict(order.anyway)
    if decks:
        warnings += box.omissions
    if "rulebook" in wanted and box.folder.has_rules:
        warnings += rulebook_warnings(box.folder, [box.setup])
    return Prototype(pdf, sum(deck.size for deck in decks), warnings)


def _cards(box: PackedBox, decks: list[Deck], order: PrintOptions, proof: Proof) -> Json:
    pictures: list[Json | None] = []
    cards: list[Sides] = []
    for number, deck in enumerate(decks):
        back = len(pictures)
        pictures.append(None if order.backs == "none" else proof.back(deck))
        for card in deck.cards:
            cards += [Sides(len(pictures), back, number)] * card.copies
            pictures.append(proof.front(card))
    way = impose(order.paper, order.card, order.bleed, order.backs)
    return {
        "size": order.card,
        "bleed": order.bleed,
        "cell": way.cell,
        "pictures": pictures,
        "pages": card_pages(way, cards, order.backs, order.offset),
        "attachment": changes.attachment_of(box, order.card),
    }


def _boards(box: PackedBox, tilings: list[Tiling], proof: Proof) -> list[Json]:
    return [
        tiling._asdict()
        | {
            "name": label_of(plan.name, box.folder.look),
            "map": proof.picture(plan.map, f"The board {plan.name!r}"),
            "pages": board_pages(tiling),
        }
        for plan, tiling in zip(box.boards, tilings, strict=True)
    ]


def _parts_list(
    box: PackedBox, order: PrintOptions, tilings: list[Tiling], token: float, proof: Proof
) -> Iterator[Json]:
    def row(key: str, count: int, name: str, detail: str, picture: Json | None) -> Json:
        words = proof.words(
            {"name": name[:1].upper() + name[1:], "detail": detail}, "The parts list"
        )
        return {"key": key, "count": count, "picture": picture, **words}

    for number, deck in enumerate(box.decks):
        name = (
            f"cards, {order.card}" if len(box.decks) == 1 else f"cards: {deck.name}, {order.card}"
        )
        back = proof.back(deck) | {"proof": None, "size": order.card}
        # The names are proofread on the cards, where a complaint can name the card.
        yield row(f"deck {number}", deck.size, name, "", back) | {"detail": _card_list(deck)}
    for number, (plan, tiling) in enumerate(zip(box.boards, tilings, strict=True)):
        label = label_of(plan.name, box.folder.look)
        name = label if "board" in label.lower() else f"board: {label}"
        size = Size(*map(round, tiling.size))
        detail = f"{size}, on {count(tiling.pages, 'page')}"
        yield row(
            f"board {number}", 1, name, detail, proof.picture(plan.map, f"The board {plan.name!r}")
        )
    if box.tracks:
        names = "; ".join(track.name for track in box.tracks)
        marker = proof.picture(box.tracks[0].marker, f"The marker for {box.tracks[0].name}")
        name = "tracks, each with a marker" if len(box.tracks) > 1 else "track, with a marker"
        yield row("tracks", len(box.tracks), name, names, marker)
    for number, part in enumerate(box.parts):
        picture = proof.picture(part.picture, f'The token "{part.name}"') if part.picture else None
        yield row(f"part {number}", part.count, str(part.name), "", picture)


def _card_list(deck: Deck) -> str:
    if len(deck.cards) > LONGEST_CARD_LIST:
        return f"{len(deck.cards):,} different cards"
    by_copies: dict[int, list[str]] = {}
    for card in deck.cards:
        by_copies.setdefault(card.copies, []).append(card.name)
    return " ".join(
        f"{copies} {'each ' if len(names) > 1 else ''}of: {', '.join(names)}."
        for copies, names in by_copies.items()
    )
