// How a game ended, and whose doing that was.

import { listing, nameOf } from "./words.js";

/**
 * @typedef {import("./types.js").TableRow} TableRow
 * @typedef {import("./types.js").Result} Result
 */

/** @type {Record<string, string>} */
const UNFINISHED = {
  crashed: "The game's rules broke",
  "dead-end": "The game is stuck: there is no possible move",
  stalled: "The game did not come to an end",
  horizon: "The game was stopped",
};

/**
 * @param {TableRow} table
 * @param {number | null} [reader] The seat that is told "you".
 */
export function verdict({ result, seats }, reader = null) {
  if (!result) return "The game is over";
  const { ending, winners, helped = [], people = [] } = result;
  if (!ending) return "The record stops here";
  if (ending === "agreed-stop") return stopText(result);
  if (Object.hasOwn(UNFINISHED, ending)) return UNFINISHED[ending];
  const isTogether = result.cooperative || seats.length === 1;
  if (!winners.length) return isTogether ? "The game is lost" : "Nobody wins";
  if (!isTogether && winners.length === seats.length) return "It is a draw";
  const names = listing(winners.map((seat) => (seat === reader ? "you" : nameOf(seats, seat))));
  if (winners.every((seat) => helped.includes(seat) && !people.includes(seat)))
    return `A bot wins for ${names}`;
  const isReaders = winners.length === 1 && winners[0] === reader;
  const wins = isTogether
    ? "The game is won"
    : `${names.replace(/^you\b/, "You")} ${winners.length > 1 || isReaders ? "win" : "wins"}`;
  if (winners.some((seat) => helped.includes(seat))) return `${wins}, with a bot's help`;
  return isTogether || isReaders ? `${wins}!` : wins;
}

/**
 * A record does not say who stopped its game.
 * @param {Result} result
 */
function stopText({ stop }) {
  if (!stop) return "The game was stopped early";
  if (stop.how === "limit") return "The game reached the table's limit of moves";
  return stop.by.length > 1 ? "The game was stopped by agreement" : `${stop.by[0]} ended the game`;
}

/**
 * A sentence for each seat whose moves were not all its last player's own.
 * @param {TableRow} table
 */
export function credits({ result, seats }) {
  return seats.flatMap(({ name, earlier }, seat) => {
    const share = result?.people?.includes(seat) ? "some of the moves" : "every move";
    const handover = name
      ? `${name} took over from ${listing(earlier)}.`
      : `${listing(earlier)} left seat ${seat + 1}.`;
    return [
      ...(earlier.length ? [handover] : []),
      ...(result?.helped?.includes(seat) ? [`A bot made ${share} in ${name}'s seat.`] : []),
    ];
  });
}

/**
 * Whether the rules named this ending themselves.
 * @param {string | null} ending
 */
export function isDeclared(ending) {
  return ending !== null && ending !== "agreed-stop" && !Object.hasOwn(UNFINISHED, ending);
}
