// Where a blind playtest's link leads: the game, its rules, and a table of one's own.

import { pictureUrl, recall, remember, request } from "../common/api.js";
import { h, submitted } from "../common/dom.js";
import { field, show, showFailure, showWaiting, toast, topBar } from "../common/frame.js";
import { rulebook } from "../common/rulebook.js";
import { count } from "../common/words.js";

/**
 * @typedef {Pick<import("../common/types.js").Listed, "summary" | "facts" | "icon" | "box"> &
 *   Pick<import("../common/types.js").TableRow, "edition" | "options"> & {players: number}} Offered
 */

/** @param {string} id */
export async function start(id) {
  showWaiting("Finding the game…");
  /** @type {{title: string, table: string | null, game: Offered | null}} */
  const { title, table, game } = await request("GET", `/api/playtests/${id}`);
  document.title = `${title} · Kibitz`;
  if (!game) return showFailure(`This playtest of ${title} has all the players that it needs.`);
  const rivals = game.players > 1 ? ` against ${count(game.players - 1, "bot")}` : "";
  const icon = h("img", { src: pictureUrl(game.box, game.icon), alt: "" });
  show(
    topBar(title),
    h(
      "main.sheet.welcome",
      {},
      h(
        "div.blurb",
        { style: { "--felt": game.box.felt } },
        h("div.lid", {}, icon),
        h("p", {}, game.summary),
      ),
      h(
        "p",
        {},
        `You are invited to playtest this game${rivals}. Read the rules, play, and answer a few questions at the end. The designer sees your name, your moves and your answers.`,
      ),
      table
        ? h("a.button.primary", { href: `/tables/${table}` }, "Back to your table")
        : nameForm(id),
      h("h2", {}, "The rules"),
      rulebook(game.box, game.players, game),
    ),
  );
}

/** @param {string} id */
function nameForm(id) {
  const onsubmit = submitted(({ name }) => {
    remember("name", name.trim());
    request("POST", `/api/playtests/${id}/tables`, { name }).then(
      (table) => (location.href = `/tables/${table.id}`),
      toast,
    );
  });
  const name = { name: "name", maxlength: 24, autocomplete: "nickname", value: recall("name") };
  return h(
    "form.inline",
    { onsubmit },
    field("Your name, if you like", h("input", name)),
    h("button.primary", {}, "Start playing"),
  );
}
