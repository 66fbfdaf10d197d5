"""The free table: a game whose only rules are those of cardboard. Anyone may move at any time.

Its records must go on replaying, so change what a move does only by adding a new one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from kibitz.engine.base.wording import count
from kibitz.engine.components.cards import Card, Hidden, back_of, printing_of
from kibitz.engine.components.declarations import option
from kibitz.engine.components.players import Player
from kibitz.engine.components.zones import Zone, zone
from kibitz.engine.decisions.compositions import compose
from kibitz.engine.decisions.personas import Choice, persona
from kibitz.engine.rules.game import Game
from kibitz.engine.rules.setups import MOST_TURNS
from kibitz.folder.designs.decks import Deck, SheetCard
from kibitz.folder.designs.stock import Line, Slot, deliveries_in

WIDTH, HEIGHT = 1200, 700  # A card is 100 wide. A pile's place is that of its middle.
HAND = -1
MOST_PILES, MOST_DICE = 600, 20
TAKEN = "Someone has just moved that card."

Deed = Literal[
    "place", "stack", "give", "deal", "flip", "turn", "shuffle", "search", "show",
    "count", "roll", "score", "steal", "gather", "nothing",
]  # fmt: skip


class Gesture(NamedTuple):
    """One move. It is about a `pile`, or the player's own hand, as that was at its `stamp`.

    `card` is a place in that, or -1 for all of it. `to` is a pile or a seat, or -1 for everyone.
    """

    deed: Deed
    pile: int = HAND
    stamp: int = 0
    card: int = -1
    to: int = -1
    x: Annotated[int, range(WIDTH + 1)] = 0
    y: Annotated[int, range(HEIGHT + 1)] = 0
    is_up: bool = False
    amount: Annotated[int, range(-9999, 10_000)] = 0


@dataclass
class Pile:
    """Its cards all lie one way up. `counters` has those on each card, which everyone sees.

    While it lies face down, `back` is what shows, whoever may remember the card.
    """

    id: int
    cards: Zone[Any]
    x: int
    y: int
    name: str = ""
    back: Hidden | None = None
    turn: int = 0
    stamp: int = 0
    counters: list[int] = field(default_factory=list)


class Sitter(Player):
    hand: Zone[Any] = zone(seen_by="owner")
    stamp = 0


@persona
def idle(game: Any, me: Any, choice: Choice) -> object:
    """Does nothing. A free table has no rules for a bot to play by."""
    return choice.wait


class FreeTable(Game[Sitter]):
    """A free table, with no rules enforced."""

    player_count = 1, 8
    default_players = 2
    max_turns = MOST_TURNS

    stock = option("", "Kibitz sets it, when the sheet gains or loses cards during a game.")

    LINES: ClassVar[Sequence[Line]] = ()
    CARDS: ClassVar[Sequence[Card]] = ()  # One for each line.

    piles: list[Pile] = []
    box: Zone[Any] = zone(seen_by="nobody")
    made = 0
    dice: list[tuple[int, int]] = []
    _spare: list[Zone[Any]] = []
    _decks: list[str] = []
    _moves = _delivered = 0

    def setup(self) -> None:
        self._take_deliveries()
        for pile in self.piles:
            pile.cards.shuffle()

    def turn(self) -> None:
        self._take_deliveries()
        self._moves += 1
        for pile in self.piles:
            pile.back = Hidden(back_of(pile.cards.top)) if pile.cards.seen_by == "nobody" else None
        free = {
            player: compose(
                Gesture, stand_in=[Gesture("nothing")], check=partial(self._why_not, player)
            )
            for player in self.players
        }
        if move := self.race("Move anything", free):
            getattr(self, f"_{move.choice.deed}")(move.player, move.choice)

    # The sheet's cards

    def _take_deliveries(self, early: bool = False) -> None:
        if self._delivered and not self.stock:
            return
        for delivery in deliveries_in(self.stock, self.LINES)[self._delivered :]:
            if delivery.moves > self._moves and not early:
                return
            for slot in delivery.withdrawn:
                self._withdraw(self._card_for(slot))
            for deck, slots in delivery.decks.items():
                self._deliver(deck, slots)
            self._delivered += 1

    def _card_for(self, slot: Slot) -> Card:
        return SheetCard(slot) if isinstance(slot, str) else self.CARDS[slot]

    def _deliver(self, deck: str, slots: list[Slot]) -> None:
        decks = [deck if isinstance(slot, str) else self.LINES[slot].deck for slot in slots]
        pile = self._home_of(deck if deck in decks else decks[0])
        for slot, back in zip(slots, decks, strict=True):
            pile.cards.add([self._card_for(slot)], back=back)
            if self._delivered:
                pile.cards.move(pile.cards.top, to=pile.cards, bottom=True)
        pile.counters[:0] = [0] * len(slots)
        if self._delivered:
            cards = count(len(slots), "card")
            self.say("The sheet adds {cards} under the {deck} pile", cards=cards, deck=deck)

    def _withdraw(self, like: Card) -> None:
        """Of its copies, the one that is least in play."""
        holders: list[Pile | Sitter] = [*sorted(self.piles, key=lambda pile: not pile.name)]
        for holder in [*holders, *self.players]:
            cards = holder.cards if isinstance(holder, Pile) else holder.hand
            for at, card in enumerate(cards):
                if printing_of(card) == printing_of(like):
                    cards.move(card, to=self.box)
                    holder.stamp += 1
                    if isinstance(holder, Pile):
                        del holder.counters[at]
                        self._clear_away(holder)
                    return self.say("The sheet has lost {name}, so it goes", name=like.name)

    # What may be done

    def _why_not(self, player: Sitter, move: Gesture) -> str | None:
        deed, seats = move.deed, range(len(self.players))
        if deed in ("give", "score", "steal") and move.to not in seats:
            return "There is no such player."
        if deed == "roll" and not (2 <= move.to <= 1000 and 1 <= move.amount <= MOST_DICE):
            return f"Roll 1 to {MOST_DICE} dice, with 2 to 1,000 sides."
        if deed == "steal" and not self.players[move.to].hand:
            return "That hand is empty."
        if deed in ("roll", "score", "steal", "gather", "nothing"):
            return None
        source = player if move.pile == HAND else self._pile(move.pile)
        if source is None or (source.stamp != move.stamp and deed not in ("count", "turn")):
            return TAKEN
        cards = self._cards_in(player, move)
        if not cards or not -1 <= move.card < len(cards):
            return TAKEN
        if (move.pile == HAND) != (deed == "show") and deed not in ("place", "stack", "give"):
            return "That cannot be done there."
        if deed == "stack" and (move.to == move.pile or self._pile(move.to) is None):
            return "Someone has just moved that pile."
        if deed == "show" and move.to not in (-1, *seats):
            return "There is no such player."
        if deed == "deal" and move.amount < 1:
            return "Deal at least 1 card."
        if deed == "place" and len(self.piles) >= MOST_PILES:
            return f"The table holds {MOST_PILES} piles. Stack some."
        return None

    def _pile(self, number: int) -> Any:
        return next((pile for pile in self.piles if pile.id == number), None)

    def _cards_in(self, player: Sitter, move: Gesture) -> Zone[Any]:
        return player.hand if move.pile == HAND else self._pile(move.pile).cards

    # Piles

    def _zone(self, is_up: bool) -> Zone[Any]:
        """A game never loses a zone, so those of piles that are gone are used again."""
        seen_by: Literal["everyone", "nobody"] = "everyone" if is_up else "nobody"
        for at, spare in enumerate(self._spare):
            if spare.seen_by == seen_by:
                return self._spare.pop(at)
        return self.new_zone("pile", seen_by)

    def _new_pile(self, x: int, y: int, is_up: bool, name: str = "") -> Pile:
        self.made += 1
        self.piles.append(pile := Pile(self.made, self._zone(is_up), x, y, name))
        return pile

    def _home_of(self, deck: str) -> Pile:
        if deck not in self._decks:
            self._decks.append(deck)
        row, column = divmod(self._decks.index(deck) % 45, 9)
        named = next((pile for pile in self.piles if pile.name == deck), None)
        return named or self._new_pile(80 + 130 * column, 100 + 130 * row, False, deck)

    def _clear_away(self, pile: Pile) -> None:
        if not pile.cards:
            self.piles.remove(pile)
            self._spare.append(pile.cards)

    def _carry(self, player: Sitter, move: Gesture, to: Pile | Sitter) -> list[Card]:
        """The card that the move names, or all of them, with their counters."""
        source, cards = (
            player if move.pile == HAND else self._pile(move.pile),
            self._cards_in(player, move),
        )
        part = slice(None) if move.card < 0 else slice(move.card, move.card + 1)
        carried, target = cards[part], to.cards if isinstance(to, Pile) else to.hand
        counters = source.counters[part] if isinstance(source, Pile) else [0] * len(carried)
        if move.card < 0:
            cards.move_all(to=target)
        elif isinstance(source, Pile) and move.card == len(cards) - 1:
            cards.draw(to=target)
        else:
            cards.move(carried[0], to=target)
        source.stamp += 1
        to.stamp += 1
        if isinstance(to, Pile):
            to.counters += counters
        if isinstance(source, Pile):
            del source.counters[part]
            self._clear_away(source)
        return carried

    def _called(self, pile: Pile) -> object:
        if pile.name or len(pile.cards) > 1:
            return f"the {pile.name} pile" if pile.name else f"a pile of {len(pile.cards)}"
        return pile.cards.top

    def _tell(self, line: str, player: Sitter, cards: list[Card], **more: object) -> None:
        self.say(
            line, player=player, cards=cards if len(cards) < 4 else f"{len(cards)} cards", **more
        )

    # The moves

    def _place(self, player: Sitter, move: Gesture) -> None:
        source = self._pile(move.pile)
        is_whole = source is not None and (move.card < 0 or len(source.cards) == 1)
        if is_whole and move.is_up == (source.cards.seen_by == "everyone"):
            self.piles.remove(source)
            self.piles.append(source)
            source.x, source.y, source.stamp = move.x, move.y, source.stamp + 1
            return self.say("{player} moves {pile}", player=player, pile=self._called(source))
        cards = self._carry(player, move, self._new_pile(move.x, move.y, move.is_up))
        self._tell(
            "{player} lays {cards} face {way}", player, cards, way="up" if move.is_up else "down"
        )

    def _stack(self, player: Sitter, move: Gesture) -> None:
        target = self._pile(move.to)
        called, cards = self._called(target), self._carry(player, move, target)
        if move.amount < 0:
            for card in reversed(cards):
                target.cards.move(card, to=target.cards, bottom=True)
            target.counters = target.counters[-len(cards) :] + target.counters[: -len(cards)]
        way = "under" if move.amount < 0 else "on"
        self._tell("{player} puts {cards} {way} {pile}", player, cards, way=way, pile=called)

    def _give(self, player: Sitter, move: Gesture) -> None:
        taker = self.players[move.to]
        line = "{player} takes {cards}" if taker is player else "{player} gives {cards} to {taker}"
        self._tell(line, player, self._carry(player, move, taker), taker=taker)

    def _deal(self, player: Sitter, move: Gesture) -> None:
        pile, takers = self._pile(move.pile), [*self.others(player), player]
        called, dealt = self._called(pile), min(move.amount * len(takers), len(pile.cards))
        for nth in range(dealt):
            self._carry(player, move._replace(card=len(pile.cards) - 1), takers[nth % len(takers)])
        self.say(
            "{player} deals {cards} from {pile}",
            player=player,
            cards=count(dealt, "card"),
            pile=called,
        )

    def _flip(self, player: Sitter, move: Gesture) -> None:
        pile = self._pile(move.pile)
        before, pile.cards = pile.cards, self._zone(pile.cards.seen_by == "nobody")
        called = self._called(Pile(0, before, 0, 0, pile.name))
        before.deal(len(before), to=pile.cards)
        self._spare.append(before)
        pile.counters.reverse()
        pile.stamp += 1
        self.say("{player} turns over {pile}", player=player, pile=called)

    def _turn(self, player: Sitter, move: Gesture) -> None:
        pile = self._pile(move.pile)
        pile.turn = (pile.turn + move.amount) % 4
        self.say("{player} turns {pile}", player=player, pile=self._called(pile))

    def _shuffle(self, player: Sitter, move: Gesture) -> None:
        pile = self._pile(move.pile)
        pile.cards.shuffle()
        pile.counters, pile.stamp = [0] * len(pile.cards), pile.stamp + 1
        self.say("{player} shuffles {pile}", player=player, pile=self._called(pile))

    def _search(self, player: Sitter, move: Gesture) -> None:
        pile = self._pile(move.pile)
        pile.cards.reveal(to=player)
        self.say("{player} looks through {pile}", player=player, pile=self._called(pile))

    def _show(self, player: Sitter, move: Gesture) -> None:
        cards = player.hand[:] if move.card < 0 else [player.hand[move.card]]
        reader = None if move.to < 0 else self.players[move.to]
        player.hand.reveal(cards, to=reader)
        self.say(
            "{player} shows {cards} to {reader}",
            player=player,
            cards=cards,
            reader=reader or "everyone",
        )

    def _count(self, player: Sitter, move: Gesture) -> None:
        pile = self._pile(move.pile)
        pile.counters[-1] += move.amount
        line = "{player} sets the counters on {card} to {count}"
        self.say(line, player=player, card=pile.cards.top, count=pile.counters[-1])

    def _roll(self, player: Sitter, move: Gesture) -> None:
        self.dice = [(self.roll(move.to), move.to) for _ in range(move.amount)]
        self.say("{player} rolls {results}", player=player, results=[each for each, _ in self.dice])

    def _score(self, player: Sitter, move: Gesture) -> None:
        scorer = self.players[move.to]
        scorer.score += move.amount
        self.say(
            "{player} sets {scorer}'s score to {score}",
            player=player,
            scorer=scorer,
            score=scorer.score,
        )

    def _steal(self, player: Sitter, move: Gesture) -> None:
        victim = self.players[move.to]
        victim.hand.move(card := victim.hand.random_card(), to=player.hand)
        victim.stamp, player.stamp = victim.stamp + 1, player.stamp + 1
        self.say("{player} takes {card} from {victim}", player=player, card=card, victim=victim)

    def _gather(self, player: Sitter, move: Gesture) -> None:
        """Every card goes back to its deck, which is shuffled."""
        self._take_deliveries(early=True)  # After a rewind, some may not be due yet.
        loose, self.piles = [pile.cards for pile in self.piles], []
        for place in (*loose, *(each.hand for each in self.players)):
            for card in place[::-1]:
                place.move(card, to=self._home_of(back_of(card)).cards)
        self._spare += loose
        for pile in self.piles:
            pile.cards.shuffle()
            pile.counters = [0] * len(pile.cards)
        for each in self.players:
            each.stamp += 1
        self.say("{player} gathers and shuffles all the cards", player=player)

    def _nothing(self, player: Sitter, move: Gesture) -> None:
        pass


def free_table_for(decks: Sequence[Deck]) -> type[FreeTable]:
    rows = [
        (deck.name, [*copies]) for deck in decks for _, copies in groupby(deck.cards, printing_of)
    ]
    lines = [Line(deck, cards[0].name, len(cards)) for deck, cards in rows]
    return type("FreeTable", (FreeTable,), {"LINES": lines, "CARDS": [c[0] for _, c in rows]})
