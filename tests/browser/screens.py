"""One person's browser."""

import json
import re
from pathlib import Path
from random import Random

from axe_playwright_python.base import AXE_SCRIPT
from serving import PATIENCE, Person

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1440, "height": 900}
UPRIGHT, SIDEWAYS = {"width": 390, "height": 720}, {"width": 780, "height": 360}

# No pixel is looked at, so none is drawn. Layout, clicks and the loading of pictures are as usual.
UNPAINTED = 'addEventListener("DOMContentLoaded", () => document.documentElement.style.opacity = 0)'
AIM = Path(__file__).with_name("aiming.js").read_text().rstrip(";\n")
# A bot may end the game after the aim was taken, and put a way out of the table in that place.
# The page ignores such a click for a moment, but a busy computer can be later than that.
SPARE_THE_RESULT = """addEventListener("click", (event) => {
  if (!event.target.closest('[aria-label="The result"], a[href]')) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true, once: true })"""
AUDIT = """async () => {
  await Promise.allSettled(document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
    .map((each) => each.finished));
  const serious = (rule) => ["serious", "critical"].includes(rule.impact);
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  const found = violations.filter(serious).flatMap((rule) =>
    rule.nodes.map((node) => `${rule.id}: ${node.html}\n${node.failureSummary}`));
  const isTooWide = document.documentElement.scrollWidth > innerWidth;
  return isTooWide ? [...found, "The page is wider than the screen."] : found;
}"""

BROKEN_PICTURES = """async () => {
  const pictures = [...document.querySelectorAll("img:not([loading=lazy])")];
  const loads = await Promise.allSettled(pictures.map((picture) => picture.decode()));
  return pictures.filter((_, at) => loads[at].status === "rejected").map((each) => each.src);
}"""


class Screen:
    """`page` is Playwright's, and `person` is the same person without a browser.

    A console error or a request to another server goes in `faults`, which fails the test.
    """

    def __init__(self, chromium, server, host, size, motion, stranger, touch=False):
        self.url, self.faults, self.chance = server.url, [], Random(len(chromium.contexts)).random
        self.person = Person(server.url, server.key if host else "")
        stored = {"kibitz.token": self.person.token, "kibitz.key": self.person.key}
        storage = [
            {"name": name, "value": value}
            for name, value in stored.items()
            if value and not stranger
        ]
        self.context = chromium.new_context(
            base_url=server.url,
            viewport=size,
            has_touch=touch,
            is_mobile=touch,
            reduced_motion="no-preference" if motion else "reduce",
            storage_state={"origins": [{"origin": server.url, "localStorage": storage}]},
        )
        self.context.set_default_timeout(1000 * PATIENCE)
        self.context.on("console", self._hear)
        self.context.on("weberror", lambda failure: self.faults.append(failure.error.stack))
        self.context.on("request", self._watch)
        self.page = self.context.new_page()

    def _hear(self, message):
        if message.type == "error":
            self.faults.append(f"{message.text} ({message.location['url']})")

    def _watch(self, request):
        if not request.url.startswith((f"{self.url}/", f"blob:{self.url}/", "data:")):
            self.faults.append(f"A request went to {request.url}")

    def forgive(self, words):
        """For the error that a test set out to cause, such as a refusal's "status of 400"."""
        self.page.evaluate("0")  # Events arrive only while Playwright is being called.
        assert any(words in fault for fault in self.faults), self.faults
        self.faults = [fault for fault in self.faults if words not in fault]

    def sit_down(self, game, seats, **settings):
        """Open a table, as `Person.open` does, and go to it."""
        table = self.person.open(game, seats, **settings)
        self.page.goto(f"/tables/{table}")
        return table

    def join(self, table, name):
        self.page.goto(f"/tables/{table}")
        self.page.get_by_label("Your name").fill(name)
        self.button("Take a seat").click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def panel(self, name):
        """Open the log, the chat or another of the panels beside the table."""
        self.page.locator(".tabs button", has_text=name).click()
        return self.page.get_by_role("region", name=name, exact=True)

    def lit(self, label):
        """The lit thing on the table whose label starts with these words."""
        named = self.page.get_by_role("button", name=re.compile(rf"^{re.escape(label)}\b", re.I))
        return named.and_(self.page.locator("[data-lit]"))

    def aim(self, favourite=None):
        """Wait for something to be lit, and say where it is. None if the game is over."""
        return self.page.evaluate(AIM, [self.chance(), favourite])

    def click_a_move(self, favourite=None):
        """Click something that is lit, with the mouse. False if the game is over."""
        point = self.aim(favourite)
        if point:
            self.page.evaluate(SPARE_THE_RESULT)
            self.page.mouse.click(*point)
        return bool(point)

    def play(self, most_clicks=200, favourite=None):
        """Click at random until the game is over, or the clicks run out. Returns how many."""
        clicks = 0
        while clicks < most_clicks and self.click_a_move(favourite):
            clicks += 1
        return clicks

    def end_the_game(self):
        self.panel("Seats")
        self.button("End it now").click()
        self.button("End the game").click()

    def summary(self, table):
        """What the server holds of a finished game."""
        return self.person.http.get(f"/api/tables/{table}/summary").raise_for_status().json()

    def broken_pictures(self):
        return self.page.evaluate(BROKEN_PICTURES)

    def audit(self, sizes=(PHONE, DESKTOP)):
        """At each size: no serious axe-core violation, and nothing to scroll sideways."""
        page, before = self.page, self.page.viewport_size
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for size in sorted(sizes, key=lambda size: size != before):
            page.set_viewport_size(size)
            found = page.evaluate(AUDIT)
            assert not found, f"At {json.dumps(size)}:\n" + "\n".join(found)
        page.set_viewport_size(before)

    def close(self):
        self.context.close()
        self.person.http.close()
