// How the game ended, and what can be done next.

import { session } from "../common/api.js";
import { h } from "../common/dom.js";
import { faultView } from "../common/evidence.js";
import { credits, verdict } from "../common/verdicts.js";
import { nameOf, withNames } from "../common/words.js";
import { headlines } from "./news.js";
import { endingText, openScores } from "./scores.js";

/** @typedef {import("./room.js").Room} Room */

/**
 * @param {Room} room
 * @param {() => void} openFeedback
 */
export function resultView(room, openFeedback) {
  const { table, you } = room.state;
  const { result } = table;
  const rematch = async () => {
    if (await room.ask("rematch")) location.href = `/tables/${room.state.table.rematch}`;
  };
  const last = headlines(room.lines).at(-1)?.[2];
  const ending = [result && endingText(result), last].filter(Boolean).join(" ");
  const owesFeedback = room.summary?.forms.some((form) => !form.answers) ?? true;
  const credited = credits(table).join(" ");
  return h(
    "section.actions.result",
    { "aria-label": "The result" },
    h(
      "h2",
      { id: "prompt", tabindex: -1, "aria-live": "polite" },
      verdict(table, you.seats.length === 1 ? you.seat : null),
    ),
    h("p.ending", {}, withNames(table.seats, ending)),
    credited && h("p.ending", {}, credited),
    room.scene?.score_label !== "" && standings(table),
    faultView(result?.fault),
    h(
      "div.moves",
      {},
      you.played &&
        h(
          "button",
          { key: "feedback", class: owesFeedback ? "primary" : "quiet", onclick: openFeedback },
          owesFeedback ? "Give feedback" : "Change my feedback",
        ),
      h(
        "button.quiet",
        { key: "why", onclick: () => (openScores(), room.render()) },
        "How it ended",
      ),
      (you.seats.length > 0 || you.runs) &&
        !table.rematch &&
        !session.invited &&
        h("button.quiet", { onclick: rematch }, "Rematch"),
      table.rematch &&
        h(
          "a.button.primary",
          { key: "again", href: `/tables/${table.rematch}` },
          "Join the rematch",
        ),
      h("a.button.quiet", { key: "replay", href: `/replays/${table.id}` }, "Replay"),
      h("a.button.quiet.wide", { key: "lobby", href: "/" }, "Lobby"),
    ),
  );
}

/** @param {import("../common/types.js").TableRow} table */
function standings({ result, seats }) {
  if (!result?.scores.some(Boolean)) return null;
  const { scores, winners } = result;
  const won = (/** @type {number} */ seat) => Number(winners.includes(seat));
  const order = [...scores.keys()].sort((a, b) => won(b) - won(a) || scores[b] - scores[a]);
  const rows = order.map((seat) =>
    h(
      "li",
      { class: won(seat) && "won" },
      nameOf(seats, seat),
      " ",
      h("b", {}, scores[seat].toLocaleString("en")),
    ),
  );
  return h("ol.standings", { "aria-label": "Final scores" }, rows);
}
