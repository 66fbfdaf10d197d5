// The PDF and the exports.

import { download } from "../common/api.js";
import { h } from "../common/dom.js";
import { confirmed, field, select } from "../common/frame.js";
import { usualPaper } from "../common/printing.js";
import { count } from "../common/words.js";

/** @type {Record<string, [string, string]>} Each kind's name, and how its file's name ends. */
const KINDS = {
  pdf: ["A PDF to print and cut", ".pdf"],
  png: ["A picture of each card", "-png.zip"],
  vtt: ["VirtualTabletop", ".vtt"],
  tts: ["Tabletop Simulator", "-tts.zip"],
  "sell-sheet": ["A sell sheet", "-sell-sheet.pdf"],
};
const PAPERS = { a4: "A4", letter: "Letter" };
const BACKS = { none: "None", duplex: "On the other side", fold: "To fold over" };
const SHOPS = { none: "None", "game-crafter": "The Game Crafter", mpc: "MakePlayingCards" };

/** @type {Record<string, string>} */
const order = { kind: "pdf", paper: usualPaper(), backs: "none", preset: "none", base_url: "" };
let [isBusy, refusal] = [false, ""];

/**
 * @param {string} game
 * @param {number} flawed How many cards have a problem.
 * @param {() => void} render
 */
export function filesView(game, flawed, render) {
  const { kind } = order;
  const among = (/** @type {string} */ key, /** @type {Record<string, string>} */ offered) =>
    select({ key, value: order[key] }, Object.entries(offered), (value) => {
      order[key] = value;
      render();
    });
  const onclick = async () => {
    const question = `Go ahead with ${count(flawed, "problem")}?`;
    const why = "The marked cards will come out as they are shown.";
    if (isBusy || (flawed && !(await confirmed(question, why, "Go ahead")))) return;
    [isBusy, refusal] = [true, ""];
    render();
    const query = new URLSearchParams({ ...order, anyway: String(flawed > 0) });
    const path = `/api/cards/${encodeURIComponent(game)}/files/${kind}?${query}`;
    await download(path, game.replace(/\.\w+$/, "") + KINDS[kind][1]).catch((error) => {
      refusal = error.message;
    });
    isBusy = false;
    render();
  };
  const names = Object.fromEntries(Object.entries(KINDS).map(([key, [name]]) => [key, name]));
  const oninput = (/** @type {any} */ { target }) => (order.base_url = target.value);
  const address = h("input", { value: order.base_url, oninput, placeholder: "https://…" });
  return h(
    "section.panel",
    { "aria-label": "Print and share" },
    h("h2", {}, "Print and share"),
    field("Make", among("kind", names)),
    KINDS[kind][1].endsWith(".pdf") && field("Paper", among("paper", PAPERS)),
    kind === "pdf" && field("Backs", among("backs", BACKS)),
    kind === "png" && field("A print shop's bleed", among("preset", SHOPS)),
    kind === "tts" && field("The web folder that will hold the pictures", address),
    h("button.primary", { onclick, "aria-disabled": isBusy }, isBusy ? "Making it…" : "Download"),
    refusal && h("p.wrong", { role: "alert" }, refusal),
  );
}
