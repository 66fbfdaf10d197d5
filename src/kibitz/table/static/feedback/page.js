// The host's page of what people said and how their games went, by game and rules version.

import { download, request } from "../common/api.js";
import { about, askedGame, deskBar, figuresTable, versionName } from "../common/desk.js";
import { h } from "../common/dom.js";
import { field, select, show, toast } from "../common/frame.js";
import { count, when } from "../common/words.js";
import { deletedView } from "./deleted.js";
import { fetchPlaytests, playtestsView } from "./playtests.js";
import { answersView, flagsView } from "./said.js";

/**
 * @typedef {{fingerprint: string, groups: string[], tables: import("./said.js").Played[]}} Version
 * @typedef {import("../common/desk.js").Figures & {waiting: boolean, trouble: string | null}} Group
 */

const ASK_AGAIN_MS = 1000;

/** @type {{games: {id: string, name: string, games: number}[], flags_to_come: number}} */
let overview;
/** @type {{versions: Version[], current: string | null}} */
let found = { versions: [], current: null };
/** @type {Version | undefined} */
let version;
/** @type {Map<string, Group>} */
const groups = new Map();
let [game, unplayed, visit] = ["", false, 0];

export async function start() {
  overview = await request("GET", "/api/feedback");
  await fetchPlaytests();
  const asked = overview.games.find(({ id }) => id === askedGame());
  unplayed = Boolean(askedGame()) && !asked;
  if (overview.games.length) await choose((asked ?? overview.games[0]).id);
  else render();
}

/** @param {string} id */
async function choose(id) {
  game = id;
  const reply = await request("GET", `/api/feedback/versions${about(id)}`);
  if (game !== id) return;
  found = reply;
  history.replaceState(null, "", about(id));
  turnTo(found.versions[0].fingerprint);
}

/** @param {string} fingerprint */
function turnTo(fingerprint) {
  version = found.versions.find((each) => each.fingerprint === fingerprint);
  render();
  fetchFigures(version?.groups ?? [], ++visit).catch(toast);
}

/**
 * People's figures come at once, and the bots' when they have played.
 * @param {string[]} tables
 * @param {number} mine
 */
async function fetchFigures(tables, mine) {
  for (const table of tables) {
    if (visit !== mine) return;
    groups.set(table, await request("GET", `/api/feedback/figures?table=${table}`));
    render();
  }
  const waiting = tables.filter((table) => groups.get(table)?.waiting);
  if (waiting.length) setTimeout(() => fetchFigures(waiting, mine).catch(toast), ASK_AGAIN_MS);
}

function render() {
  const toCome = overview.flags_to_come;
  const notes = [
    unplayed && version && "Nobody has finished that game here yet. These have been played:",
    toCome > 0 && `${count(toCome, "flag")} in unfinished games will show when those are over.`,
  ];
  show(
    deskBar("Feedback", game || (askedGame() ?? "")),
    h(
      "main.desk",
      {},
      playtestsView(render),
      notes.map((note) => note && h("p.soft", {}, note)),
      version ? [chooser(version), versionView(version)] : nothingYet(),
    ),
  );
}

function nothingYet() {
  return h(
    "section.panel",
    {},
    h("h2", {}, "No finished games yet"),
    h("p", {}, "When people finish a game, their answers and the moments they flagged come here."),
    h("a.button.primary", { href: "/" }, "Pick a game to play"),
  );
}

/** @param {Version} shown */
function chooser(shown) {
  /** @type {[string, string][]} */
  const games = overview.games.map(({ id, name, games }) => [id, `${name} (${games})`]);
  /** @type {[string, string][]} */
  const versions = found.versions.map(({ fingerprint, tables }) => [
    fingerprint,
    `${versionName(fingerprint)}${fingerprint === found.current ? ", current" : ""} (${tables.length})`,
  ]);
  const pick = (/** @type {string} */ id) => ((unplayed = false), choose(id).catch(toast));
  return h(
    "div.inline.chooser",
    {},
    field("Game", select({ value: game }, games, pick)),
    field("Version", select({ value: shown.fingerprint }, versions, turnTo)),
    exportButton("answers", "Answers as CSV"),
    exportButton("moments", "Flags as CSV"),
  );
}

/**
 * @param {string} sheet
 * @param {string} label
 */
function exportButton(sheet, label) {
  // Where the decimal mark is a comma, Excel splits columns at semicolons.
  const separator = (0.5).toLocaleString(navigator.language).includes(",") ? "semicolon" : "comma";
  const path = `/api/feedback/${sheet}.csv${about(game)}&separator=${separator}`;
  const onclick = () => download(path, `${game}-${sheet}.csv`).catch(toast);
  return h("button", { key: sheet, onclick }, label);
}

/** @param {Version} shown */
function versionView({ fingerprint, tables, groups: ids }) {
  const latest = `${count(tables.length, "game")}, the latest on ${when(tables[0].opened_at)}.`;
  const isOld = found.current && fingerprint !== found.current;
  return [
    h("p.soft", {}, latest, isOld && " The rules have changed since."),
    h(
      "div.columns",
      { key: game + fingerprint },
      h("div", {}, flagsView(tables), answersView(tables)),
      h("div", {}, ids.map(groupView), deletedView(tables)),
    ),
  ];
}

/** @param {string} table */
function groupView(table) {
  const group = groups.get(table);
  if (!group) return h("section.panel", { key: table }, h("p.soft", {}, "Adding up the games…"));
  const status = group.trouble
    ? `The bots could not play. ${group.trouble}`
    : group.waiting
      ? "Bots are playing the same setup…"
      : "Under each figure are its games and its 95% interval.";
  return h(
    "section.panel",
    { key: table },
    h("h2", {}, "People beside bots"),
    h("h3", {}, group.heading),
    h("p.fine", { role: "status" }, status),
    figuresTable(group),
  );
}
