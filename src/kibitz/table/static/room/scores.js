// Why a game ended, and how each score was made up.

import { h } from "../common/dom.js";
import { dialog } from "../common/frame.js";
import { howToWin } from "../common/rulebook.js";
import { isDeclared } from "../common/verdicts.js";
import { count, nameOf, withNames } from "../common/words.js";
import { headlines } from "./news.js";

const LAST_LINES = 5;

let isOpen = false;

export function openScores() {
  isOpen = true;
}

/** @param {import("../common/types.js").Result} result */
export function endingText({ turns, ending }) {
  const name = isDeclared(ending) ? `: “${ending?.replaceAll("-", " ")}”` : "";
  return `It ended after ${count(turns, "turn")}${name}.`;
}

/** @param {import("./room.js").Room} room */
export function scoresDialog(room) {
  const { table, you } = room.state;
  const { result, seats, box } = table;
  if (!isOpen || !result) return null;
  const told = (/** @type {string} */ text) => h("p", {}, withNames(seats, text));
  const signed = (/** @type {number} */ points) =>
    points.toLocaleString("en", { signDisplay: "always" }).replace("-", "−");
  const scores = (room.scene?.score_label === "" ? [] : (result.scoring ?? [])).map((rows, seat) =>
    h(
      "details.scoring",
      { key: seat, open: seat === you.seat },
      h("summary", {}, `${nameOf(seats, seat)}: ${result.scores[seat].toLocaleString("en")}`),
      h(
        "table",
        {},
        rows.map(({ turn, points, lines }) =>
          h(
            "tr",
            {},
            h("th", { scope: "row" }, turn === null ? "Earlier" : turn ? `Turn ${turn}` : "Start"),
            h("td", {}, lines.map(told)),
            h("td", {}, signed(points)),
          ),
        ),
      ),
    ),
  );
  return dialog(
    "How it ended",
    () => ((isOpen = false), room.render()),
    h(
      "div.afterword",
      { tabindex: 0 },
      headlines(room.lines)
        .slice(-LAST_LINES)
        .map(([, , text]) => told(text)),
      h("p", {}, h("b", {}, endingText(result))),
      box && howToWin(box, seats.length, table),
      scores.length > 0 && [h("h3", {}, "How the scores were made up"), scores],
    ),
  );
}
