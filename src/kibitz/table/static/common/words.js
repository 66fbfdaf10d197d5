/** @typedef {import("./types.js").Seat} Seat */

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} number
 * @param {string} thing
 */
export function count(number, thing) {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}

/** @param {string} name As the rules spell it. */
export function spelledOut(name) {
  return sentence(name.replaceAll("_", " "));
}

/** @param {import("./types.js").Setting} value */
export function settingText(value) {
  return typeof value === "boolean" ? (value ? "Yes" : "No") : sentence(String(value));
}

/** @param {number} seconds Since 1970. */
export function when(seconds) {
  return new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {import("./types.js").Listed} game */
export function playerCounts({ players: [fewest, most] }) {
  return Array.from({ length: most - fewest + 1 }, (_, at) => String(fewest + at));
}

/** @param {string[]} items */
export function listing(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * @param {Seat[]} seats
 * @param {number} seat
 */
export function nameOf(seats, seat) {
  return seats[seat]?.name || `Seat ${seat + 1}`;
}

/**
 * The rules say "Player 2"; people go by their names.
 * @param {Seat[]} seats
 * @param {string} text
 */
export function withNames(seats, text) {
  return text.replace(/\bPlayer (\d+)\b/g, (whole, number) => seats[number - 1]?.name || whole);
}
