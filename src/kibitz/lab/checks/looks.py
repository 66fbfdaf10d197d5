"""A look names things that exist, and its functions work on what each seat sees."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, cast

from kibitz.engine.boards.boards import Board
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.match import Match
from kibitz.engine.state.faults import Fault
from kibitz.kit.looks import Look, misuse
from kibitz.kit.pictures import Face
from kibitz.lab.checks.cases import Case
from kibitz.lab.checks.look_names import Names

GAP_GROWTH = 1.25  # The looks thin out, so that a long game costs little more than a short one.


class Onlooker:
    """Stands before a director, and tries the look at some of the questions."""

    def __init__(self, match: Match, look: Look) -> None:
        self.match, self.look, self.director = match, look, match.director
        self.hidden: dict[str, None] = {}
        self._asked, self._next = 0, 1.0

    def __getattr__(self, name: str) -> Any:
        return getattr(self.director, name)

    def answer(self, question: Question) -> Picks:
        self._glance([question])
        return self.director.answer(question)

    def answer_all(self, questions: Sequence[Question]) -> Sequence[Picks]:
        self._glance(questions)
        return self.director.answer_all(questions)

    def reply(self, offer: Offer) -> Reply | None:
        self._glance(offer.questions)
        return self.director.reply(offer)

    def _glance(self, questions: Sequence[Question]) -> None:
        self._asked += 1
        if questions and self._asked >= self._next:
            if self._asked == 1:
                self.look._parts_in(observation_of(self.match, None).game)
            self._next = self._asked * GAP_GROWTH
            question = questions[self._asked % len(questions)]
            self.try_as(question.player.seat, question.shape.options)
            self.try_as(None)

    def try_as(self, seat: int | None, options: Sequence[Any] = ()) -> None:
        look, seen = self.look, observation_of(self.match, seat)
        if callable(look.hide):
            self.hidden |= dict.fromkeys(look._hidden_in(seen.game))
        state = vars(self.match.game)
        spaces = {name: list(board) for name, board in state.items() if isinstance(board, Board)}
        for name in look.maps:
            spaces[name] = [tile.space for tile in look._map_of(name, seen.game).tiles]
        for name in (name for name in look.pieces if name in spaces):
            for piece in look._pieces_on(name, seen.game):
                if piece.space not in spaces[name]:
                    wrong = f"puts {piece.name} on {piece.space!r}, which {name!r} has no tile for."
                    raise misuse(look.pieces[name], wrong)
        for player in seen.players:
            look._notes_on(seen.game, player)
        for option in options if look.spaces else ():
            for space in look._spaces_for(seen.game, seen.redact(option)):
                if look.spaces and not any(space in each for each in spaces.values()):
                    raise misuse(look.spaces, f"gives {space!r}, which is a space of no board.")


def check(case: Case) -> Fault | None:
    if "look" not in case.folder.modules:
        return None
    look, match = case.folder.look, case.match().keep()
    onlooker = Onlooker(match, look)
    match.direct(cast(Director, onlooker))
    match.run()
    onlooker.try_as(None)
    cards = list(match.known or ())
    if look.order:
        try:
            sorted(cards, key=look.order)
        except TypeError as error:
            raise misuse(look.order, f"gives values that cannot be sorted: {error}.") from None
    for card in cards:
        if look.face and not isinstance(face := look.face(card), Face | None):
            raise misuse(look.face, f"must return a Face, but gave {face!r:.60} for {card}.")
    names = Names(case.folder, match)
    return next(chain(names.faults(), names.hidden(onlooker.hidden)), None)
