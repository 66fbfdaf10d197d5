from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kibitz.cli import common
from kibitz.cli.bot_flags import BotFlags, with_bot_flags


@with_bot_flags
def compare(
    game: common.GameName,
    other: Annotated[str | None, Argument(metavar="[OTHER]", help="A second game folder.")] = None,
    vary: common.Vary = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Games for each variant, in place of --time.")
    ] = None,
    time: common.Seconds = 30,
    out: Annotated[Path, Option(metavar="FILE", help="The HTML report.")] = Path("comparison.html"),
    *,
    flags: BotFlags,
    as_json: common.AsJson = False,
) -> None:
    """Play versions of a game with the same shuffles and dice, and say how they differ."""
    from kibitz.report.base.files import save
    from kibitz.studio.comparing import run_comparison

    names = [game] if other is None else [game, other]
    common.require_page(out)
    with common.progress_bar() as progress:
        played = run_comparison(
            names,
            vary or [],
            flags.trial_arguments(),
            (flags.jobs, flags.cluster),
            games,
            time,
            out.parent,
            progress,
        )

    from kibitz.report.pages.comparison_page import render_comparison
    from kibitz.report.results.variants import comparison_data, show_comparison

    rerun = played.command(names)
    out = save(out, render_comparison(played.title, played.variants, played.trust, rerun))
    if as_json:
        common.print_json(
            comparison_data(played.variants, played.trust) | {"report": str(out.resolve())}
        )
    else:
        show_comparison(played.title, played.variants, played.trust, out, rerun)
