import { h } from "../common/dom.js";
import { withNames } from "../common/words.js";

/** @typedef {import("../common/types.js").LogLine} LogLine */

const LINES_SHOWN = 150;

/**
 * The log without the bare answers and rolls that the rules went on to put in words.
 * @param {LogLine[]} lines
 */
export function story(lines) {
  /** @type {LogLine[]} */
  const told = [];
  let bare = 0;
  for (const line of lines) {
    if (bare && line[0] !== told[told.length - 1][0]) bare = 0;
    if (line[1]) told.length -= bare;
    bare = line[1] ? 0 : bare + 1;
    told.push(line);
  }
  return told;
}

/**
 * The newest turn comes first, so nothing has to scroll.
 * @param {LogLine[]} lines
 * @param {import("../common/types.js").Seat[]} seats
 * @param {number} [most]
 * @param {LogLine[]} [fresh] Those to mark as new.
 */
export function logView(lines, seats, most = LINES_SHOWN, fresh = []) {
  /** @type {Map<number, LogLine[]>} */
  const turns = new Map();
  for (const line of story(lines).slice(-most)) {
    if (!turns.has(line[0])) turns.set(line[0], []);
    turns.get(line[0])?.push(line);
  }
  const items = [...turns].reverse().map(([turn, said]) =>
    h(
      "li",
      { key: turn },
      h("span.soft", {}, turn || "Start"),
      h(
        "div",
        {},
        said.map((line) =>
          h("p", { class: fresh.includes(line) && "fresh" }, withNames(seats, line[2])),
        ),
      ),
    ),
  );
  return items.length ? h("ol.log", {}, items) : h("p.soft", {}, "Nothing has happened yet.");
}

/** @param {import("../common/types.js").Summary | null} summary */
export function wholeLogView(summary) {
  /** @type {LogLine[]} */
  const lines = summary?.story.map(([turn, text]) => [turn, true, text]) ?? [];
  return logView(lines, summary?.table.seats ?? [], Infinity);
}
