from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, Zone, option, read_cards, stat, zone


class Page(Card):
    subject: str
    chapter: int


PAGES = read_cards("cards.csv", Page)
SHORTEST, LONGEST = 3, 5
GRADES = {3: "C", 4: "B", 5: "A"}
MIXED_GRADES = {3: "D", 4: "C", 5: "B"}
POINTS = {"D": 2, "C": 4, "B": 8, "A": 13}


class Work(NamedTuple):
    """Pages that could be handed in together."""

    pages: tuple[Page, ...]
    kind: Literal["run", "set", "mixed run"]

    @property
    def grade(self) -> str:
        return (MIXED_GRADES if self.kind == "mixed run" else GRADES)[len(self.pages)]

    def __str__(self) -> str:
        return f"Hand in {', '.join(page.name for page in self.pages)} (grade {self.grade})"


class Student(Player):
    hand: Zone[Page] = zone(seen_by="owner")


@dataclass
class Assignment:
    """Work that has been handed in, and the extra credit that has been built on it."""

    author: Student
    work: Work
    extras: list[Page] = field(default_factory=list)

    @property
    def pages(self) -> list[Page]:
        return sorted([*self.work.pages, *self.extras], key=lambda page: page.chapter)

    def takes(self, page: Page) -> bool:
        first = self.work.pages[0]
        if self.work.kind == "set":
            return page.chapter == first.chapter
        if self.work.kind == "run" and page.subject != first.subject:
            return False
        pages = self.pages
        return page.chapter in (pages[0].chapter - 1, pages[-1].chapter + 1)


class ExtraCredit(NamedTuple):
    page: Page
    assignment: int
    points: int

    def __str__(self) -> str:
        return f"Add {self.page} to assignment {self.assignment + 1} (+{self.points})"


Move = Work | ExtraCredit | Page  # A page on its own is a discard.


