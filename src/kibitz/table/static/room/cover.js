// Several people at one screen: whose turn it is to hold it, and the cover between them.

import { h, patch } from "../common/dom.js";
import { nameOf } from "../common/words.js";
import { logView } from "./log.js";

/** @typedef {import("./room.js").Room} Room */

/**
 * With several people at one screen, the seat that it should turn to next.
 * @param {Room} room
 */
export function nextAtThisScreen(room) {
  const { table, you, game } = room.state;
  if (!game || you.seats.length < 2 || room.stills.length || room.isSending) return null;
  const due = game.waiting.filter((seat) => you.seats.includes(seat) && !table.seats[seat].bot);
  return you.seat !== null && (due.includes(you.seat) || game.clock) ? null : (due[0] ?? null);
}

/**
 * @param {Room} room
 * @param {number} seat
 */
export function coverView(room, seat) {
  const { table, you } = room.state;
  const name = nameOf(table.seats, seat);
  // The heading takes the focus, so that no key that is still down can press a button.
  const own = (/** @type {HTMLElement} */ heading) => {
    if (heading.hasChildNodes()) return;
    patch(heading, h("small", {}, "Pass the screen to"), " ", name);
    heading.focus();
  };
  const guarded = (/** @type {string} */ type, /** @type {number} */ at) =>
    room.latch.guard(() => room.ask(type, { seat: at }));
  return h(
    "main.cover",
    {},
    h("h2", { key: name, tabindex: -1, own }),
    h("button.primary", guarded("sit", seat), `I am ${name}: show my cards`),
    you.undo !== null &&
      h("button.quiet", guarded("undo", you.undo), `Undo ${nameOf(table.seats, you.undo)}'s move`),
    you.seat === null && logView(room.lines, table.seats, 8),
  );
}

/**
 * Calls the cover back.
 * @param {Room} room
 */
export function hideButton(room) {
  const { you, game } = room.state;
  const onclick = () => room.ask("sit", { seat: null });
  return (
    you.seats.length > 1 &&
    you.seat !== null &&
    game?.secrets &&
    h("button.quiet", { key: "hide", onclick }, "Hide my cards")
  );
}
