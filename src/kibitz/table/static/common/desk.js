// What the host's two pages share.

import { h } from "./dom.js";
import { topBar } from "./frame.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {{value: string, detail: string, clear?: boolean}} Cell
 * @typedef {{heading: string, columns: string[], rows: {label: string, cells: Cell[]}[],
 *   notes: string[]}} Figures
 */

const SHORT_VERSION = 8;

/** The game that the address names, as in /lab?game=ID. */
export function askedGame() {
  return new URLSearchParams(location.search).get("game");
}

/** @param {string} game */
export function about(game) {
  return `?${new URLSearchParams({ game })}`;
}

/**
 * @param {"Feedback" | "Lab"} title
 * @param {string} game
 */
export function deskBar(title, game) {
  const other = title === "Lab" ? "Feedback" : "Lab";
  document.title = `${title} · Kibitz`;
  return topBar(title, h("a.button", { href: `/${other.toLowerCase()}${about(game)}` }, other));
}

/** @param {string} fingerprint */
export function versionName(fingerprint) {
  return `Rules version ${fingerprint.slice(0, SHORT_VERSION)}`;
}

/** @param {Figures} figures */
export function figuresTable({ columns, rows, notes }) {
  const cell = (/** @type {Cell} */ { value, detail, clear }) =>
    h("td", { class: clear && "clear" }, h("b", {}, value), h("small", {}, detail));
  const head = [h("td"), columns.map((name) => h("th", { scope: "col" }, name))];
  const body = rows.map(({ label, cells }) =>
    h("tr", { key: label }, h("th", { scope: "row" }, label), cells.map(cell)),
  );
  return [
    h("table.figures", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
    notes.length > 0 && h("p.fine", {}, notes.join(" ")),
  ];
}