class Deadline(Game[Student]):
    """Hand your work in early, or hold out for a better grade while the days run down."""

    player_count = 2, 4
    default_players = 3

    mixed_runs = option(False, "A run may mix subjects, for one grade less")
    terms = option(3, "Terms in a game", between=(1, 50))
    days = option(7, "Days until the deadline", between=(1, 50))
    early_days = option(3, "Days on which work counts as early", between=(0, 50))
    early_bonus = option(2, "Points for each assignment handed in early", between=(0, 50))
    extra_credit = option(1, "What extra credit rises by, page after page", between=(0, 50))
    finish_bonus = option(3, "Points for emptying your hand", between=(0, 50))
    late_penalty = option(1, "Points lost for each page held at the deadline", between=(0, 50))
    hand_size = option(8, "Pages dealt to each player", between=(1, 50))
    library_size = option(3, "Face-up pages to choose from", between=(1, 50))

    mean_score = stat("The players' mean final score")
    assignments_done = stat("Assignments handed in")
    extra_pages = stat("Pages added as extra credit")
    early_finishes = stat("Terms ended by an empty hand")

    draw_pile: Zone[Page] = zone(seen_by="nobody")
    library: Zone[Page] = zone()
    discard_pile: Zone[Page] = zone()
    handed_in: Zone[Page] = zone()
    assignments: list[Assignment] = []
    term: int = 0
    day: int = 1
    starter: Student

    def setup(self) -> None:
        self.require(
            self.hand_size * len(self.players) + self.library_size < len(PAGES),
            f"{len(PAGES)} pages are too few for {len(self.players)} hands of {self.hand_size}, "
            f"a library of {self.library_size} and a draw pile. Lower hand_size or library_size.",
        )
        self.draw_pile.add(PAGES)
        self.begin_term(self.players[0])

    def begin_term(self, starter: Student) -> None:
        hands = [student.hand for student in self.players]
        for place in (self.library, self.discard_pile, self.handed_in, *hands):
            place.move_all(to=self.draw_pile)
        self.draw_pile.shuffle()
        for hand in hands:
            self.draw_pile.deal(self.hand_size, to=hand)
        self.draw_pile.deal(self.library_size, to=self.library)
        self.assignments, self.starter, self.day = [], starter, 1
        self.term += 1
        self.say("Term {term} begins with {starter}", term=self.term, starter=starter)
        self.then(self.turn, starter)

    def turn(self, student: Student) -> None:
        self.take_a_page(student)
        self.then(self.study, student)

    def take_a_page(self, student: Student) -> None:
        if not self.draw_pile:
            self.discard_pile.move_all(to=self.draw_pile)
            self.draw_pile.shuffle()
        page = self.ask(student, "Borrow a page from the library, or draw", [*self.library, "draw"])
        if isinstance(page, Page):
            self.library.move(page, to=student.hand)
            self.say("{student} borrows {page}", student=student, page=page)
        else:
            drawn = self.draw_pile.draw(to=student.hand)
            self.say("{student} draws {page}", student=student, page=drawn)

    def study(self, student: Student) -> None:
        hand = list(student.hand)
        moves: list[Move] = [*self.finished_work(hand), *self.credit_for(hand), *hand]
        move = self.ask(student, "Hand in work, add extra credit, or discard", moves)
        if isinstance(move, Work):
            self.hand_in(student, move)
        elif isinstance(move, ExtraCredit):
            self.add_extra_credit(student, move)
        else:
            self.discard(student, move)

        if not student.hand:
            self.finish_early(student)
        elif isinstance(move, Page):
            self.pass_the_turn(student)
        else:
            self.then(self.study, student)

    def finished_work(self, hand: Sequence[Page]) -> list[Work]:
        return [*runs(hand, self.mixed_runs), *sets(hand)]

    def hand_in(self, student: Student, work: Work) -> None:
        points = POINTS[work.grade] + (self.early_bonus if self.day <= self.early_days else 0)
        student.hand.move(work.pages, to=self.handed_in)
        self.assignments.append(Assignment(student, work))
        student.score += points
        self.assignments_done += 1
        self.say(
            "{student} hands in {pages}: grade {grade}, +{points}",
            student=student,
            pages=work.pages,
            grade=work.grade,
            points=points,
        )

    def credit_for(self, hand: Sequence[Page]) -> list[ExtraCredit]:
        return [
            ExtraCredit(page, number, self.next_credit(assignment))
            for number, assignment in enumerate(self.assignments)
            for page in hand
            if assignment.takes(page)
        ]

    def next_credit(self, assignment: Assignment) -> int:
        """Each extra page on an assignment is worth more than the one before."""
        return self.extra_credit * (len(assignment.extras) + 1)

    def add_extra_credit(self, student: Student, credit: ExtraCredit) -> None:
        student.hand.move(credit.page, to=self.handed_in)
        self.assignments[credit.assignment].extras.append(credit.page)
        student.score += credit.points
        self.extra_pages += 1
        self.say("{who} adds {it.page} as extra credit: +{it.points}", who=student, it=credit)

    def discard(self, student: Student, page: Page) -> None:
        student.hand.move(page, to=self.library)
        self.say("{student} leaves {page} in the library", student=student, page=page)
        if len(self.library) > self.library_size:
            self.library.move(self.library[0], to=self.discard_pile)

    def finish_early(self, student: Student) -> None:
        student.score += self.finish_bonus
        self.early_finishes += 1
        self.say("{student} has finished everything: +{n}", student=student, n=self.finish_bonus)
        self.then(self.deadline)

    def pass_the_turn(self, student: Student) -> None:
        following = self.after(student)
        if following is not self.starter:
            self.then(self.turn, following)
        elif self.day < self.days:
            self.day += 1
            self.then(self.turn, following)
        else:
            self.then(self.deadline)

    def deadline(self) -> None:
        self.say("The deadline is here")
        for student in self.players:
            if penalty := self.late_penalty * len(student.hand):
                student.score -= penalty
                self.say("{student} loses {n} for late pages", student=student, n=penalty)
        if self.term == self.terms:
            self.mean_score = sum(student.score for student in self.players) / len(self.players)
            self.end("last term")
        self.pause(2500)
        in_order = [*self.others(self.starter), self.starter]  # This settles a tie.
        self.then(self.begin_term, min(in_order, key=lambda student: student.score))


def runs(hand: Sequence[Page], may_mix: bool) -> Iterator[Work]:
    """Chapters in a row."""
    growing: list[tuple[Page, ...]] = [(page,) for page in hand]
    for length in range(2, LONGEST + 1):
        growing = [
            (*run, page)
            for run in growing
            for page in hand
            if page.chapter == run[-1].chapter + 1 and (may_mix or page.subject == run[0].subject)
        ]
        if length >= SHORTEST:
            for run in growing:
                is_pure = all(page.subject == run[0].subject for page in run)
                yield Work(run, "run" if is_pure else "mixed run")


def sets(hand: Sequence[Page]) -> Iterator[Work]:
    """One chapter in several subjects."""
    chapters: dict[int, list[Page]] = {}
    for page in hand:
        chapters.setdefault(page.chapter, []).append(page)
    for alike in chapters.values():
        for size in range(SHORTEST, min(len(alike), LONGEST) + 1):
            yield from (Work(pages, "set") for pages in combinations(alike, size))
