"""`check` at its full size on every game, timed on one core. The tests play fewer games of each.

Usage: python benchmarks/checks.py [GAME ...]
"""

import sys
import time

from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.lab.checks.suite import run_checks, setups_to_check
from kibitz.lab.workers.pool import start_workers

if __name__ == "__main__":
    failed = False
    for game in sys.argv[1:] or bundled_ids():
        began = time.process_time()
        with start_workers(1) as workers:
            checkup = run_checks(workers, setups_to_check(load_game(game), None, None, {}, 0))
        seconds, verdict = time.process_time() - began, checkup.problems or "passes"
        print(f"{game:16}{checkup.setups:3} setups {seconds:5.1f} s  {verdict}", flush=True)
        failed |= bool(checkup.problems)
    sys.exit(failed)
