from typing import Annotated

from typer import Argument, Option

from kibitz.cli import common


def serve(
    folders: Annotated[
        list[str] | None, Argument(metavar="[FOLDER]...", help="Your own games, to offer too.")
    ] = None,
    port: common.Port = None,
    data: common.DataFolder = None,
    share: common.Share = False,
    address: common.Address = None,
    public_url: Annotated[
        str | None,
        Option(metavar="URL", help="Serve invited guests through your HTTPS proxy or tunnel."),
    ] = None,
    no_browser: common.NoBrowser = False,
) -> None:
    """Open a lobby, to play in a browser with friends and bots."""
    from kibitz.folder.catalogue import find_folder
    from kibitz.studio import app

    sources = [find_folder(folder) for folder in folders or ()]
    lobby = app.open_lobby(data, sources, share, address, public_url)

    async def check() -> None:
        for source in sources:
            await lobby.shelf.latest(source.name)

    app.prepare(lobby, check())
    app.host(lobby, "/", port, no_browser)
