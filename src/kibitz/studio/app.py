"""The table's app with the host's pages on it, and what `serve` and `play` share."""

import asyncio
import os
import sys
import threading
import webbrowser
from collections.abc import Coroutine, Sequence
from pathlib import Path
from typing import Any, TypeVar

from fastapi import FastAPI

from kibitz.engine.base.errors import BadInput
from kibitz.folder.catalogue import is_a_design
from kibitz.studio import feedback_routes, lab_routes, paper_routes
from kibitz.studio.bot_baseline import BotGames
from kibitz.studio.cards import routes as card_routes
from kibitz.studio.cards.desks import Desks
from kibitz.studio.cleanup import tidy
from kibitz.studio.lab_runs import LabRuns
from kibitz.studio.printing import Prints
from kibitz.table.base.auth import hashed
from kibitz.table.base.settings import Settings
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.storage.home import data_folder
from kibitz.table.transport.addresses import checked_address, checked_public_url
from kibitz.table.transport.app import make_app
from kibitz.table.transport.server import Addresses, serve

T = TypeVar("T")


def make_studio(lobby: Lobby, shared_address: str | None = None) -> FastAPI:
    app = make_app(lobby, shared_address)
    app.state.bot_games, app.state.lab_runs = BotGames(lobby.settings), LabRuns(lobby.settings)
    app.state.prints = Prints()
    app.state.desks = Desks(lobby.settings.data, hashed(f"cards {lobby.host_key}"))
    app.state.closing.callback(app.state.desks.close)
    app.state.closing.callback(app.state.bot_games.close)
    app.state.closing.push_async_callback(app.state.lab_runs.cancel)
    for routes in (paper_routes, feedback_routes, lab_routes, card_routes):
        app.include_router(routes.router)
    return app


def _started(lobby: Lobby, shared_address: str | None) -> FastAPI:
    tidy(lobby.settings)
    return make_studio(lobby, shared_address)


def open_lobby(
    data: Path | None,
    folders: Sequence[Path],
    share: bool,
    address: str | None = None,
    public_url: str | None = None,
) -> Lobby:
    if public_url is not None and (share or address is not None):
        raise BadInput(
            "With --public-url, every guest comes through the proxy. "
            "Leave out --share and --address, which would let them in without HTTPS."
        )
    address = None if address is None else checked_address(address)
    public_url = None if public_url is None else checked_public_url(public_url)
    return Lobby(Settings(data_folder(data), share or bool(address), folders, address, public_url))


def prepare(lobby: Lobby, work: Coroutine[Any, Any, T]) -> T:
    """Do something in the lobby before it is served."""
    try:
        return asyncio.run(work)
    except BaseException:
        lobby.close()
        raise


def host(lobby: Lobby, page: str, port: int | None, no_browser: bool) -> None:
    def announce(addresses: Addresses) -> None:
        link = f"{addresses.hosts}{page}#key={lobby.host_key}"
        if not addresses.is_ours and page == "/":
            raise BadInput(
                f"A server is already using {lobby.settings.data}. Open {link}, "
                "or stop that server, or choose another folder with --data."
            )
        print(f"Open {link}\nThat link makes you the host, so keep it to yourself.")
        if addresses.is_ours and any(map(is_a_design, lobby.settings.folders)):
            print(f"Then see every card, and choose their look, at {addresses.hosts}/cards")
        if not addresses.is_ours:
            print("The table is on the server that was already running, with that one's settings.")
        elif lobby.settings.public_url:
            print(f"Point your proxy or tunnel at {addresses.local}. Guests come by invitation.")
        elif addresses.shared == addresses.local:
            print(
                "This computer seems to be on no network. To let others in, join one and start "
                "again, or give the address that they can reach with --address."
            )
        elif addresses.shared:
            print(f"Others on your network can open {addresses.shared}")
            if not lobby.settings.address:
                print("If they cannot, give this computer's right address with --address.")
        else:
            print("Only this computer can connect. Add --share to play with friends nearby.")
        if addresses.is_ours:
            print(f"Tables are kept in {lobby.settings.data}. Ctrl-C stops the server.")
        sys.stdout.flush()
        if not no_browser and sys.stdout.isatty():
            _browse(link)

    try:
        serve(lobby, port, announce, _started)
    except KeyboardInterrupt:
        print("Stopped. Every table is saved.")


def _browse(link: str) -> None:
    # With no display, Linux would start a text browser over the server's own terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        opener = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
        opener.start()
        opener.join(1)
