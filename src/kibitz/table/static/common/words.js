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

/**
 * @param {import("./types.js").TableRow} table
 * @param {number | null} [reader] The seat that is told "you".
 */
export function verdict({ result, seats }, reader = null) {
  if (!result) return "The game is over";
  const { ending, winners } = result;
  /** @type {Record<string, string>} */
  const unfinished = {
    crashed: "The game's rules broke",
    "dead-end": "The game is stuck: there is no possible move",
    stalled: "The game did not come to an end",
    horizon: "The game was stopped",
    "agreed-stop": "The game was stopped by agreement",
  };
  if (!ending) return "The record stops here";
  if (Object.hasOwn(unfinished, ending)) return unfinished[ending];
  if (result.cooperative || seats.length === 1)
    return winners.length ? "The game is won!" : "The game is lost";
  if (!winners.length) return "Nobody wins";
  if (winners.length === seats.length) return "It is a draw";
  if (winners.length === 1 && winners[0] === reader) return "You win!";
  const names = winners.map((seat) => (seat === reader ? "you" : nameOf(seats, seat)));
  return `${listing(names).replace(/^you\b/, "You")} ${winners.length > 1 ? "win" : "wins"}`;
}
