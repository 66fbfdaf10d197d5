// A closer look at one zone, one player's place or the whole table. Lit cards can be played from it.

import { h } from "../common/dom.js";
import { dialog } from "../common/frame.js";
import { nameOf } from "../common/words.js";
import { factsView } from "./facts.js";
import { target } from "./things.js";
import { classOf, face } from "./zones.js";

/**
 * @typedef {import("./things.js").Stage} Stage
 * @typedef {import("../common/types.js").Zone} Zone
 * @typedef {{zone?: string, card?: string, seat?: number}} Subject With nothing, the whole table.
 */

/** @type {Subject | null} */
let subject = null;
let hasScrolled = false;

/** @param {Subject | null} next */
export function inspect(next) {
  [subject, hasScrolled] = [next, false];
}

/**
 * @param {Stage} table
 * @param {import("../common/types.js").Scene} scene
 * @param {import("./felt.js").Sitting} sitting
 * @param {() => void} render
 */
export function closerView(table, scene, { seats, me }, render) {
  if (!subject) return null;
  const close = () => (inspect(null), render());
  /** @type {Stage} */
  const stage = {
    ...table,
    click: (id, event) => table.lit.has(id) && (inspect(null), table.click(id, event), render()),
  };
  const placeOf = (/** @type {import("../common/types.js").PlayerShown} */ player) => [
    player.score !== null && h("p", {}, `${player.score} ${scene.score_label}`),
    factsView(stage, player.facts, player.notes),
    zonesView(stage, player.zones),
  ];
  const { seat, zone: id } = subject;
  const zones = [...scene.zones, ...scene.players.flatMap((player) => player.zones)];
  const zone = zones.find((each) => each.id === id);
  if (id && !zone?.count) return inspect(null) ?? null;
  const players = [...scene.players.slice(me ?? 0), ...scene.players.slice(0, me ?? 0)];
  const [title, content] = zone
    ? [zone.label, h("div.large", {}, cardsOf(stage, zone))]
    : seat !== undefined
      ? [nameOf(seats, seat), placeOf(scene.players[seat])]
      : [
          "the table",
          [
            factsView(stage, scene.facts),
            zonesView(stage, scene.zones),
            players.map((each) => [h("h3", {}, nameOf(seats, each.seat)), placeOf(each)]),
          ],
        ];
  requestAnimationFrame(showTheCardAskedFor);
  return dialog(
    `A closer look: ${title}`,
    close,
    h("div.closer", { tabindex: 0, role: "group", "aria-label": "Cards" }, content),
  );
}

function showTheCardAskedFor() {
  if (!hasScrolled) document.querySelector(".closer .chosen")?.scrollIntoView({ block: "center" });
  hasScrolled = true;
}

/**
 * Piles show one card each, so they share a row.
 * @param {Stage} stage
 * @param {Zone[]} zones
 */
function zonesView(stage, zones) {
  const caption = (/** @type {Zone} */ zone) => `${zone.label}: ${zone.count}`;
  const seen = zones.filter((zone) => zone.count && !zone.face_down);
  const [piles, rows] = [true, false].map((is) => seen.filter((z) => (z.style === "pile") === is));
  const unseen = zones.filter((zone) => !seen.includes(zone));
  return [
    rows.map((zone) => [h("h4", {}, caption(zone)), h("div.large", {}, cardsOf(stage, zone))]),
    piles.length > 0 &&
      h(
        "div.large",
        {},
        piles.map((zone) =>
          h("figure", {}, cardsOf(stage, zone).slice(-1), h("figcaption", {}, caption(zone))),
        ),
      ),
    unseen.length > 0 && h("p", {}, unseen.map(caption).join(" · ")),
  ];
}

/**
 * A pile is shown from its top.
 * @param {Stage} stage
 * @param {Zone} zone
 */
function cardsOf(stage, zone) {
  const cards = zone.cards.map((card) =>
    h(
      "div.card",
      {
        key: card.id,
        ...target(stage, card.id, stage.named(card.words)),
        class: `${classOf(card)} ${card.id === subject?.card ? "chosen" : ""}`,
      },
      face(stage, card),
    ),
  );
  return zone.style === "pile" && subject?.zone ? cards.reverse() : cards;
}
