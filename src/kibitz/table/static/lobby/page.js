// The lobby: tables to go back to, and games to start.

import { pictureUrl, request, session } from "../common/api.js";
import { h } from "../common/dom.js";
import { confirmed, show, showWaiting, toast, topBar } from "../common/frame.js";
import { lastSetup, printButton } from "../common/printing.js";
import { verdict } from "../common/verdicts.js";
import { count, listing, when } from "../common/words.js";
import { filtersView, isWanted, wanted } from "./filters.js";
import { TableForm } from "./table-form.js";

/**
 * @typedef {import("../common/types.js").Listed} Listed
 * @typedef {import("../common/types.js").TableRow & {played_at: number, runs: boolean,
 *   resume: boolean, feedback: boolean}} Mine
 */

const TABLES_AT_FIRST = 4;

/** @type {Listed[]} */
let games = [];
/** @type {Mine[]} */
let tables = [];
/** @type {TableForm | null} */
let form = null;
let [isHost, showsAll] = [false, false];

export async function start() {
  showWaiting("Laying out the games…");
  await refresh();
  // The Back button brings the page back as it was left, with its form open.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    form = null;
    refresh().catch(toast);
  });
  // A designer comes back from their editor. If the server is gone, their next press says so.
  addEventListener("focus", () => refresh().catch(() => {}));
}

async function refresh() {
  if (!session.invited) ({ games, host: isHost } = await request("GET", "/api/games"));
  ({ tables } = await request("GET", "/api/tables"));
  form?.offer(games.find(({ id }) => id === form?.game.id));
  render();
}

/**
 * A game as its folder is now, which may have been edited since the page was drawn.
 * @param {string} id
 */
async function latest(id) {
  /** @type {Listed} */
  const game = await request("GET", `/api/games/${encodeURIComponent(id)}`);
  games = games.map((each) => (each.id === id ? game : each));
  if (form?.game.id === id) form.offer(game);
  render();
  if (game.trouble) throw new Error(game.trouble);
  return game;
}

/** @param {string} id */
async function openForm(id) {
  const close = () => ((form = null), render());
  const game = await latest(id);
  const page = { render, close, latest: () => latest(id), isHost };
  form ??= new TableForm(game, Number(wanted.party), page);
  render();
}

function render() {
  const shown = showsAll ? tables : tables.filter(isShownAtFirst);
  const more = { onclick: () => ((showsAll = true), render()) };
  show(
    topBar("Kibitz", isHost && hostTools()),
    h(
      "main.lobby",
      {},
      tables.length > 0 && [
        h("h2", { key: "tables" }, isHost ? "Tables" : "Your tables"),
        h("ul.tables", {}, shown.map(tableRow)),
        shown.length < tables.length && h("button.plain", more, `Show all ${tables.length}`),
      ],
      session.invited ? invitedView() : shelfView(),
    ),
    form?.view(),
  );
}

function shelfView() {
  const found = games.filter(isWanted);
  return [
    h("div.shelf", {}, h("h2", {}, "Pick a game"), filtersView(games, render)),
    h("ul.games", {}, found.map(gameCard)),
    h("p.soft", { role: "status" }, !found.length && "No game fits. Try fewer filters."),
  ];
}

function invitedView() {
  return [
    h("h2", { key: "invited" }, "Games here are by invitation"),
    h("p.soft", {}, "Open the link that your host sent you, or ask them for one."),
  ];
}

/**
 * Newer tables never push out the latest solo game of each kind.
 * @param {Mine} table
 * @param {number} at
 */
function isShownAtFirst(table, at) {
  const resumed = tables.filter((each) => each === toResume(each.game));
  const others = tables.slice(0, at).filter((each) => !resumed.includes(each));
  return resumed.includes(table) || others.length < TABLES_AT_FIRST;
}

/** @param {string} game */
function toResume(game) {
  return tables.find((table) => table.resume && table.game === game);
}

function hostTools() {
  const onchange = async (/** @type {any} */ { target }) => {
    try {
      location.href = `/replays/${(await request("POST", "/api/records", target.files[0])).id}`;
    } catch (error) {
      toast(error);
      target.value = "";
    }
  };
  const file = h("input.unseen", {
    type: "file",
    accept: ".json",
    onchange,
    "aria-label": "Open a record",
  });
  return [
    h("label.button", {}, "Open", h("span.wide", {}, " a record"), file),
    games.some((game) => game.own) && h("a.button", { key: "cards", href: "/cards" }, "Cards"),
    h("a.button", { href: "/feedback" }, "Feedback"),
    h("a.button", { key: "lab", href: "/lab" }, "Lab"),
  ];
}

/** @param {Listed} game */
function gameCard(game) {
  if (game.trouble) {
    return h(
      "li.game.broken",
      { key: game.id },
      h("h3", {}, game.name),
      h("pre", {}, game.trouble),
    );
  }
  const [fewest, most] = game.players;
  const players = fewest === most ? count(most, "player") : `${fewest}–${most} players`;
  const onclick = () => openForm(game.id).catch(toast);
  const order = async () => {
    const now = await latest(game.id);
    return { ...lastSetup(now), copy: now.box.copy };
  };
  const mine = toResume(game.id);
  const icon = h("img", { src: pictureUrl(game.box, game.icon), alt: "", loading: "lazy" });
  return h(
    "li.game",
    { key: game.id, style: { "--felt": game.box.felt } },
    h("div.lid", {}, icon, mine && resumeLink(mine)),
    h("h3", {}, h("button", { onclick }, game.name)),
    h("p", {}, game.summary),
    h(
      "p.chips",
      {},
      [players, ...game.facts].map((fact) => [h("span", {}, fact), " "]),
      game.reconstruction &&
        h(
          "span.rebuilt",
          { title: "Its designer left an outline. The rest is ours." },
          "Reconstruction",
        ),
    ),
    printButton(game, lastSetup(game), order, render),
  );
}

/** @param {Mine} table */
function resumeLink({ id, title }) {
  const link = { href: `/tables/${id}`, "aria-label": `Continue ${title}` };
  return h("a.button.resume", link, "Continue");
}

/** @param {Mine} table */
async function remove({ id, title, feedback }) {
  let withFeedback = false;
  const onchange = (/** @type {any} */ event) => (withFeedback = event.target.checked);
  const loss = [
    `This game of ${title} goes for good, with its replay and chat. `,
    "Any feedback and flags stay on the host's Feedback page.",
    feedback &&
      h("label.tick", {}, h("input", { type: "checkbox", onchange }), "Delete its feedback too"),
  ];
  if (!(await confirmed("Delete this table?", loss, "Delete"))) return;
  await request("DELETE", `/api/tables/${id}?with_feedback=${withFeedback}`);
  await refresh();
}

/** @param {Mine} table */
function tableRow(table) {
  const states = { waiting: "Waiting for players", playing: "In play", finished: verdict(table) };
  const date = when(table.played_at);
  const names = listing(table.seats.map((seat) => seat.name).filter(Boolean));
  const onclick = () => remove(table).catch(toast);
  const mayDelete = isHost || (table.runs && table.status !== "finished");
  return h(
    "li",
    { key: table.id },
    h("a", { href: `/${table.kind === "record" ? "replays" : "tables"}/${table.id}` }, table.title),
    h(
      "span.state",
      { class: table.status },
      table.resume ? "Waiting for you" : states[table.status],
    ),
    h("span.soft", {}, [names, date].filter(Boolean).join(" · ")),
    mayDelete &&
      h("button.plain", { onclick, "aria-label": `Delete ${table.title}, ${date}` }, "Delete"),
  );
}
