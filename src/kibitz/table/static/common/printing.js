// The button that fetches a print-and-play PDF, and the setup that this browser played last.

import { download, recall, remember, session } from "./api.js";
import { h } from "./dom.js";
import { toast } from "./frame.js";
import { sentence, settingText } from "./words.js";

/**
 * `options` are only those that differ from the edition's, so that the rest follow an edit.
 * @typedef {{edition: string, options: Record<string, import("./types.js").Setting>}} Choice
 * @typedef {Choice & {copy: string}} Order
 * @typedef {import("./types.js").Listed} Listed
 */

const USES_LETTER = /-(US|CA|MX|PH|CL|CO)\b/i;

/** @type {Set<string>} */
const busy = new Set();

let remembered = "";

export function usualPaper() {
  return USES_LETTER.test(navigator.language) ? "letter" : "a4";
}

/**
 * It is written only when it changes, so that an idle page never overrules a later one.
 * @param {import("./types.js").Table} table
 */
export function rememberSetup({ game, edition, changed }) {
  const setup = JSON.stringify({ edition, options: changed });
  if (changed && setup !== remembered) remember(`setup.${game}`, (remembered = setup));
}

/**
 * As much of the last setup played as the game still offers.
 * @param {Listed} game
 * @returns {Choice}
 */
export function lastSetup(game) {
  /** @type {Choice | null} */
  const last = JSON.parse(recall(`setup.${game.id}`) || "null");
  if (!last || !Object.hasOwn(game.editions, last.edition))
    return { edition: game.edition, options: {} };
  return differences(game, last);
}

/**
 * @param {Listed} game
 * @param {Choice} choice
 * @returns {Choice}
 */
export function differences(game, { edition, options }) {
  const usual = game.editions[edition];
  const changed = Object.entries(options).filter(
    ([name, value]) => Object.hasOwn(usual, name) && String(value) !== String(usual[name]),
  );
  return { edition, options: Object.fromEntries(changed) };
}

/** @param {Choice} choice */
function setupText({ edition, options }) {
  const settings = Object.entries(options).map(
    ([name, value]) => `${name.replaceAll("_", " ")} ${settingText(value).toLowerCase()}`,
  );
  const parts = edition === "default" ? settings : [`${edition} edition`, ...settings];
  return sentence(parts.join(", "));
}

/**
 * @param {{id: string, name: string}} game
 * @param {Choice} shown What the button names.
 * @param {() => Order | Promise<Order>} order What to print, asked for at the press.
 * @param {() => void} render
 */
export function printButton({ id, name }, shown, order, render) {
  if (session.invited) return null; // It shows every card.
  const paper = usualPaper();
  const fetchPdf = async () => {
    const { copy, edition, options } = await order();
    const query = new URLSearchParams({ paper, edition, options: JSON.stringify(options) });
    const file = edition === "default" ? id : `${id}-${edition}`;
    await download(`/boxes/${copy}/print.pdf?${query}`, `${file}.pdf`);
  };
  const onclick = async () => {
    if (busy.has(id)) return;
    busy.add(id);
    render();
    await fetchPdf().catch(toast);
    busy.delete(id);
    render();
  };
  const [words, setup] = [busy.has(id) ? "Making the PDF…" : "Print and play", setupText(shown)];
  return h(
    "button.print",
    { type: "button", onclick, "aria-label": `${words}: ${name}`, "aria-description": setup },
    h("span", {}, words),
    setup && h("small", {}, setup),
  );
}
