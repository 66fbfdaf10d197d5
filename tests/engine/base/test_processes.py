"""Waiting for worker processes, and their priority."""

import _thread
import signal
import subprocess
import sys
import threading
from concurrent.futures import Future

import pytest

from kibitz.engine.base.processes import NICENESS, result_of


def test_a_ctrl_c_that_wakes_no_wait_is_still_heard(request):
    """`interrupt_main` only leaves a note for Python, as Ctrl-C does on Windows."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job has none.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    future = Future()
    give_up = threading.Timer(30, future.set_result, [None])
    give_up.start()
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, _thread.interrupt_main).start()
        result_of(future)
    give_up.cancel()
    assert not future.done()


def test_long_work_yields_to_the_tables():
    code = "from kibitz.engine.base.processes import *; lower_priority(); print(os.nice(0))"
    assert int(subprocess.check_output([sys.executable, "-c", code])) >= NICENESS
