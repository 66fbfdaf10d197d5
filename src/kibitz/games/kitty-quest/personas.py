from components import Clothing, total
from rules import DONE, KEEP, Kitty, KittyQuest, Take, TakeOff, Wear

from kibitz import Choice, persona


@persona
def stylist(game: KittyQuest, me: Kitty, choice: Choice) -> object:
    """Takes any cat. Dresses for the obstacle ahead if it is face up, and else for even stats."""
    if choice.options == ["roll"] or not me.cat:
        return None
    if "special" in choice.prompt:
        return choice.options[0]
    obstacle, cat, worn = game.known_obstacle(me.space.rarity), me.cat.top, list(me.wearing)

    def worth(outfit: list[Clothing]) -> tuple[int, int]:
        stats = total([cat, *outfit])
        short = game.shortfall(stats, obstacle) if obstacle else 0
        # Each further point in a stat adds less, so even stats are worth most.
        return -short, sum(points * (24 - points) for points in stats)

    def outfit_after(option: object) -> list[Clothing]:
        if option in (DONE, KEEP):
            return worn
        if isinstance(option, TakeOff):
            return [card for card in worn if card != option.card]
        new = option.card if isinstance(option, Wear | Take) else me.on_offer.top
        return [new, *(card for card in worn if card.slot != new.slot)]

    return choice.best(lambda option: worth(outfit_after(option)))
