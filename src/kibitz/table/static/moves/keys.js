// Playing by keyboard.

import { h } from "../common/dom.js";

const STEPS = new Map(Object.entries({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }));
const KEYS = [
  ["Arrows", "Go round the legal moves"],
  ["Enter", "Pick or play"],
  ["Esc", "Let go of what you picked"],
  ["Tab", "Reach everything else"],
];

/**
 * @param {import("../room/room.js").Room} room
 * @param {KeyboardEvent} event
 */
export function steer(room, event) {
  const focused = /** @type {HTMLElement} */ (event.target);
  const hasOwnKeys = focused.closest("input, select, textarea, dialog, .pane, .widget, .pan:focus");
  const isHeldOnAButton = event.repeat && event.key === "Enter" && focused.matches("button");
  if (isHeldOnAButton) event.preventDefault(); // It would press whatever comes to have the focus.
  if (hasOwnKeys || event.altKey || event.metaKey || event.ctrlKey) return;
  const step = STEPS.get(event.key);
  const moves = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll("[data-lit], .moves > button:enabled, .amount [type=number]"),
  ]);
  if (event.key === "Escape") {
    room.choosing.picked = [];
    room.render();
  } else if (step && moves.length) {
    event.preventDefault();
    const at = moves.indexOf(focused);
    moves.at(at < 0 ? Math.min(step, 0) : (at + step) % moves.length)?.focus();
  }
}

export function keysView() {
  const rows = KEYS.map(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]);
  return h("details.keys", {}, h("summary", {}, "Playing by keyboard"), h("dl.pairs", {}, rows));
}
