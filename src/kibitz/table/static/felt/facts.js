// Counters, meters, badges and heaps of tokens.

import { h } from "../common/dom.js";
import { dieView } from "./dice.js";
import { image, target } from "./things.js";

/** @typedef {import("./things.js").Stage} Stage */

const LONGEST_METER = 20;
const MOST_STONES = 24;
const GOLDEN_ANGLE = 2.39996;

/**
 * @param {Stage} stage
 * @param {import("../common/types.js").Fact[]} facts
 * @param {string[]} [notes]
 */
export function factsView(stage, facts, notes = []) {
  const all = [
    ...facts.map((fact) => factView(stage, fact)),
    ...notes.map((note) => h("span.fact.badge", { key: note }, stage.named(note))),
  ];
  return all.length > 0 && h("div.facts", {}, all);
}

/**
 * @param {Stage} stage
 * @param {import("../common/types.js").Fact} fact
 */
function factView(stage, fact) {
  const { name, label, kind, text = "", most, picture, tokens, rolls, counts } = fact;
  if (kind === "badge") return h("span.fact.badge", { key: name }, label);
  const caption = h("span.label", { class: picture && kind === "number" && "spare" }, label);
  const several =
    tokens?.map((heap) => heapView(stage, heap)) ??
    counts?.map(([words, amount]) =>
      words
        ? h("span.count", {}, stage.named(words), h("b", { key: amount }, amount))
        : h("span.pit", {}, stonesView(amount)),
    ) ??
    rolls?.map((result) =>
      h("span", { role: "img", "aria-label": result }, dieView(rolls.join(), result)),
    );
  if (several) return h("div.fact.heaps", { key: name }, caption, h("span.several", {}, several));
  return h(
    "div.fact",
    { key: name, class: kind },
    picture && image(stage, picture),
    caption,
    h("b", { key: text }, stage.named(text), most ? h("small", {}, `/${most}`) : null),
    meterView(text, most),
  );
}

/**
 * @param {string} text
 * @param {number | null | undefined} most
 */
export function meterView(text, most) {
  if (!most) return null;
  const share = Math.min(Math.max(Number(text.replaceAll(",", "")) / most, 0), 1);
  return h("span.meter", {
    style: { "--share": share, "--notches": most <= LONGEST_METER ? most : 1 },
  });
}

/**
 * Stones in a spiral, so that each keeps its place as more come, and their number.
 * @param {number} amount
 */
export function stonesView(amount) {
  const stones = Array.from({ length: Math.min(Math.max(amount, 0), MOST_STONES) }, (_, at) => {
    const reach = Math.min(11.5 * Math.sqrt(at + 0.4), 33 - (at % 3) * 3 * Number(at > 8));
    const [left, top] = [Math.cos, Math.sin].map(
      (way) => `${50 + reach * way(at * GOLDEN_ANGLE)}%`,
    );
    return h("i", { style: { left, top } });
  });
  return h("span.stones", {}, stones, h("b", { key: amount }, amount));
}

/**
 * @param {Stage} stage
 * @param {import("../common/types.js").Heap} heap
 */
function heapView(stage, heap) {
  const label = `${heap.count} ${heap.words}`;
  const shown = Array.from({ length: Math.min(Math.max(heap.count, 1), 3) }, () =>
    image(stage, heap.picture, heap.id),
  );
  return h(
    "span.heap",
    { key: heap.id, ...target(stage, heap.id, label), title: label, class: !heap.count && "none" },
    h("span.stack", {}, shown),
    h(
      "small",
      {},
      h("span", { class: heap.signed && "spare" }, heap.words),
      heap.count !== 1 && ` ×${heap.count}`,
    ),
  );
}
