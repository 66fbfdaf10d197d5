"""A table server on loopback, in this process, and people who use it without a browser."""

import asyncio
import itertools
import json
import re
import secrets
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from types import GeneratorType

import httpx
import psutil
import uvicorn
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from kibitz.folder.loading import load_game
from kibitz.studio.app import make_studio
from kibitz.table.base.messages import Event
from kibitz.table.base.settings import Settings
from kibitz.table.game_host.answers import answer_event
from kibitz.table.game_host.checkpoints import open_game
from kibitz.table.game_host.host import GameHost
from kibitz.table.game_host.link import Link
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.transport.server import server_config

from helpers import finished, write_game

PATIENCE = 30
ANY_CERTIFICATE = ssl._create_unverified_context()  # The tests' Caddy signs its own.
# The socket client reads and writes in two threads, which TLS 1.3's late tickets can upset.
ANY_CERTIFICATE.maximum_version = ssl.TLSVersion.TLSv1_2


def write_games(folder, **games):
    """A game folder for each keyword, from its rules or from a dict of `write_game`'s files."""
    for name, files in games.items():
        written = write_game(folder, **(files if isinstance(files, dict) else {"rules": files}))
        Path(written).rename(folder / name)
    return [folder / name for name in games]


class Clock:
    """A server's `seconds`, which pass only when a test adds to `now`."""

    now = 0.0

    def __call__(self):
        return self.now


class InProcessLink(Link):
    """For a test that patches the game host or looks inside it, which no worker would allow."""

    def __init__(self, lobby):
        super().__init__()
        self.host, lobby.host, lobby.shelf.host = GameHost(), self, self

    async def _run(self, method, args):
        await asyncio.sleep(0)
        result = method(self.host, *args)
        result = finished(result) if isinstance(result, GeneratorType) else result
        self._keep_pictures(self.host.new_pictures())
        return result


class Server:
    """Tables get the seeds 1, 2, 3 and so on. Use it in a `with`."""

    def __init__(self, data, port=0, in_process=False, **settings):
        settings.setdefault("workers", 0 if in_process else 1)
        settings.setdefault("seeds", itertools.count(1).__next__)
        self.lobby = Lobby(Settings(data, **settings))
        if in_process:
            InProcessLink(self.lobby)
        self.key = self.lobby.host_key
        self._listener = socket.create_server(("127.0.0.1", port))
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.app = make_studio(self.lobby, settings.get("public_url"))
        self.config = server_config(self.app)
        self._server = uvicorn.Server(self.config)
        self._thread = threading.Thread(target=self._server.run, args=([self._listener],))

    def __enter__(self):
        self._thread.start()
        while not self._server.started and self._thread.is_alive():
            time.sleep(0.01)
        return self

    def game_at(self, table):
        """A copy of the game that its worker holds."""
        brief, history = (room := self.lobby.rooms[table]).brief, room.history
        return finished(open_game(load_game(brief.folder), brief, history))[0]

    def person(self):
        return Person(self.url)

    def host(self):
        return Person(self.url, self.key)

    def seat(self, game, people=2, bots=(), **settings):
        """A game under way, with a page for each person. The first opened the table."""
        first = self.person()
        table = first.open(game, ["me", *["friend"] * (people - 1), *bots], **settings)
        pages = [first.visit(table)]
        for name in ("Ben", "Cat", "Dan")[: people - 1]:
            pages.append(self.person().visit(table))
            assert pages[-1].ask("join", name=name) is None
        for page in pages:
            page.wait_for(lambda now: now["table"]["result"] or (now["game"] or {}).get("running"))
        return pages

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join()
        self._listener.close()


