"""A bare spreadsheet: how soon a saved cell shows on the Cards page, and a free table's answers.

Usage: python benchmarks/day_one.py

A save is timed until Chromium has decoded the changed card's picture. The first comes while the
deck is still being proofread. A move is timed from its sending until both players have the result.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, sync_playwright

from kibitz.folder.designs.free_table import Gesture

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from browser.finding import find_chromium
from designing import card_rows, save_workbook
from serving import Person, ServerProcess

SAVES, MOVES = 10, 300
TARGET_SECONDS, TABLE_CARDS, TARGET_MS = {100: 1, 1000: 3}, 500, 100
SHOWN = """(words) => [...document.querySelectorAll(".changed img")]
  .some((picture) => picture.alt.includes(words) && picture.complete && picture.naturalWidth)"""


def saves(browser: Browser, place: Path, count: int) -> list[float]:
    sheet, seconds = save_workbook(place / f"{count}.xlsx", rows := card_rows(count)), []
    with ServerProcess(place / f".data{count}", sheet) as server:
        page = browser.new_page()
        page.goto(f"{server.url}/cards#key={server.key}")
        page.wait_for_function(SHOWN.replace(".changed", ".deck"), arg="Card0005", polling=10)
        for nth in range(SAVES):
            rows[nth * count // SAVES][4] = words = f"Edit number {nth}, then draw a card."
            save_workbook(sheet, rows)
            began = time.perf_counter()
            page.wait_for_function(SHOWN, arg=words, polling=10)
            seconds.append(time.perf_counter() - began)
            time.sleep(0.5)
        page.close()
    return seconds


def moves(place: Path) -> list[float]:
    sheet, random = save_workbook(place / "table.xlsx", card_rows(TABLE_CARDS)), Random(0)
    with ServerProcess(place / ".data", sheet) as server:
        host = Person(server.url, server.key)
        table = host.open(sheet.name, ["me", "friend"])
        pages, milliseconds = [host.visit(table), Person(server.url).visit(table)], []
        pages[1].ask("join", name="Ben")
        for nth in range(MOVES):
            page = pages[nth % 2]
            seen = page.wait_for(lambda now: now["game"]["running"])["game"]["view"]
            piles = sorted(seen["game"]["piles"], key=lambda pile: -len(pile["cards"]))
            deed = random.choice(["place", "place", "give", "flip", "shuffle", "count"])
            pile = random.choice(piles) if deed in ("flip", "count") else piles[0]
            move = Gesture(deed, pile["id"], pile["stamp"], len(pile["cards"]) - 1, nth % 2)
            made = move._replace(x=random.randrange(1200), y=400, is_up=True, amount=1)._asdict()
            began = time.perf_counter()
            page.send("answer", seat=nth % 2, keys=[seen["question"]["key"]], made=made)
            for each in pages:
                each.wait_for(lambda now, nth=nth: now["table"]["design"]["moves"] > nth)
            milliseconds.append(1000 * (time.perf_counter() - began))
            time.sleep(0.05)
    return milliseconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        for count, target in TARGET_SECONDS.items():
            seconds = saves(browser, Path(folder), count)
            print(
                f"{count:,} cards: a saved cell shows in {statistics.median(seconds):.2f} s, "
                f"and {max(seconds):.2f} s at worst (target {target} s)"
            )
        browser.close()
        times = moves(Path(folder))
    typical, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"A free table of {TABLE_CARDS} cards answers in {typical:.0f} ms, "
        f"and 95% of moves within {slow:.0f} ms (target {TARGET_MS} ms)"
    )


if __name__ == "__main__":
    main()
