// Hands, piles and rows of cards.

import { h } from "../common/dom.js";
import { count } from "../common/words.js";
import { dieView } from "./dice.js";
import { magnified } from "./magnifier.js";
import { slotsOf } from "./slots.js";
import { image, target } from "./things.js";

/**
 * @typedef {import("./things.js").Stage} Stage
 * @typedef {import("../common/types.js").Zone} Zone
 */

/**
 * @param {Stage} stage
 * @param {Zone} zone
 */
export function zoneView(stage, zone) {
  const isPile = zone.style === "pile";
  const isTarget = !isPile && stage.lit.has(zone.id);
  const slots = slotsOf(zone);
  const isDice = zone.count > 0 && zone.cards.every((card) => card.pips !== undefined);
  const isCounted = zone.count > 0 && (zone.style !== "row" || zone.count > 4) && !zone.middle;
  const isWanted = [zone, ...zone.cards].some(({ id }) => stage.lit.has(id) || stage.marks?.[id]);
  const kinds = [
    isDice ? "cup" : zone.style,
    !zone.count && "empty",
    zone.in_play && "in-play",
    zone.face_down && "face-down",
    isWanted && "wanted",
    zone.shown && "shown",
    isPile && zone.cards.at(-1)?.words.startsWith(zone.label.replace(/ pile$/, "")) && "titled",
  ];
  return h(
    "div.zone",
    {
      key: zone.id,
      class: kinds.filter(Boolean).join(" "),
      role: "group",
      "aria-label": `${zone.label}, ${isDice ? `${zone.count} dice` : count(zone.count, "card")}`,
      style: { "--count": Math.max(slots.length, 1) },
    },
    h(
      "div.cards",
      { "data-zone": zone.id, "data-count": zone.count },
      isDice ? cup(stage, zone) : isPile ? pile(stage, zone) : spread(stage, zone, slots),
    ),
    h(
      "span.caption",
      isTarget ? target(stage, zone.id, zone.label) : { "aria-hidden": true },
      h("span", {}, zone.label),
      h("b", { class: !isCounted && "plain-to-see" }, zone.count),
    ),
  );
}

/**
 * @param {Stage} stage
 * @param {Zone} zone
 */
function cup(stage, zone) {
  const roll = zone.cards.map((card) => card.pips).join();
  return zone.cards.map((card) =>
    h(
      "span.held",
      { key: card.id, ...target(stage, card.id, card.words) },
      dieView(roll, card.pips ?? 0),
    ),
  );
}

/**
 * @param {Stage} stage
 * @param {Zone} zone
 */
function pile(stage, zone) {
  const top = zone.cards.at(-1);
  const id = top && !stage.lit.has(zone.id) ? top.id : zone.id;
  const label = `${zone.label}: ${top ? top.words : "empty"}`;
  const inspect = () => stage.inspect({ zone: zone.id });
  const props = target(stage, top && stage.lit.has(top.id) ? top.id : id, label, inspect);
  const depth = { "--depth": Math.min(Math.ceil(Math.log2(zone.count || 1)), 6) };
  return h(
    "div.card",
    {
      ...props,
      ...(top && readable(stage, zone, top)),
      class: top ? classOf(top) : "gap",
      style: depth,
    },
    top && face(stage, top, zone.id),
  );
}

/**
 * @param {Stage} stage
 * @param {Zone} zone
 * @param {(import("../common/types.js").CardShown | null)[]} slots
 */
function spread(stage, zone, slots) {
  const middle = (slots.length - 1) / 2;
  return (slots.length ? slots : [null]).map((card, at) => {
    if (!card) return h("div.slot.vacant", { key: at }, h("div.card.gap"));
    const inspect = () => stage.inspect({ zone: zone.id, card: card.id });
    const props = {
      ...target(stage, card.id, stage.named(card.words), inspect),
      ...readable(stage, zone, card),
    };
    const style = { "--lean": ((at - middle) / Math.max(middle, 3)).toFixed(2) };
    const shown = h("div.card", { ...props, class: classOf(card) }, face(stage, card, zone.id));
    return h("div.slot", { key: card.id, style, class: card.attached && "tucked" }, shown);
  });
}

/**
 * @param {Stage} stage
 * @param {Zone} zone
 * @param {import("../common/types.js").CardShown} card
 */
function readable(stage, zone, card) {
  const inspect = () => stage.inspect({ zone: zone.id, card: card.id });
  return !zone.face_down && magnified(stage.url(card.picture), inspect);
}

/** @param {import("../common/types.js").CardShown} card */
export function classOf(card) {
  const kinds = /** @type {const} */ (["remembered", "tile", "sideways"]);
  return kinds.filter((kind) => card[kind]).join(" ");
}

/**
 * A card's picture, with its counters on it.
 * @param {Stage} stage
 * @param {import("../common/types.js").CardShown} card
 * @param {string} [place]
 */
export function face(stage, card, place) {
  const badges = card.badges?.map(({ text, picture, changed }) =>
    h("b", { class: changed && "changed" }, picture && image(stage, picture), stage.named(text)),
  );
  return [image(stage, card.picture, place), badges && h("span.badges", {}, badges)];
}
