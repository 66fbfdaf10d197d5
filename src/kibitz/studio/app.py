"""What `serve` and `play` share."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

if TYPE_CHECKING:
    from kibitz.table.lobby.lobby import Lobby
    from kibitz.table.transport.server import Addresses

Port = Annotated[int | None, Option(metavar="N", help="The port. [default: 8357, or a free one]")]
Share = Annotated[bool, Option("--share", help="Let others on your network join.")]
NoBrowser = Annotated[bool, Option("--no-browser", help="Only print the link.")]


def open_lobby(data: Path | None, share: bool, folders: Sequence[Path]) -> Lobby:
    from kibitz.cli.pressing import lobby_pdf
    from kibitz.studio.jobs import TableLab
    from kibitz.table.base.settings import Settings
    from kibitz.table.lobby.lobby import Lobby
    from kibitz.table.storage.home import data_folder

    return Lobby(Settings(data_folder(data), share, folders, TableLab(), lobby_pdf))


def host(lobby: Lobby, page: str, port: int | None, no_browser: bool) -> None:
    from kibitz.engine.base.errors import BadInput
    from kibitz.table.transport.server import serve

    def announce(addresses: Addresses) -> None:
        link = f"{addresses.local}{page}#key={lobby.host_key}"
        if not addresses.is_ours and page == "/":
            raise BadInput(
                f"A server is already using {lobby.settings.data}. Open {link}, "
                "or stop that server, or choose another folder with --data."
            )
        print(f"Open {link}\nThat link makes you the host, so keep it to yourself.")
        if not addresses.is_ours:
            print("The table is on the server that was already running, with that one's settings.")
        elif addresses.shared == addresses.local:
            print("This computer is on no network. Join one, and start again, to let others in.")
        elif addresses.shared:
            print(f"Others on your network can open {addresses.shared}")
        else:
            print("Only this computer can connect. Add --share to play with friends nearby.")
        if addresses.is_ours:
            print(f"Tables are kept in {lobby.settings.data}. Ctrl-C stops the server.")
        sys.stdout.flush()
        if not no_browser and sys.stdout.isatty():
            _browse(link)

    try:
        serve(lobby, port, announce)
    except KeyboardInterrupt:
        print("Stopped. Every table is saved.")


def _browse(link: str) -> None:
    import os
    import threading
    import webbrowser

    # With no display, Linux would start a text browser over the server's own terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        opener = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
        opener.start()
        opener.join(1)
