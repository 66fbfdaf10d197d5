// The host's Cards page: the whole deck as its sheet is saved.

import { request } from "../common/api.js";
import { about, askedGame } from "../common/desk.js";
import { h } from "../common/dom.js";
import { select, show, speak, toast, topBar } from "../common/frame.js";
import { count } from "../common/words.js";
import { choicesView } from "./choices.js";
import { filesView } from "./files.js";
import { Gallery } from "./gallery.js";

/**
 * @typedef {{name: string, copies: number, where: string, picture: string, words: string}} Card
 * @typedef {{name: string, label: string, back: string, colour: string, cards: Card[]}} Deck
 * @typedef {{title: string, decks: Deck[], notes: string[], settings: any, choices: any}} Spread
 * @typedef {{version: string, trouble: string | null, unread: number, file: string,
 *   problems: Record<string, string[]>}} News
 * @typedef {{keys: string[], value: string | string[]}} Change
 */

const [ASK_AGAIN_MS, WHEN_LOST_MS] = [150, 2000];

/** @type {News} */
let news = { version: "", trouble: null, unread: 0, file: "", problems: {} };
/** @type {Spread | null} */
let spread = null;
/** @type {string[]} */
let games = [];
let game = "";
const gallery = new Gallery(render);

export async function start() {
  document.title = "Cards · Kibitz";
  ({ games } = await request("GET", "/api/cards"));
  if (!games.length)
    throw new Error("This page shows your own cards. Start with: kibitz play cards.xlsx");
  game = games.find((each) => each === askedGame()) ?? games[0];
  render();
  follow();
}

/** It goes on while the tab is hidden, since the spreadsheet is often in front of it. */
async function follow() {
  let wait = ASK_AGAIN_MS;
  const before = JSON.stringify(news);
  try {
    const path = `/api/cards/${encodeURIComponent(game)}?known=${news.version}`;
    const { spread: saved, ...latest } = await request("GET", path);
    news = latest;
    if (saved) {
      gallery.compare(spread, saved);
      if (spread) speak("The cards have changed.");
      spread = saved;
    }
  } catch (error) {
    news = { ...news, trouble: /** @type {Error} */ (error).message };
    wait = WHEN_LOST_MS;
  }
  if (JSON.stringify(news) !== before) render();
  setTimeout(follow, wait);
}

/** @param {Change[]} changes */
function choose(...changes) {
  request("PUT", `/api/cards/${encodeURIComponent(game)}/settings`, { changes }).catch(toast);
}

function render() {
  const other =
    games.length > 1 &&
    select(
      { value: game, "aria-label": "Game" },
      games.map((each) => [each, each]),
      (chosen) => (location.search = about(chosen)),
    );
  const flawed = Object.keys(news.problems).length;
  show(
    topBar(["Cards", spread && h("small", {}, ` ${spread.title}`)], other),
    h(
      "main.desk.cards-page",
      {},
      h("div.shown", {}, statusView(flawed), spread && gallery.view(spread, news.problems)),
      spread &&
        h("div.knobs", {}, choicesView(spread, news.file, choose), filesView(game, flawed, render)),
    ),
  );
}

/** @param {number} flawed */
function statusView(flawed) {
  const cards = spread?.decks.flatMap((deck) => deck.cards) ?? [];
  const copies = cards.reduce((sum, card) => sum + card.copies, 0);
  const verdict = news.unread
    ? `Checking ${news.unread} more…`
    : !flawed && "Every card is ready to print.";
  return h(
    "div.status",
    {},
    news.trouble &&
      h(
        "p.wrong",
        { role: "alert" },
        news.trouble,
        spread && h("small", {}, "These are the cards from before that."),
      ),
    spread
      ? h(
          "p.tally",
          {},
          h("b", {}, `${count(copies, "card")}, ${cards.length} different. `),
          verdict,
          gallery.filter(flawed),
        )
      : !news.trouble && h("p.lead", { role: "status" }, "Laying out the cards…"),
    spread?.notes.map((note) => h("p.note", {}, note)),
  );
}
