"""Poker's betting: blinds, raises, all-ins and side pots, and who wins a showdown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.players import Player

P = TypeVar("P")


class Bettor(Player):
    """The score is the chips that a player has not put in."""

    bet = 0  # Put in during this round of betting.
    staked = 0  # Put in during this hand, the bet included.


B = TypeVar("B", bound=Bettor)


@dataclass
class Betting(Generic[B]):
    """The betting of one hand. `seats` start on the dealer's left, and end with the dealer.

    `waiting` holds those who have yet to act in this round, the next one first.
    """

    seats: list[B]
    big_blind: int
    pot_limit: bool = True
    folded: list[B] = field(default_factory=list)
    waiting: list[B] = field(default_factory=list)
    acted: list[B] = field(default_factory=list)
    to_match: int = 0
    full_raise: int = 0

    @property
    def live(self) -> list[B]:
        """Those who have not folded."""
        return [player for player in self.seats if player not in self.folded]

    @property
    def pot(self) -> int:
        return sum(player.staked for player in self.seats)

    def post_blinds(self, small_blind: int) -> tuple[B, B]:
        """Open the first round. Returns who posted the small blind, and who the big one."""
        # Between two players, the dealer posts the small blind.
        small, big = self.seats[:2] if len(self.seats) > 2 else reversed(self.seats)
        self.open_round()
        _put_in(small, small_blind)
        _put_in(big, self.big_blind)
        self.to_match = self.big_blind  # Even if the big blind is short of it.
        self._await([*self._after(big), big])
        return small, big

    def open_round(self) -> None:
        for player in self.seats:
            player.bet = 0
        self.to_match, self.full_raise, self.acted = 0, self.big_blind, []
        self._await(self.seats)

    def owed(self, player: B) -> int:
        """What a call costs. At 0 it is a check."""
        return max(0, min(min(self.to_match, self._reach(player)) - player.bet, player.score))

    def raises(self, player: B) -> range:
        """The totals to which a player may bet or raise. There may be none."""
        all_in, behind = player.bet + player.score, self.to_match - player.bet
        # An all-in of less than a full raise gives no new raise to those who have acted.
        is_closed = player in self.acted and behind < self.full_raise
        if is_closed or min(all_in, self._reach(player)) <= self.to_match:
            return range(0)
        least = self.to_match + self.full_raise
        most = max(least, self.to_match + behind + self.pot) if self.pot_limit else all_in
        return range(min(least, all_in), min(most, all_in) + 1)

    def fold(self, player: B) -> None:
        self._note_action(player)
        self.folded.append(player)
        self._await(self.waiting[1:])

    def call(self, player: B) -> None:
        """Call, or check if nothing is owed."""
        self._note_action(player)
        _put_in(player, self.owed(player))
        self._await(self.waiting[1:])

    def raise_to(self, player: B, total: int) -> None:
        """Bet, or raise."""
        if total not in self.raises(player):
            raise RulesError(f"{player} cannot raise to {total}. Choose from `raises(player)`.")
        self._note_action(player)
        _put_in(player, total - player.bet)
        self.to_match, self.full_raise = total, max(self.full_raise, total - self.to_match)
        self._await(self._after(player))

    def return_uncalled(self) -> dict[B, int]:
        """Once a round is over, give back the part of a bet that nobody matched."""
        *_, second, first = sorted(self.seats, key=lambda player: player.staked)
        extra = first.staked - second.staked
        _put_in(first, -extra)
        return {first: extra} if extra else {}

    def pots(self) -> list[tuple[int, list[B]]]:
        """The main pot and then each side pot: its chips, and who can win it."""
        live, pots, counted = self.live, [], 0
        levels = sorted({player.staked for player in live})
        for level in levels:
            cap = self.pot if level == levels[-1] else level
            chips = sum(min(player.staked, cap) for player in self.seats) - counted
            pots.append((chips, [player for player in live if player.staked >= level]))
            counted += chips
        return pots

    def pay_out(self, hands: Mapping[B, Any]) -> list[dict[B, int]]:
        """Give each pot to the best of the `hands` that can win it. Returns each pot's shares."""
        paid = []
        for chips, rivals in self.pots():
            is_contested = len(rivals) > 1  # A lone player need show no hand.
            winners = best_of({each: hands[each] for each in rivals}) if is_contested else rivals
            paid.append(split_pot(chips, winners))
        for player in self.seats:
            player.score += sum(shares.get(player, 0) for shares in paid)
            player.bet = player.staked = 0
        return paid

    def _reach(self, player: B) -> int:
        """The most that any rival could have in this round."""
        return max((each.bet + each.score for each in self.live if each is not player), default=0)

    def _after(self, player: B) -> list[B]:
        place = self.seats.index(player)
        return self.seats[place + 1 :] + self.seats[:place]

    def _await(self, players: list[B]) -> None:
        """Nobody acts who has folded, is all in, or has no rival left to bet against."""
        self.waiting = [
            player
            for player in players
            if player.score and player not in self.folded and self._reach(player) > player.bet
        ]

    def _note_action(self, player: B) -> None:
        if self.waiting[:1] != [player]:
            raise RulesError(f"It is not {player}'s turn to bet. The next to act is `waiting[0]`.")
        if player not in self.acted:
            self.acted.append(player)


def _put_in(player: Bettor, wanted: int) -> None:
    chips = min(wanted, player.score)
    player.score -= chips
    player.bet += chips
    player.staked += chips


def best_of(hands: Mapping[P, Any]) -> list[P]:
    """All who hold the greatest hand, in the order given."""
    best = max(hands.values(), default=None)
    return [player for player, hand in hands.items() if hand == best]


def split_pot(pot: int, winners: Sequence[P]) -> dict[P, int]:
    """Each winner's share, as even as can be. Odd points go one each, from the first winner on."""
    if not winners:
        raise ValueError("A pot needs at least one winner.")
    share, odd = divmod(pot, len(winners))
    return {winner: share + (place < odd) for place, winner in enumerate(winners)}
