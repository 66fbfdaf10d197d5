// A live table.

import { h } from "../common/dom.js";
import { hush, show, showFailure, showWaiting, topBar } from "../common/frame.js";
import { printButton, rememberSetup } from "../common/printing.js";
import { rulebook } from "../common/rulebook.js";
import { closerView, inspect } from "../felt/closer.js";
import { feltView, stillStage } from "../felt/felt.js";
import { putMagnifierAway } from "../felt/magnifier.js";
import { gliding } from "../felt/motion.js";
import { widgetView } from "../widgets/widget.js";
import { actionsView } from "../moves/actions.js";
import { chatView } from "./chat.js";
import { coverView, nextAtThisScreen } from "./cover.js";
import { designBanners, designPane, editsLabel } from "./design.js";
import { hearsEchoes } from "../moves/echoes.js";
import { feedbackView, forgetWriter } from "./feedback.js";
import { flagButton, noteDialog } from "./flag.js";
import { keysView, steer } from "../moves/keys.js";
import { wholeLogView } from "./log.js";
import { closeMoves, movesDialog } from "../moves/move-list.js";
import { newsPane } from "./news.js";
import { resultView } from "./result.js";
import { Room } from "./room.js";
import { scoresDialog } from "./scores.js";
import { hasOpenSeat, joinForm, seatsView, stopBanner, waitingView } from "./seats.js";
import { Side } from "./side.js";

/** @type {Room} */
let room;
const side = new Side(render);
let [isTurning, phase] = [false, ""];
/** @type {unknown} */
let drawn;
/** @type {number | null} The seat that the cover is up for. */
let coveredFor = null;

/** @param {string} id */
export function start(id) {
  showWaiting("Finding the table…");
  room = new Room(id, render, showFailure);
  addEventListener("keydown", (event) => steer(room, event));
  hearsEchoes(room);
}

function render() {
  if (room.link.isOver || !room.state) return;
  const { table, you, game } = room.state;
  if (you.played || you.runs) rememberSetup(table);
  const { question, scene } = room;
  room.choosing.offer(question, game?.timing === "race", you.seat);
  const isOver = Boolean(table.result) && !room.stills.length;
  enter(isOver ? "finished" : table.status === "waiting" ? "waiting" : "playing");
  if (side.shows("Chat")) room.unread = 0;
  document.title = `${question && !game?.clock ? "Your move · " : ""}${table.title} · Kibitz`;
  const hadFocus = document.activeElement?.matches("[data-lit], .actions *, .cover *");
  const draw = () => show(view(isOver));
  if (scene === drawn) draw();
  else (putMagnifierAway(), gliding(draw));
  drawn = scene;
  const kept = document.activeElement?.matches("body, .felt [role=img]") === false;
  if (hadFocus && !kept) document.getElementById("prompt")?.focus({ preventScroll: true });
}

/**
 * Each phase brings up the panel that suits it, unless someone is chatting.
 * @param {string} next
 */
function enter(next) {
  if (next === phase) return;
  phase = next;
  const hasPlayed = phase === "finished" && room.state.you.played;
  const { table, you } = room.state;
  const first = table.box?.free && you.runs && hasOpenSeat(room) ? "Seats" : "Log";
  if (!side.shows("Chat"))
    side.suggest(phase === "waiting" ? "Rules" : hasPlayed ? "Feedback" : first);
}

/** @param {boolean} isOver */
function view(isOver) {
  const { table, you, game } = room.state;
  const next = nextAtThisScreen(room);
  const isCovered = next !== null && Boolean(game?.secrets);
  if (next !== null && (!isCovered || you.seat !== null)) turnTo(isCovered ? null : next);
  cover(isCovered ? next : null);
  // Until the server has turned from the last player's seat, the log is still theirs.
  const lines = isCovered && you.seat !== null ? [] : room.lines;
  const isWatching = phase === "playing" && !you.seats.length;
  const { box } = table;
  const panes = {
    Log: () =>
      game ? newsPane(room, lines, () => side.close()) : wholeLogView(table.result && room.summary),
    Chat: () => chatView(room),
    Rules: box && (() => [printView(box), rulebook(box, table.seats.length, table), keysView()]),
    Seats: table.status !== "waiting" && (() => seatsView(room)),
    Design: designPane(room),
    Feedback: isOver && you.played && (() => feedbackView(room)),
  };
  return h(
    "div.room",
    {
      style: { "--felt": box?.felt },
      "data-status": phase,
      class: box?.free && "free-table",
    },
    topBar(
      [
        table.title,
        room.scene?.turn && !box?.free ? h("small", {}, ` Turn ${room.scene.turn}`) : null,
      ],
      isWatching && h("span.watching", {}, "Watching"),
      editsLabel(room),
      flagButton(room),
    ),
    isCovered ? coverView(room, next) : mainView(isOver),
    side.view(panes, { Chat: room.unread }),
    noteDialog(room),
  );
}

