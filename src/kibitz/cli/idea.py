from typing import Annotated

from typer import Option

from kibitz.cli import common

SHORT_SEEDS = 1_000_000  # Few enough digits to read out to a class.


def idea(
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed deals the same idea. [default: any]")
    ] = None,
    as_json: common.AsJson = False,
) -> None:
    """Deal a design prompt: two mechanics, a theme, a goal and a constraint."""
    from secrets import randbelow

    from kibitz.starters.ideas import deal_idea

    seed = randbelow(SHORT_SEEDS) if seed is None else seed
    dealt = deal_idea(seed)
    if as_json:
        mechanics = [mechanic._asdict() for mechanic in dealt.mechanics]
        common.print_json({"seed": seed, **dealt._asdict(), "mechanics": mechanics})
        return
    first, second = (f"{name}: {about}" for name, about in dealt.mechanics)
    print(f"Mechanics   {first}\n            {second}")
    print(f"Theme       {dealt.theme}\nGoal        {dealt.goal}\nConstraint  {dealt.constraint}")
    print(f"\nDeal it again with `kibitz idea --seed {seed}`. Start on it with `kibitz new DIR`.")
