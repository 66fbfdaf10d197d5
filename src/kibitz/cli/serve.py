from typing import Annotated

from typer import Argument

from kibitz.cli import common


def serve(
    folders: Annotated[
        list[str] | None, Argument(metavar="[FOLDER]...", help="Your own games, to offer too.")
    ] = None,
    port: common.Port = None,
    data: common.DataFolder = None,
    share: common.Share = False,
    no_browser: common.NoBrowser = False,
) -> None:
    """Open a lobby, to play in a browser with friends and bots."""
    from kibitz.folder.loading import load_game
    from kibitz.studio import app

    paths = [load_game(folder).path for folder in folders or ()]
    app.host(app.open_lobby(data, share, paths), "/", port, no_browser)
