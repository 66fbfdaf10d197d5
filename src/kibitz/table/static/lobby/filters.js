// Narrowing the shelf down by words, players, time and kind.

import { h } from "../common/dom.js";
import { select } from "../common/frame.js";
import { count, sentence } from "../common/words.js";

/** @typedef {import("../common/types.js").Listed} Listed */

const MINUTES = [5, 10, 15, 30, 60];
const GROUP_SIZE = /(?:for )?(\d+)[ -]?(?:players?|people)/i;
const REBUILT = "reconstruction";

/** It is kept in the page's history, so that Back finds it again. */
export const wanted = { words: "", party: "", minutes: "", kind: "" };
Object.assign(wanted, history.state?.wanted);

/** @param {Listed} game A game that cannot be loaded has only a name. */
export function isWanted(game) {
  const { id, name, summary = "", players, minutes } = game;
  const text = `${id} ${name} ${summary} ${kindsOf(game)} games`.toLowerCase();
  const [asked = "", size = ""] = wanted.words.match(GROUP_SIZE) ?? [];
  const seats = (/** @type {number} */ party) =>
    !party || (players && players[0] <= party && party <= players[1]);
  return (
    [wanted.party, size].map(Number).every(seats) &&
    (!wanted.minutes || (minutes ?? Infinity) <= Number(wanted.minutes)) &&
    (!wanted.kind || kindsOf(game).includes(wanted.kind)) &&
    wanted.words
      .replace(asked, "")
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word))
  );
}

/** @param {Listed} game */
function kindsOf({ kinds = [], reconstruction }) {
  return reconstruction ? [...kinds, REBUILT] : kinds;
}

/**
 * @param {Listed[]} games
 * @param {() => void} render
 */
export function filtersView(games, render) {
  const want = (/** @type {keyof typeof wanted} */ name, /** @type {string} */ value) => {
    wanted[name] = value;
    history.replaceState({ wanted }, "");
    render();
  };
  /**
   * @param {keyof typeof wanted} name
   * @param {string} label
   * @param {string[][]} choices
   */
  const filter = (name, label, choices) =>
    select(
      { key: name, value: wanted[name], "aria-label": label },
      /** @type {[string, string][]} */ (choices),
      (value) => want(name, value),
    );
  const most = Math.max(...games.map((game) => game.players?.[1] ?? 0));
  const sizes = Array.from({ length: most }, (_, at) => [`${at + 1}`, count(at + 1, "player")]);
  const times = MINUTES.map((minutes) => [`${minutes}`, `Up to ${minutes} min`]);
  const kinds = [...new Set(games.flatMap(kindsOf))].sort().map((kind) => [kind, sentence(kind)]);
  const oninput = (/** @type {any} */ event) => want("words", event.target.value);
  return h(
    "div.filters",
    { role: "search" },
    h("input", {
      type: "search",
      placeholder: "Find a game",
      "aria-label": "Find a game",
      value: wanted.words,
      oninput,
    }),
    filter("party", "Group size", [["", "Any group"], ...sizes]),
    filter("minutes", "Playing time", [["", "Any time"], ...times]),
    filter("kind", "Kind of game", [["", "Any kind"], ...kinds]),
  );
}
