"""How many proven flaws a playtest names, and how often it warns of a sound twin.

Usage: python benchmarks/flawed/lab.py SECONDS NAME... [--only FLAW_OR_GAME,...]

A name is a game's, or `tuning` or `set-aside`. A useless option counts even as a note.
Every game starts with an empty cache, and the lab never gets the personas that prove a flaw.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from manifests import Flaw, SoundGame, games_in

KINDS = {
    "seat": ["seat-advantage"],
    "difficulty": ["difficulty"],
    "stall": ["stall", "dead-end"],
    "ties": ["ties"],
}


def playtest(game: SoundGame, flaw: Flaw | None, seconds: str) -> dict:
    with tempfile.TemporaryDirectory() as scratch:
        folder = game.copy_to(Path(scratch), flaw)
        command = [sys.executable, "-m", "kibitz", "playtest", folder, "--time", seconds, "--json"]
        private = dict.fromkeys(["KIBITZ_CACHE", "KIBITZ_DATA"], scratch)
        done = subprocess.run(
            command, cwd=scratch, env=os.environ | private, stdout=subprocess.PIPE
        )
    return json.loads(done.stdout)


def is_named(flaw: Flaw, findings: list[dict]) -> bool:
    counted = [f for f in findings if f["severity"] != "note" or flaw.kind == "useless-option"]
    if flaw.kind in KINDS:
        return any(finding["kind"] in KINDS[flaw.kind] for finding in counted)
    titles = " ".join(finding["title"] for finding in counted)
    return all(re.search(rf"\b{re.escape(name)}\b", titles) for name in flaw.names)


if __name__ == "__main__":
    flags = argparse.ArgumentParser()
    flags.add_argument("seconds")
    flags.add_argument("names", nargs="+")
    flags.add_argument("--only", type=lambda text: text.split(","))
    given, named, warned = flags.parse_args(), list[bool](), list[bool]()
    for game in games_in(*given.names):
        for flaw in (None, *game.flaws):
            name, began = flaw.name if flaw else game.path.name, time.time()
            if given.only and name not in given.only:
                continue
            report = playtest(game, flaw, given.seconds)
            if flaw:
                named.append(is_named(flaw, report["findings"]))
                result = f"{flaw.kind}: {'named' if named[-1] else 'MISSED'}"
            else:
                warned.append(any(each["severity"] != "note" for each in report["findings"]))
                result = f"sound: {'WARNED' if warned[-1] else 'cleared'}"
            print(f"{name}, {result}, in {time.time() - began:.0f} s. {report['trust']['why']}")
            for each in report["findings"]:
                print(f"  {each['severity']}: {each['title']}")
            for each in report["too_few_games"]:
                print(f"  open: {each['seemed'] or each['question']}")
            sys.stdout.flush()
    print(f"{sum(named)} of {len(named)} flaws were named.")
    print(f"{sum(warned)} of {len(warned)} sound games got a warning.")
