// The host's lab: run a playtest or a comparison, and read past reports.

import { request } from "../common/api.js";
import { about, askedGame, deskBar } from "../common/desk.js";
import { h } from "../common/dom.js";
import { confirmed, show, speak, toast, topBar } from "../common/frame.js";
import { sentence } from "../common/words.js";
import { KINDS, reportsView } from "./reports.js";
import { RunForm } from "./run-form.js";

/**
 * @typedef {{id: string, game: string, title: string, kind: keyof typeof KINDS, doing: string,
 *   fingerprint: string,
 *   state: "running" | "done" | "failed" | "cancelled", share: number, error: string | null}} Run
 */

const ASK_AGAIN_MS = 500;

/** @type {RunForm} */
let form;
/** @type {Run | null} */
let run = null;
/** @type {import("./reports.js").Past | null} */
let past = null;
let [refusal, lostTouch, timer] = ["", "", 0];

export async function start() {
  const asked = new URLSearchParams(location.search);
  if (asked.has("witness")) return watch(asked.get("report") ?? "", asked.get("witness") ?? "");
  show(topBar("Lab"), h("main.desk", {}, h("p.lead", {}, "Laying out the games…")));
  ({ run } = await request("GET", "/api/lab/run"));
  const { games } = await request("GET", "/api/games");
  const first = askedGame() || (run?.state === "running" ? run.game : "");
  form = new RunForm(games, first, { render, chosen, begin });
  await fetchReports();
  document.getElementById(`report-${asked.get("report")}`)?.scrollIntoView({ block: "nearest" });
  // The designer may be back from editing the rules.
  addEventListener("focus", () => refresh().catch(() => {}));
  follow(run);
}

/**
 * @param {string} report
 * @param {string} finding
 */
async function watch(report, finding) {
  const [which, number] = [report, finding].map(encodeURIComponent);
  const { table, step } = await request("POST", `/api/lab/reports/${which}/witnesses/${number}`);
  location.replace(`/replays/${table}?step=${step}`);
}

async function refresh() {
  const wasBroken = form.game.trouble;
  form.offer((await request("GET", "/api/games")).games);
  if (wasBroken !== form.game.trouble) refusal = "";
  await fetchReports();
}

function chosen() {
  [past, refusal] = [null, ""];
  history.replaceState(null, "", about(form.game.id));
  fetchReports().catch(toast);
}

async function fetchReports() {
  const { id } = form.game;
  const reply = await request("GET", `/api/lab/reports${about(id)}`);
  if (id === form.game.id && past && past.current !== reply.current) refusal = "";
  if (id === form.game.id) past = reply;
  render();
}

/** @param {object} order */
async function begin(order) {
  try {
    const reply = await request("POST", "/api/lab/run", order);
    refusal = "";
    follow(reply.run);
    document.getElementById("cancel")?.focus();
  } catch (error) {
    refusal = /** @type {Error} */ (error).message;
    render();
  }
}

/** @param {Run | null} latest */
function follow(latest) {
  const hasEnded = run?.state === "running" && latest?.state !== "running";
  [run, lostTouch] = [latest, ""];
  clearTimeout(timer);
  if (run?.state === "running") timer = setTimeout(look, ASK_AGAIN_MS);
  if (hasEnded && !run) refusal = "The server was restarted, which stopped the run.";
  if (hasEnded && run?.state === "done") speak("The report is ready.");
  if (hasEnded) refresh().catch(toast);
  render();
}

async function look() {
  try {
    follow((await request("GET", "/api/lab/run")).run);
  } catch (error) {
    lostTouch = /** @type {Error} */ (error).message;
    timer = setTimeout(look, 4 * ASK_AGAIN_MS);
    render();
  }
}

function render() {
  const isRunning = run?.state === "running";
  const remove = async (/** @type {string} */ report) => {
    if (await confirmed("Delete this report?", "It goes for good, with its charts.", "Delete"))
      await request("DELETE", `/api/lab/reports/${report}`).then(fetchReports, toast);
  };
  show(
    deskBar("Lab", form.game.id),
    h(
      "main.desk.lab",
      {},
      h("section.panel", {}, h("h2", {}, "Let bots play"), form.view(isRunning), statusView()),
      h("div", {}, past && reportsView(form.game, past, remove)),
    ),
  );
}

function statusView() {
  if (run?.state === "running") return progressView(run);
  // What went wrong with another version of the rules is no news of this one.
  const isCurrent = !past?.current || past.current === run?.fingerprint;
  const own = run?.game === form.game.id && isCurrent ? run : null;
  const trouble = refusal || form.game.trouble || own?.error;
  if (trouble) return h("pre.refusal", { role: "alert" }, trouble);
  return own?.state === "cancelled" && h("p.stopped", { role: "status" }, "The run was cancelled.");
}

/** @param {Run} running */
function progressView({ title, kind, share, doing }) {
  const onclick = () => request("DELETE", "/api/lab/run").then(({ run }) => follow(run), toast);
  return h(
    "div.running",
    {},
    h("h3", { id: "running" }, `${KINDS[kind]} of ${title}`),
    h("progress", { key: share > 0, value: share || undefined, "aria-labelledby": "running" }),
    h("p.fine", {}, lostTouch || `${sentence(doing)}…`),
    h("button", { id: "cancel", onclick }, "Cancel"),
  );
}
