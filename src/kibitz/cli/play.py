from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kibitz.cli import common


def play(
    game: Annotated[
        str,
        Argument(metavar="GAME", help="A bundled game, a game folder, a spreadsheet, or a record."),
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
        bool,
        Option("--new", help="Start afresh, and keep the unfinished game."),
    ] = False,
    port: common.Port = None,
    data: common.DataFolder = None,
    share: common.Share = False,
    address: common.Address = None,
    no_browser: common.NoBrowser = False,
) -> None:
    """Play a game against bots in a browser, or step through a record.

    With your own folder, the game follows each edit that you save. A solo game goes on
    from where you left it. A spreadsheet with no rules gets a free table.
    """
    from kibitz.engine.base.errors import BadInput
    from kibitz.folder.catalogue import find_folder
    from kibitz.folder.saved_games import read_record
    from kibitz.studio import app
    from kibitz.table.lobby import launch

    is_record = game.lower().endswith(".json") and not Path(game).is_dir()
    record = read_record(Path(game)) if is_record else None
    options, named_bots = common.parse_settings(settings), common.parse_bots(bots)
    try:
        source = find_folder(record.game if record else game)
    except BadInput as error:
        raise BadInput(f"{game} needs its game. {error}") if record else error from None

    async def open_page() -> str:
        if record:
            return f"/replays/{await launch.open_replay(lobby, source, record, game)}"
        wish = await launch.plan_game(
            lobby, source, players, edition, options, named_bots, seed, name
        )
        common.name_edition_among(wish.config.edition, wish.box.lid.listing["editions"])
        table = None if new else await launch.game_to_resume(lobby, wish)
        if table:
            print(f"Going on with your game of {wish.box.lid.name}. Add --new to start another.")
        table = table or await launch.open_table(lobby, wish)
        if wish.is_design:
            saved = source.name if source.is_file() else f"a file in {source}"
            print(f"Save {saved}, and the table takes up the change.")
        return f"/tables/{table}"

    lobby = app.open_lobby(data, [source], share, address)
    app.host(lobby, app.prepare(lobby, open_page()), port, no_browser)
