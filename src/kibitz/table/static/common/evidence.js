// Where the rules failed, and the moments that players flagged.

import { h } from "./dom.js";

/** @param {import("./types.js").Fault | null | undefined} fault */
export function faultView(fault) {
  return (
    fault &&
    h("pre.fault", {}, `${fault.file}, line ${fault.line}\n    ${fault.source}\n${fault.message}`)
  );
}

/**
 * @param {string | null} table Null if it is deleted, and has no replay.
 * @param {import("./types.js").Moment[]} moments
 */
export function momentsView(table, moments) {
  const items = moments.map(({ name, seat, step, turn, note }) =>
    h(
      "li",
      {},
      h(
        table ? "a" : "span",
        { href: table && `/replays/${table}?step=${step}&seat=${seat}` },
        `${name} flagged turn ${turn}`,
      ),
      note && `: ${note}`,
    ),
  );
  return items.length > 0 && h("ul.moments", {}, items);
}
