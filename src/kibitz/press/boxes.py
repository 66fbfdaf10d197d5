"""A game as a box of parts, each with its picture."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from kibitz.art.choices import back_for, named_token, seat_token, token_of
from kibitz.art.data import Back
from kibitz.art.faces import face_for
from kibitz.art.placing import BoardLayout, label_of, shown_states
from kibitz.art.tiles import tile_for
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.base.wording import count
from kibitz.engine.boards.tiles import TileCard
from kibitz.engine.components.cards import Card
from kibitz.engine.observation.observation import Observation, observation_of
from kibitz.engine.rules.setups import Setup, changed_settings, configure, editions_of, player_range
from kibitz.folder.contents import Contents, blaming_the_look, contents_of, opened, sample
from kibitz.folder.loading import GameFolder
from kibitz.kit import Face, Look, Part, Spinner, Token
from kibitz.press.census import Census, census_of
from kibitz.press.omissions import omissions, refuse_long_text, refuse_unknown_fonts
from kibitz.press.pieces import boards_in, dice_parts

MOST_CARDS = 3000
LONGEST_TRACK = 100


class Printed(NamedTuple):
    name: str
    face: Face
    copies: int


class Deck(NamedTuple):
    name: str
    back: Back
    cards: list[Printed]

    @property
    def size(self) -> int:
        return sum(card.copies for card in self.cards)


class Track(NamedTuple):
    """A meter, from 0 to `most`."""

    name: str
    most: int
    marker: Token


@dataclass(frozen=True)
class PackedBox:
    """`guessed`: the counts of some tokens come from sample games, not from the designer.

    `omissions` tells of cells that the cards do not show.
    """

    folder: GameFolder
    setup: Setup
    contents: Contents
    decks: list[Deck]
    boards: list[BoardLayout]
    parts: list[Part]
    tracks: list[Track]
    guessed: bool
    omissions: list[str]

    @property
    def card_count(self) -> int:
        return sum(deck.size for deck in self.decks)

    @property
    def edition_words(self) -> str:
        """How this box is set up, such as "4 players · revised edition · target 50"."""
        setup = self.setup
        words = [count(setup.players, "player")] if self.folder.has_rules else []
        if setup.edition != "default" or len(editions_of(setup.rules)) > 1:
            words.append(f"{setup.edition} edition")
        words += [f"{name} = {v}" for name, v in changed_settings(setup).items()]
        return " · ".join(words)


def setup_to_print(
    folder: GameFolder, players: int | None, edition: str | None, options: Mapping[str, object]
) -> Setup:
    """Unless a number is named, for as many players as the rules will set up."""
    low, high = player_range(folder.rules)
    for seats in range(high, low, -1) if players is None else ():
        setup = configure(folder.rules, seats, edition, options)
        try:
            opened(setup, 0)
        except BadInput:
            continue
        return setup
    return configure(folder.rules, low if players is None else players, edition, options)


def pack(folder: GameFolder, setup: Setup, *, with_tokens: bool = True) -> PackedBox:
    """To count the tokens and dice takes most of the time."""
    folder = folder.under(setup)
    contents, look = contents_of(folder, setup), folder.look
    if (count := sum(copies for _, copies in contents.cards)) > MOST_CARDS:
        raise BadInput(f"This game has {count:,} cards, and the press takes {MOST_CARDS:,}.")
    match = next(sample(setup, 0))  # Before anyone has left a mark on a board.
    with blaming_the_look(folder, match):
        faces = [(card, face_for(card, folder)) for card, _ in contents.cards]
        for card, face in faces:
            refuse_long_text(card, face, folder)
        refuse_unknown_fonts(folder)
        decks = _decks(folder, contents, dict(faces))
        ready = observation_of(opened(setup, 0), None)
        boards = boards_in(observation_of(match, None), look) or boards_in(ready, look)
        tracks = _tracks(ready, look)
        parts = contents.parts or []
        named = {part.name for part in parts}
        parts = parts + [
            Part(label_of(name, look), size, token_of(name, name, look))
            for name, size in contents.supplies.items()
            if name not in named
        ]
        census = census_of(folder, setup) if with_tokens and folder.has_rules else Census()
        dice = dict.fromkeys(census.dice - {1}, 1) | contents.dice
        contents = replace(contents, dice=dict(sorted(dice.items())))
        guesses = []
        if contents.parts is None:
            guesses = census.tokens([part.picture for part in parts])
            parts += guesses + dice_parts(contents.dice)
    for part in parts:
        if not isinstance(part.picture, Token | Spinner | None):
            raise BadInput(f"look.py: the picture of {part.name} must be a Token or a Spinner.")
    tiles = [
        Part(card.name, copies, tile_for(card, folder))
        for card, copies in contents.cards
        if isinstance(card, TileCard)
    ]
    return PackedBox(
        folder,
        setup,
        contents,
        decks,
        boards,
        tiles + parts,
        tracks,
        bool(guesses),
        omissions(faces, folder),
    )


def _decks(folder: GameFolder, contents: Contents, faces: Mapping[Card, Face]) -> list[Deck]:
    """With several decks each back names its own, as two may get the same colour."""
    decks = []
    for name, held in contents.decks.items():
        if not (cards := [each for each in held if not isinstance(each.card, TileCard)]):
            continue
        label, back = label_of(name, folder.look), back_for(name, folder)
        printed = [Printed(card.name, faces[card], copies) for card, copies in cards]
        is_alone = len(contents.decks) == 1
        decks.append(Deck(label, back if is_alone else replace(back, deck=label), printed))
    return decks


def _tracks(seen: Observation, look: Look) -> list[Track]:
    tracks = []
    game, *players = shown_states(seen, look)
    for name, most in look.meters.items():
        if isinstance(most, str):
            if not hasattr(seen.game, most):
                raise BadInput(
                    f"In look.py's meters: {unknown('option', most, seen.attributes()[0])}"
                )
            most = getattr(seen.game, most)
        label = label_of(name, look)
        if not (isinstance(most, int) and 0 < most <= LONGEST_TRACK):
            continue
        if game.get(name) is not None:
            tracks.append(Track(label, most, named_token(name, look) or Token("★", "navy")))
        tracks += [
            Track(f"{label}, Player {seat + 1}", most, seat_token(seat, look))
            for seat, state in enumerate(players)
            if name in state
        ]
    return tracks
