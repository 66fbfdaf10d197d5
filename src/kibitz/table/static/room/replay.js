// A finished game or a record, step by step and from any seat.

import { request } from "../common/api.js";
import { h } from "../common/dom.js";
import { faultView, momentsView } from "../common/evidence.js";
import { select, show, showWaiting, topBar } from "../common/frame.js";
import { rulebook } from "../common/rulebook.js";
import { credits, verdict } from "../common/verdicts.js";
import { nameOf, sentence, withNames } from "../common/words.js";
import { closerView } from "../felt/closer.js";
import { feltView, stillStage } from "../felt/felt.js";
import { gliding } from "../felt/motion.js";
import { widgetView } from "../widgets/widget.js";
import { logView, story, wholeLogView } from "./log.js";
import { Side } from "./side.js";

/**
 * @typedef {{box: import("../common/types.js").Box, scene: import("../common/types.js").Scene | null,
 *   view: unknown, next: number | null, names: Record<number, string>,
 *   lines: import("../common/types.js").LogLine[]}} Frame
 */

const AUTOPLAY_MS = 900;
const [EVERYTHING, SPECTATOR] = ["all", "spectator"];

/** @type {import("../common/types.js").Summary} */
let summary;
/** @type {Frame | null} */
let frame = null;
const side = new Side(render);
let [step, steps, eyes, trouble, player, isLoading] = [0, 0, EVERYTHING, "", 0, false];

/** @param {string} id */
export async function start(id) {
  showWaiting("Finding the game…");
  summary = await request("GET", `/api/tables/${id}/summary`);
  const asked = new URLSearchParams(location.search);
  steps = summary.table.result?.steps ?? 0;
  const seat = asked.get("seat") ?? "";
  if (seat === SPECTATOR || (/^\d+$/.test(seat) && Number(seat) < summary.table.seats.length))
    eyes = seat;
  document.title = `Replay of ${summary.table.title} · Kibitz`;
  addEventListener("keydown", (event) => {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (
      by &&
      !(/** @type {Element} */ (event.target).closest("input, select, dialog")) &&
      !event.altKey &&
      !event.metaKey
    ) {
      pause();
      go(step + by);
    }
  });
  await go(Math.trunc(Number(asked.get("step"))) || 0);
}

/**
 * One frame is fetched at a time; if the wish changes meanwhile, the latest is fetched next.
 * @param {number} to
 */
async function go(to) {
  step = Math.min(Math.max(to, 0), steps);
  if (step === steps) pause();
  if (isLoading) return;
  isLoading = true;
  const wish = () =>
    `step=${step}&${eyes === EVERYTHING ? "everything=true" : eyes === SPECTATOR ? "" : `seat=${eyes}`}`;
  for (let asked = ""; asked !== wish();) {
    try {
      frame = await request("GET", `/api/tables/${summary.table.id}/frame?${(asked = wish())}`);
      trouble = "";
    } catch (error) {
      trouble = /** @type {Error} */ (error).message;
    }
    gliding(render);
  }
  isLoading = false;
  history.replaceState(null, "", `?step=${step}&seat=${eyes}`);
}

function pause() {
  clearInterval(player);
  player = 0;
}

function togglePlay() {
  if (player) pause();
  else player = setInterval(() => go(step + 1), AUTOPLAY_MS);
  go(player && step === steps ? 0 : step);
}

function render() {
  const { table } = summary;
  const box = frame?.box;
  const panes = {
    Log: () => (frame ? logView(frame.lines, table.seats) : wholeLogView(summary)),
    "Whole game": () => wholeLogView(summary),
    Flags: summary.moments.length > 0 && (() => momentsView(table.id, summary.moments)),
    Rules: box ? () => rulebook(box, table.seats.length, table) : null,
  };
  const record = h(
    "a.button",
    { href: `/api/tables/${table.id}/record.json`, download: `${table.game}.json` },
    "Save",
    h("span.wide", {}, " the record"),
  );
  const witness = table.result?.witness;
  const back = witness
    ? h("a.button", { key: "back", href: witness.back }, "Back", h("span.wide", {}, " to the lab"))
    : table.kind !== "record" &&
      h("a.button", { key: "back", href: `/tables/${table.id}` }, "Result");
  const notes = [trouble, ...(table.result?.warnings ?? []).map(sentence)].filter(Boolean);
  const main = h(
    "main.play",
    {},
    witness && h("div.banner", { key: "finding" }, `A game by bots. ${witness.finding}`),
    notes.map((note) => h("div.banner", { key: note, role: "alert" }, note)),
    stageView(),
  );
  show(
    h(
      "div.room.replay",
      { style: { "--felt": box?.felt } },
      topBar([table.title, h("small", {}, " Replay")], back, record),
      main,
      side.view(panes),
    ),
  );
}

function stageView() {
  if (!frame?.scene) return [h("div.felt"), controls()];
  const [{ result }, { names }] = [summary.table, frame];
  const seats = summary.table.seats.map((seat, at) => ({ ...seat, name: names[at] ?? seat.name }));
  const stage = stillStage(frame.box, seats, render);
  const me = eyes === EVERYTHING || eyes === SPECTATOR ? null : Number(eyes);
  const sitting = {
    seats,
    me,
    active: frame.next === null ? [] : [frame.next],
    winners: step === steps ? (result?.winners ?? []) : [],
  };
  return [
    feltView(stage, frame.scene, sitting, widgetView(frame.box, frame.view, seats), controls()),
    closerView(stage, frame.scene, sitting, render),
  ];
}

function controls() {
  const { table } = summary;
  const button = (/** @type {string} */ label, /** @type {number} */ to) =>
    h(
      "button.quiet",
      {
        key: label,
        "aria-disabled": to === step || to < 0 || to > steps,
        onclick: () => (pause(), go(to)),
      },
      label,
    );
  /** @type {[string, string][]} */
  const views = [
    [EVERYTHING, "All hands open"],
    [SPECTATOR, "As a spectator"],
  ];
  table.seats.forEach(({ earlier }, seat) =>
    views.push([String(seat), `As ${[...earlier, nameOf(table.seats, seat)].join(", then ")}`]),
  );
  const latest = withNames(table.seats, story(frame?.lines ?? []).at(-1)?.[2] ?? "The game begins");
  const oninput = (/** @type {any} */ event) => (pause(), go(Number(event.target.value)));
  return h(
    "section.actions.replaying",
    { "aria-label": "Replay controls" },
    h(
      "h2",
      { "aria-live": "polite" },
      step === steps ? verdict(table) : latest,
      h("small", {}, ` Step ${step} of ${steps}`),
    ),
    step === steps && h("p.ending", {}, credits(table).join(" ")),
    step === steps && faultView(table.result?.fault),
    h("input.scrubber", {
      type: "range",
      min: 0,
      max: steps,
      value: String(step),
      oninput,
      "aria-label": "Step",
    }),
    h(
      "div.moves",
      {},
      button("Start", 0),
      button("Back", step - 1),
      h("button.primary", { onclick: togglePlay }, player ? "Pause" : "Play"),
      button("Next", step + 1),
      button("End", steps),
      select(
        { class: "quiet", value: eyes, "aria-label": "Whose view" },
        views,
        (view) => ((eyes = view), go(step)),
      ),
    ),
  );
}