/** @param {number | null} seat */
function cover(seat) {
  if (seat !== null && seat !== coveredFor) {
    room.shutLatch();
    hush();
  }
  coveredFor = seat;
}

/**
 * The game as it is played at this table, whatever has become of its folder.
 * @param {import("../common/types.js").Box} box
 */
function printView({ copy }) {
  const { game, title, edition, changed } = room.state.table;
  const setup = { edition, options: changed ?? {} };
  return printButton({ id: game, name: title }, setup, () => ({ ...setup, copy }), render);
}

/** @param {number | null} seat */
async function turnTo(seat) {
  if (isTurning || !room.isOnline) return;
  isTurning = true;
  inspect(null);
  closeMoves();
  const isDone = await room.ask("sit", { seat });
  isTurning = false;
  if (isDone) render();
}

/** @param {boolean} isOver */
function mainView(isOver) {
  const { table, you, game } = room.state;
  const { scene, choosing } = room;
  const banners = [
    !room.isOnline &&
      h(
        "div.banner",
        { key: "offline", role: "alert" },
        "The link to the table has dropped. Reconnecting… No move is lost.",
      ),
    [table.trouble, scene?.trouble].map(
      (trouble) => trouble && h("div.banner", { key: trouble, role: "alert" }, trouble),
    ),
    hasOpenSeat(room) &&
      phase === "playing" &&
      !you.seats.length &&
      h("div.banner", { key: "join" }, "A seat is open.", joinForm(room)),
    stopBanner(room),
    designBanners(room),
  ];
  if (table.status === "waiting") return h("main.waiting", {}, banners, waitingView(room));
  const result = isOver && resultView(room, () => (forgetWriter(), side.open("Feedback")));
  if (!scene || !table.box) return h("main.play", {}, banners, h("div.felt"), result);
  const stage = {
    ...stillStage(table.box, table.seats, render),
    lit: choosing.lit,
    rank: (/** @type {string} */ id) => choosing.rank(id),
    showsRanks: room.question?.shape === "ordering",
    click: (/** @type {string} */ id) => (pick(id), render()),
  };
  // A slip in a race must not cover the table, and a tap on a still moves it on.
  if (game?.timing === "race" || (room.stills.length && !room.isStillHeld))
    stage.inspect = () => {};
  const sitting = {
    seats: table.seats,
    me: you.through?.seat ?? you.seat,
    active: game && !game.clock && !room.stills.length ? game.waiting : [],
    winners: isOver ? (table.result?.winners ?? []) : [],
    gains: room.gains,
  };
  const widget = widgetView(table.box, room.view, table.seats, room);
  return h(
    "main.play",
    // Not on pointerup, or the same tap would go on to play whatever the skip lights up.
    { onclick: skipStills },
    banners,
    feltView(stage, scene, sitting, widget, result || actionsView(room, stage, openLog)),
    closerView(stage, scene, sitting, render),
    movesDialog(room, stage),
    isOver && scoresDialog(room),
  );
}

function openLog() {
  side.open("Log");
}

/** @param {MouseEvent} event */
function skipStills(event) {
  const isOnAControl = /** @type {Element} */ (event.target).closest("button, dialog");
  if (!isOnAControl && !event.defaultPrevented && !room.isStillHeld) room.skipStills();
}

/** @param {string} id */
function pick(id) {
  room.choosing.click(id);
  const isMidway = room.state.game?.timing === "window" && room.choosing.picked.length > 0;
  if (isMidway) room.ask("hold", { seat: room.state.you.seat, on: true });
}
