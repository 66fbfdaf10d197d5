from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kibitz.cli import common


def play(
    game: Annotated[
        str,
        Argument(metavar="GAME", help="A bundled game's id, a game folder, or a record to replay."),
    ],
    players: common.Players = None,
    edition: common.Edition = None,
    settings: common.Settings = None,
    bots: Annotated[
        str | None, Option(metavar="A,B", help="A bot for each seat after yours, or one for all.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Deal a known game. [default: secret]")
    ] = None,
    name: Annotated[str, Option("--name", metavar="NAME", help="Your name at the table.")] = "",
    new: Annotated[
        bool, Option("--new", help="Start a solo game afresh, and keep the unfinished one.")
    ] = False,
    port: common.Port = None,
    data: common.DataFolder = None,
    share: common.Share = False,
    no_browser: common.NoBrowser = False,
) -> None:
    """Play a game against bots in a browser, or step through a record.

    With your own folder, the game follows each edit that you save. A solo game goes on
    from where you left it.
    """
    import asyncio

    from kibitz.folder.loading import load_game
    from kibitz.folder.saved_games import open_record
    from kibitz.studio import app
    from kibitz.table.lobby import launch

    if game.lower().endswith(".json") and not Path(game).is_dir():
        saved = open_record(Path(game))
        lobby = app.open_lobby(data, share, [saved.folder.path])
        page = f"/replays/{asyncio.run(launch.open_replay(lobby, saved))}"
    else:
        folder, options = load_game(game), common.parse_settings(settings)
        wish = launch.plan_game(
            folder, players, edition, options, common.parse_bots(bots), seed, name
        )
        lobby = app.open_lobby(data, share, [folder.path])
        common.name_the_edition(wish.setup)
        table = None if new else asyncio.run(launch.game_to_resume(lobby, wish))
        if table:
            print(f"Going on with your game of {folder.name}. Add --new to start another.")
        page = f"/tables/{table or asyncio.run(launch.open_table(lobby, wish))}"
        if wish.is_design:
            print(f"Save a file in {folder.path}, and the table takes up the change.")
    app.host(lobby, page, port, no_browser)
