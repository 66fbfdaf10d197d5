"""What Windows and Macs do to a server, acted out here. scripts/wine comes closer."""

import asyncio
import mimetypes
import resource
import socket

import pytest
from serving import Server

from kibitz.table.base import limits
from kibitz.table.transport.app import STATIC
from kibitz.table.transport.event_loop import report_unless_a_visitor_left, until_accepted


def test_a_failed_accept_is_tried_again_unless_the_listener_is_closed():
    errors = []

    async def accept(_):
        if errors:
            raise errors.pop()
        return "a visitor"

    with socket.socket() as listener:
        errors += [ConnectionResetError(), OSError()]
        assert asyncio.run(until_accepted(accept, listener)) == "a visitor"
    errors += [OSError()]
    with pytest.raises(OSError):
        asyncio.run(until_accepted(accept, listener))


def test_only_a_visitor_who_left_goes_unreported(caplog):
    (left := OSError("left")).winerror = 64
    with asyncio.Runner() as runner:
        for error in (left, ConnectionResetError("reset"), OSError("fault")):
            context = {"message": str(error), "exception": error}
            report_unless_a_visitor_left(runner.get_loop(), context)
    assert caplog.messages == ["fault"]


def test_a_macs_limit_on_open_files_is_raised(tmp_path):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (1024, before[1]))
        with Server(tmp_path):
            assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] > limits.SOCKETS
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_no_file_takes_its_type_from_the_registry(tmp_path, monkeypatch):
    samples = {file.suffix: file for file in STATIC.rglob("*.*")}
    mimetypes.init()
    for suffix in samples:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-wrong")
    with Server(tmp_path) as server:
        for file in samples.values():
            reply = server.host().http.get(f"/static/{file.relative_to(STATIC)}")
            assert "x-wrong" not in reply.raise_for_status().headers["content-type"]
