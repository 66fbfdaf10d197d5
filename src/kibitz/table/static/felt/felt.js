// A scene laid out: rivals above, what is shared in the middle, and one's own place below.

import { pictureUrl } from "../common/api.js";
import { h } from "../common/dom.js";
import { nameOf, withNames } from "../common/words.js";
import { boardsView } from "./boards.js";
import { inspect } from "./closer.js";
import { diceView } from "./dice.js";
import { factsView, meterView } from "./facts.js";
import { fitSoon } from "./fitting.js";
import { keepRacedSlots } from "./slots.js";
import { image, target } from "./things.js";
import { zoneView } from "./zones.js";

/**
 * @typedef {import("./things.js").Stage} Stage
 * @typedef {import("../common/types.js").Seat} Seat
 * @typedef {object} Sitting
 * @property {Seat[]} seats
 * @property {number | null} me
 * @property {number[]} active
 * @property {number[]} winners
 * @property {number[]} [gains] What each seat has scored since this one last moved.
 */

/**
 * A stage on which nothing is a move. A click on cards shows them large.
 * @param {import("../common/types.js").Box} box
 * @param {Seat[]} seats
 * @param {() => void} render
 * @returns {Stage}
 */
export function stillStage(box, seats, render) {
  return {
    url: (picture) => pictureUrl(box, picture),
    named: (text) => withNames(seats, text),
    lit: new Set(),
    rank: () => 0,
    showsRanks: false,
    click: () => {},
    inspect: (subject) => (inspect(subject), render()),
  };
}

/**
 * @param {Stage} unmarked
 * @param {import("../common/types.js").Scene} scene
 * @param {Sitting} sitting
 * @param {import("../common/dom.js").Child} widget
 * @param {import("../common/dom.js").Child} bar The prompt and moves, which share the table's grid.
 */
export function feltView(unmarked, scene, sitting, widget, bar) {
  const { me, seats } = sitting;
  const stage = { ...unmarked, marks: scene.marks };
  keepRacedSlots(scene);
  fitSoon(
    me === null ? null : stage.url(scene.players[me].token),
    scene.live ? "" : `${scene.turn}`,
  );
  const others =
    me === null ? scene.players : [...scene.players.slice(me + 1), ...scene.players.slice(0, me)];
  const played = (me === null ? others : [...others, scene.players[me]]).flatMap(
    ({ seat, zones }) =>
      zones
        .filter((zone) => zone.middle)
        .map((zone) => zoneView(stage, { ...zone, label: nameOf(seats, seat) })),
  );
  const shared = [
    scene.zones.map((zone) => zoneView(stage, zone)),
    played.length > 0 && h("div.played", {}, played),
    diceView(stage, scene.dice),
    factsView(stage, scene.facts),
  ];
  const hasShared = shared.flat().some(Boolean);
  const kinds = [
    scene.boards.length && "with-board",
    scene.boards.some(({ size: [across, down] }) => across < 2.2 * down) && "beside",
    scene.boards.some(({ size: [across, down] }) => down > 1.6 * across) && "tall",
    others.length > 1 && "crowded",
    others.length > 3 && "packed",
    scene.live && "live",
    !hasShared && !widget && "bare",
    (me === null || !scene.players[me].zones.some((zone) => !zone.middle)) && "handless",
  ];
  return h(
    "div.tabletop",
    { class: kinds.filter(Boolean).join(" ") },
    h(
      "div.felt",
      { role: "region", "aria-label": "The table" },
      h(
        "div.rivals",
        {},
        others.map((player) => placeView(stage, scene, player, sitting)),
      ),
      boardsView(stage, scene),
      h("div.middle", {}, widget, hasShared && h("div.shared", {}, shared)),
      me !== null && placeView(stage, scene, scene.players[me], sitting),
    ),
    bar,
  );
}

/**
 * @param {Stage} stage
 * @param {import("../common/types.js").Scene} scene
 * @param {import("../common/types.js").PlayerShown} player
 * @param {Sitting} sitting
 */
function placeView(stage, scene, player, { seats, me, active, winners, gains }) {
  const { seat } = player;
  const [name, { bot, taken, present }] = [nameOf(seats, seat), seats[seat]];
  const who = bot
    ? taken
      ? "bot standing in"
      : "bot"
    : seat === me
      ? "you"
      : present === false
        ? "away"
        : "";
  const state = winners.includes(seat) ? "winner" : active.includes(seat) ? "to play" : "";
  const points = player.score !== null && `${player.score} ${scene.score_label}`;
  const gain = points && gains?.[seat];
  const plate = h(
    "div.plate",
    target(stage, `p${seat}`, [name, who, points, state].filter(Boolean).join(", ")),
    image(stage, player.token),
    h(
      "span.who",
      {},
      h("b", {}, name),
      h("small", {}, who || state || "\u00a0", who && state && h("span.also", {}, ` · ${state}`)),
    ),
    points &&
      h(
        "span.score",
        {},
        h("b", { key: player.score }, player.score),
        h("small", {}, scene.score_label),
        gain ? h("i.gain", { key: gain }, `${gain > 0 ? "+" : "−"}${Math.abs(gain)}`) : null,
      ),
    player.score !== null && meterView(player.score, scene.score_most),
  );
  const facts = factsView(stage, player.facts, player.notes) || (scene.live && h("div.facts"));
  const onclick = (/** @type {MouseEvent} */ event) => {
    const isTaken = /** @type {Element} */ (event.target).closest("[data-lit], .card");
    if (!isTaken && !event.defaultPrevented) stage.inspect({ seat });
  };
  const zones = player.zones.filter(
    (zone) =>
      !zone.middle && (zone.count || scene.live || zone.name === "hand" || stage.lit.has(zone.id)),
  );
  const kinds = [seat === me && "mine", state && state.replace(" ", "-")];
  return h(
    "section.place",
    {
      key: seat,
      class: kinds.filter(Boolean).join(" "),
      "aria-label": `Seat ${seat + 1}, ${name}`,
      "data-place": seat,
      onclick,
    },
    h("div.about", {}, plate, facts),
    zones.length > 0 &&
      h(
        "div.zones",
        {},
        zones.map((zone) => zoneView(stage, zone)),
      ),
  );
}
