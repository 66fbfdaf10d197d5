// The collages on the wall: to look at, to vote on and to save.

import { h } from "./dom.js";
import { collageView, saveButton } from "./pictures.js";

/**
 * @typedef {import("./types.js").View} View
 * @typedef {import("./types.js").Table} Table
 */

const PLACES = ["", "1st", "2nd", "3rd", "4th"];

/**
 * The latest show. Between laps and at the end, the earlier ones follow it.
 * @param {View} view
 * @param {Table} table
 * @param {() => void} [close]
 */
export function galleryView(view, table, close) {
  const { gallery, phase, lap, laps } = view.game;
  const shows = close || (phase === "prizes" && lap === laps) ? gallery : gallery.slice(-1);
  const wall = (/** @type {import("./types.js").Exhibit[]} */ show) => {
    const hung = show.map((exhibit, seat) => exhibitView(exhibit, seat, view, table));
    // One cannot vote for one's own, so it hangs last.
    if (phase === "vote" && view.seat !== null) hung.push(...hung.splice(view.seat, 1));
    return h("div.wall", {}, ...hung);
  };
  return h(
    "div.gallery",
    { tabindex: 0, role: "group", "aria-label": "The gallery" },
    close && h("button.primary", { onclick: close, "data-name": "door" }, "Back to the board"),
    ...shows
      .toReversed()
      .flatMap((show) => [h("h3", {}, `The show after lap ${show[0].lap} of ${laps}`), wall(show)]),
  );
}

/**
 * @param {import("./types.js").Exhibit} exhibit
 * @param {number} seat
 * @param {View} view
 * @param {Table} table
 */
function exhibitView({ lap, collage, line, place, points }, seat, view, table) {
  const panels = view.players.flatMap((player) => player.panels); // They may have changed hands.
  const [name, page] = [table.names[seat], collageView(collage, panels, table)];
  const option = view.game.phase === "vote" && view.question?.options.find((o) => o.value === seat);
  const rank = option ? table.picked.indexOf(option.key) + 1 : 0;
  const ballot = option && {
    "aria-label": `${name}'s collage${rank ? `, ranked ${PLACES[rank]}` : ""}`,
    "aria-description": page.ariaLabel,
    "aria-pressed": rank > 0,
    "data-move": option.key,
    "data-name": `seat ${seat}`,
    onclick: () => table.pick(option.key),
  };
  const ribbon = place ? `${PLACES[place]} · +${points}` : PLACES[rank];
  return h(
    "figure",
    {},
    ballot ? h("button.mount", ballot, page) : h("div.mount", {}, page),
    ribbon && h("b.ribbon", { "data-order": place || rank }, ribbon),
    h(
      "figcaption",
      {},
      h("b", {}, seat === view.seat ? "You" : name),
      lap === view.game.lap && h("small", {}, `score ${view.players[seat].score}`),
      saveButton(() => collage, panels, table, `${name}, lap ${lap}`),
      line && h("q", {}, line),
    ),
  );
}

/**
 * One's own collage, while others are still at work.
 * @param {View} view
 * @param {Table} table
 */
export function handedInView({ players, seat }, table) {
  const page = collageView(table.recall(), players[seat ?? 0].panels, table);
  return h(
    "div.gallery",
    {},
    h("h3", {}, "Your collage is ready for the show"),
    h("div.wall", {}, h("figure", {}, h("div.mount", {}, page))),
  );
}