class ServerProcess:
    """`kibitz serve` in a process of its own. Leaving the `with` is a kill -9."""

    def __init__(self, data, *arguments):
        self._arguments = ["serve", *map(str, arguments), "--data", str(data), "--port", "0"]

    def __enter__(self):
        command = [sys.executable, "-m", "kibitz", *self._arguments, "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url, self.key = re.search(r"(http\S+)/#key=(\S+)", next(self.process.stdout)).groups()
        return self

    def processes(self):
        return [server := psutil.Process(self.process.pid), *server.children(recursive=True)]

    def cpu_seconds(self):
        """With that of its workers."""
        return sum(sum(each.cpu_times()[:4]) for each in self.processes())

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def any_answer(question, random):
    """The details of an "answer" command."""
    keys = [option["key"] for option in question["options"]]
    if question["shape"] == "number":
        return {"keys": [question["key"]], "number": random.randint(*question["limits"])}
    count = random.randint(*question["limits"]) if question["limits"] else 1
    return {"keys": random.sample(keys, count), "asked": question["key"]}


def random_event(play, random):
    """What could come next in a `Play`."""
    if not play.pending or (play.timing == "window" and random.random() < 0.5):
        return Event("pass")
    seat = (question := random.choice(play.pending)).player.seat
    at = play.offer.earliest(seat) if play.timing == "race" else None
    return answer_event(play, seat, question.shape.at_random(random.random), at)


class Person:
    def __init__(self, url, key="", token=None, headers=None):
        self.url, self.key, self.token = url, key, token or secrets.token_urlsafe(24)
        self.headers = headers or {}
        headers = {"Kibitz-Token": self.token, "Kibitz-Key": key, **self.headers}
        self.http = httpx.Client(
            base_url=url, headers=headers, trust_env=False, verify=False, timeout=PATIENCE
        )

    def open(self, game, seats, **settings):
        """Each of `seats` is "me", "friend" or a bot's name."""
        kinds = {"me": {"here": True}, "friend": {}}
        sitting = [kinds.get(seat, {"bot": seat}) for seat in seats]
        reply = self.http.post("/api/tables", json={"game": game, "seats": sitting, **settings})
        assert reply.status_code == 200, reply.text
        return reply.json()["id"]

    def visit(self, table, **hello):
        return Visit(self, table, hello)


class Visit:
    """One open page. `heard` is every message as it was sent, and `state` the latest state."""

    def __init__(self, person, table, hello):
        address = f"{person.url.replace('http', 'ws')}/api/tables/{table}/socket"
        self.socket = connect(
            address,
            proxy=None,
            max_size=None,
            max_queue=None,
            additional_headers=person.headers,
            ssl=ANY_CERTIFICATE if address.startswith("wss") else None,
        ).__enter__()
        self.person, self.table, self.heard, self.state = person, table, [], None
        hello = {"type": "hello", "token": person.token, "key": person.key, **hello}
        with suppress(ConnectionClosed):  # A full server says so without waiting for this.
            self.socket.send(json.dumps(hello))
        self.last = self.until(lambda message: message["type"] in ("state", "closed"))

    def until(self, is_wanted):
        while True:
            self.heard.append(self.socket.recv(PATIENCE))
            message = json.loads(self.heard[-1])
            if message["type"] == "state":
                self.state = message
            if is_wanted(message):
                return message

    def wait_for(self, holds):
        """Until `holds` is true of the state."""
        while not holds(self.state):
            self.until(lambda message: message["type"] == "state")
        return self.state

    def send(self, kind, **details):
        details.setdefault("id", secrets.token_hex(6))
        self.socket.send(json.dumps({"type": kind, **details}))
        return details["id"]

    def reply_to(self, name):
        """None if the command was done, or else why it was refused."""
        return self.until(lambda message: message.get("id") == name).get("message")

    def ask(self, kind, **details):
        return self.reply_to(self.send(kind, **details))

    def catch_up(self):
        """Hear all that was sent so far: an empty chat line does nothing but get its reply."""
        assert self.ask("chat", text="", id="catch up") is None
        return self

    def again(self, server=None):
        """Reload the page, on a new server if one is given."""
        self.close()
        person = self.person
        return Person(server.url if server else person.url, person.key, person.token).visit(
            self.table
        )

    def told(self, kind):
        return [message for message in map(json.loads, self.heard) if message["type"] == kind]

    @property
    def log(self):
        lines = []
        for news in (state["game"]["log"] for state in self.told("state") if state["game"]):
            lines = [*([] if news["fresh"] else lines[: news["from"]]), *news["lines"]]
        return [text for _, _, text in lines]

    @property
    def chat(self):
        return [line["text"] for message in self.told("chat") for line in message["lines"]]

    @property
    def scene(self):
        return self.state["game"]["scene"]

    @property
    def result(self):
        return self.state["table"]["result"]

    @property
    def question(self):
        game = self.state["game"]
        return game and game["scene"] and game["scene"]["question"]

    def key_of(self, label):
        return next(each["key"] for each in self.question["options"] if each["label"] == label)

    def answer(self, *labels, **details):
        keys = [self.key_of(label) for label in labels]
        details.setdefault("asked", self.question["key"])
        return self.ask("answer", seat=self.state["you"]["seat"], keys=keys, **details)

    def close(self):
        self.socket.close()
