// What has happened since this seat last moved: in brief beside the prompt, and in full in the log.

import { h } from "../common/dom.js";
import { howToWin } from "../common/rulebook.js";
import { logView, story } from "./log.js";

/**
 * @typedef {import("../common/types.js").LogLine} LogLine
 * @typedef {import("./room.js").Room} Room
 */

const HEADLINES = 3;
const SMALL_TALK = /^A die shows |chooses (done|pass|end turn|continue|nothing|in secret)$/;

/**
 * The lines worth telling. A bare roll or a pass is one only where there is nothing else.
 * @param {LogLine[]} lines
 */
export function headlines(lines) {
  const told = story(lines);
  const news = told.filter(([, isSaid, text]) => isSaid || !SMALL_TALK.test(text));
  return news.length ? news : told;
}

/**
 * @param {LogLine[]} lines
 * @param {number | null} seat
 */
function sinceLastMove(lines, seat) {
  if (seat === null) return [];
  const own = `Player ${seat + 1} chooses `;
  const at = lines.findLastIndex(([, isSaid, text]) => !isSaid && text.startsWith(own));
  return lines.slice(at + 1);
}

/**
 * The newest line is the last, and the older ones slide out at the top.
 * @param {Room} room
 * @param {import("../felt/things.js").Stage} stage
 * @param {() => void} openLog
 */
export function newsButton(room, stage, openLog) {
  const { lines } = room;
  const [all, since] = [headlines(lines), new Set(sinceLastMove(lines, room.state.you.seat))];
  const fresh = room.state.table.box?.free ? [] : all.filter((line) => since.has(line));
  const shown = (fresh.length ? fresh.slice(-HEADLINES) : all.slice(-1)).map(([, , text]) => text);
  return h(
    "button.news",
    { onclick: openLog, title: "What has happened, and how to win" },
    h(
      "span.headlines",
      {},
      h("span.latest", {}, stage.named(shown.at(-1) ?? "The game begins")),
      shown
        .slice(0, -1)
        .reverse()
        .map((text) => h("span.earlier", {}, stage.named(text))),
    ),
    fresh.length > 1 && h("b", {}, fresh.length, h("span.unseen", {}, " lines since your move")),
  );
}

/**
 * @param {Room} room
 * @param {LogLine[]} lines
 * @param {() => void} close
 */
export function newsPane(room, lines, close) {
  const { table, you, game } = room.state;
  const fresh = table.box?.free ? [] : sinceLastMove(lines, you.seat);
  const canReplay = room.missed.length > 0 && !game?.clock && you.seat !== null;
  const again = () => (close(), room.showMissedAgain());
  return [
    table.box && !table.box.free && howToWin(table.box, table.seats.length, table),
    h(
      "p.since",
      {},
      h("span", { class: fresh.length && "fresh" }, fresh.length > 0 && "Since your last move"),
      canReplay && h("button.plain", { onclick: again }, "Watch it again"),
    ),
    logView(lines, table.seats, undefined, fresh),
  ];
}
