"""Reading everything that goes to print, for what would come out wrong."""

from typing import Any, Literal, TypeVar

from kibitz.art.data import words_on
from kibitz.art.drawing import Artist, Picture
from kibitz.art.glyphs import complaint_about, missing_glyphs
from kibitz.art.templates import template_files
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import GameFolder
from kibitz.press.boxes import Deck, Printed

T = TypeVar("T")

MOST_TOLD = 20
CRAMPED = (
    "its text does not fit at a legible size. Shorten it, choose a larger card size, "
    "or put _ in front of the heading of a column that need not print"
)


class Proof:
    """Gathers complaints, each under the name of the card or page that it is about."""

    def __init__(self, folder: GameFolder, *, low_ink: bool = False) -> None:
        self._artist = Artist(folder.path, folder.look.tokens, low_ink=low_ink)
        self.icons = self._artist.icons
        self._complaints: list[tuple[str, str]] = []
        self._characters: dict[str, set[str]] = {}
        self._cards: list[str] = []
        for file in template_files(folder.path):
            if file.suffix == ".typ":
                self.words(file.read_text("utf-8", "replace"), file.name)

    def picture(self, picture: Picture, about: str) -> Json:
        data = self._artist.data(picture, lambda why: self._complaints.append((about, why)))
        return self.words(data, about)

    def front(self, card: Printed) -> Json:
        return self.side(card.face, f'The card "{card.name}"')

    def back(self, deck: Deck) -> Json:
        return self.side(deck.back, f"The back of the {deck.name}")

    def side(self, picture: Picture, about: str) -> Json:
        self._cards.append(about)
        return self.picture(picture, about) | {"proof": len(self._cards) - 1}

    def image(self, name: str, about: str) -> str | None:
        return self._artist.image(name, lambda why: self._complaints.append((about, why)))

    def words(self, data: T, about: str) -> T:
        words, icons = words_on(data), self.icons
        self._characters.setdefault(about, set()).update(words)
        icons.data(icons.named_in(words), lambda why: self._complaints.append((about, why)))
        return data

    def typeset(
        self, function: str, data: Any, format: Literal["pdf", "png"] = "pdf", ppi: float = 300
    ) -> list[bytes]:
        files, cramped = self._artist.typeset(function, data, format, ppi)
        self._complaints += [(self._cards[card], CRAMPED) for card in sorted(cramped)]
        return files

    def complaints(self) -> list[tuple[str, str]]:
        missing = missing_glyphs(
            set[str]().union(*self._characters.values()), self._artist.typefaces
        )
        complaints = self._complaints + [
            (about, complaint_about(characters & missing))
            for about, characters in self._characters.items()
            if characters & missing
        ]
        return [*dict.fromkeys(complaints)]

    def verdict(self, anyway: bool) -> list[str]:
        """The complaints. Unless the files are wanted `anyway`, there must be none."""
        lines = [f"{about}: {why}." for about, why in self.complaints()]
        if len(lines) > MOST_TOLD:
            lines[MOST_TOLD:] = [f"There are {len(lines) - MOST_TOLD:,} more like these."]
        if lines and not anyway:
            raise BadInput("\n".join([*lines, "Nothing was written. To go ahead, add --anyway."]))
        return lines
