"""Charts are drawn in another process, since their JavaScript engine may abort the one it is in."""

import atexit
import json
import subprocess
import sys
from contextlib import suppress
from functools import cache

from kibitz.engine.base.data import Json

_SERVER = """
import json, signal, sys, vl_convert
signal.signal(signal.SIGINT, signal.SIG_IGN)
for line in sys.stdin:
    print(json.dumps(vl_convert.vegalite_to_svg(json.loads(line))), flush=True)
"""


@cache
def _process() -> "subprocess.Popen[bytes]":
    pipes = subprocess.PIPE
    command = [sys.executable, "-P", "-c", _SERVER]
    process = subprocess.Popen(command, stdin=pipes, stdout=pipes, stderr=subprocess.DEVNULL)
    atexit.register(_stop, process)
    return process


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError):
        process.communicate()


def svg_of(spec: Json) -> str:
    """Empty if it cannot be drawn. A page then shows the chart's numbers instead."""
    try:
        process = _process()
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps(spec).encode() + b"\n")
        process.stdin.flush()
        return str(json.loads(process.stdout.readline()))
    except (OSError, ValueError):
        return ""
    except BaseException:  # After Ctrl-C, its answer would be taken for the next chart's.
        _stop(_process())
        _process.cache_clear()
        raise
