"""Kills the server, and then its workers, during play, and looks for every acknowledged answer.

Usage: python benchmarks/table_kills.py [KILLS] [TABLES]
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from killing import kill_during_play, kill_workers_during_play

if __name__ == "__main__":
    kills, tables = map(int, [*sys.argv[1:], *["50", "12"][len(sys.argv) - 1 :]])
    for victim, kill in (("the server", kill_during_play), ("a worker", kill_workers_during_play)):
        with tempfile.TemporaryDirectory() as folder:
            counters = kill(Path(folder), kills, tables)
        acknowledged = sum(each.acknowledged for each in counters)
        resent = sum(each.stored_unacknowledged for each in counters)
        print(f"{kills} kills of {victim}: all {acknowledged:,} acknowledged answers were kept.")
        print(f"  {resent} had been stored but not acknowledged. Sent again, each counted once.")
