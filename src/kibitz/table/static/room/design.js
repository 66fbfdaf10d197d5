// The edit loop: what everyone at a design table is told, and the host's tools.

import { about } from "../common/desk.js";
import { h } from "../common/dom.js";
import { field, select } from "../common/frame.js";
import { count, listing, nameOf, withNames } from "../common/words.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {{message: string, file?: string, line?: number, source?: string}} Problem
 * @typedef {{moves: number, held: number, paused: string | null, refusal: Problem | null,
 *   fault: Problem | null, seen: number[]}} Design
 * @typedef {{seat: number, prompt: string | null, options: string[]}} Through
 */

const OPTIONS_LISTED = 12;

/** @param {Room} room The host of their own game is told whether a save reaches this table. */
export function editsLabel({ state: { table, you } }) {
  if (!you.host || !table.own || table.status !== "playing") return null;
  const title = table.design ? null : "For a table that follows them, use kibitz play.";
  const words = table.design ? "Follows your edits" : "Ignores your edits";
  return h("span.watching.edits", { key: "edits", title }, words);
}

/** @param {Room} room */
export function designBanners(room) {
  const { design, seats, status } = room.state.table;
  if (!design || status === "finished") return null;
  const { host, through } = room.state.you;
  const seen = listing(design.seen.map((seat) => `${nameOf(seats, seat)}'s`));
  const back =
    host &&
    design.moves > 0 &&
    h("button", { onclick: () => rewind(room, design.moves - 1) }, "Back a move");
  return [
    design.refusal &&
      problem("refusal", design.refusal, "The game goes on under the rules from before this save."),
    design.fault &&
      problem("fault", design.fault, "Save a fix, and the game carries on from here.", back),
    design.paused && !design.fault && pauseBanner(room, design),
    through
      ? throughBanner(room, through)
      : design.seen.length > 0 &&
        h(
          "div.banner",
          { key: "seen", role: "status" },
          `The host is seeing through ${seen} seat.`,
        ),
  ];
}

/**
 * @param {string} key
 * @param {Problem} problem
 * @param {string} advice
 * @param {import("../common/dom.js").Child} [button]
 */
function problem(key, { message, file, line, source }, advice, button) {
  return h(
    "div.problem",
    { key, role: "alert", tabindex: 0 },
    h("p", {}, file && h("b", {}, `${file}, line ${line}: `), message),
    source && h("code", {}, source),
    h("p.advice", {}, advice, button),
  );
}

/**
 * @param {Room} room
 * @param {Design} design
 */
function pauseBanner(room, { paused, held }) {
  const label = held ? `Play on, and drop ${count(held, "move")}` : "Play on";
  return h(
    "div.banner",
    { key: "paused", role: "status" },
    paused,
    room.state.you.host && h("button", { onclick: () => room.ask("play-on") }, label),
  );
}

/**
 * @param {Room} room
 * @param {Through} through
 */
function throughBanner(room, { seat, prompt, options }) {
  const { seats } = room.state.table;
  const more = options.length - OPTIONS_LISTED;
  const offered = [...options.slice(0, OPTIONS_LISTED), ...(more > 0 ? [`${more} more`] : [])];
  const asked = prompt && `Asked “${prompt}” ${offered.join(" · ")}`;
  return h(
    "div.banner",
    { key: "through", role: "status" },
    h("b", {}, `You are seeing through ${nameOf(seats, seat)}'s seat.`),
    asked && h("span", {}, withNames(seats, asked)),
    h("button", { onclick: () => room.ask("see", { seat: null }) }, "Back to my seat"),
  );
}

/**
 * @param {Room} room
 * @param {number} moves
 */
function rewind(room, moves) {
  return room.ask("rewind", { moves });
}

/**
 * The panel's view, for the host of a design table that is being played.
 * @param {Room} room
 */
export function designPane(room) {
  const { table, you } = room.state;
  const { design } = table;
  if (!design || !you.host || table.status !== "playing") return null;
  return () => [
    h(
      "p.soft",
      {},
      table.box?.free
        ? "Save the spreadsheet, and the cards in play follow it. "
        : "Save a file in the game's folder, and this game is replayed under the new rules. ",
      "Everyone at the table is told when you use these tools.",
    ),
    h(
      "div.design",
      {},
      seatChoice(room),
      timeline(room, design),
      !table.box?.free && saveButton(room),
      h(
        "a.button",
        { href: `/cards${about(table.game)}`, target: "_blank" },
        "See every card, and choose their look",
      ),
    ),
  ];
}

/** @param {Room} room */
function seatChoice(room) {
  const { table, you } = room.state;
  /** @type {[string, string][]} */
  const others = table.seats.map((_, at) => [String(at), nameOf(table.seats, at)]);
  const choice = select(
    { value: String(you.through?.seat ?? "") },
    [["", "My own seat"], ...others.filter((_, at) => at !== you.seat)],
    (seat) => room.ask("see", { seat: seat ? Number(seat) : null }),
  );
  return field("See through", choice);
}

/**
 * @param {Room} room
 * @param {Design} design
 */
function timeline(room, { moves, held }) {
  const step = (
    /** @type {number} */ to,
    /** @type {string} */ label,
    /** @type {string} */ sign,
  ) =>
    h(
      "button",
      {
        key: label,
        "aria-label": label,
        disabled: to < 0 || to > moves + held,
        onclick: () => rewind(room, to),
      },
      sign,
    );
  const slider = h("input", {
    key: "slider",
    type: "range",
    min: 0,
    max: moves + held,
    "aria-label": "Moves played",
    own: (/** @type {HTMLInputElement} */ input) =>
      input.matches(":active") || (input.valueAsNumber = moves),
    onchange: (/** @type {any} */ { target }) => rewind(room, target.valueAsNumber),
  });
  return h(
    "div.field",
    { role: "group", "aria-label": "Rewind" },
    h("span", {}, `Rewind: move ${moves} of ${moves + held}`),
    h(
      "div.timeline",
      {},
      step(moves - 1, "One move back", "◀"),
      slider,
      step(moves + 1, "One move forward", "▶"),
    ),
  );
}

/** @param {Room} room */
function saveButton(room) {
  return h("button", { onclick: () => room.ask("save-position") }, "Save this position as a test");
}
