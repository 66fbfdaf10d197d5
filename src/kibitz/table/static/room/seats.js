// Who sits where: the waiting room, joining, stand-ins and stopping.

import { recall, remember } from "../common/api.js";
import { h, submitted } from "../common/dom.js";
import { confirmed, field } from "../common/frame.js";
import { count, listing, nameOf, settingText, spelledOut } from "../common/words.js";
import { invitationView } from "./invitation.js";

/** @typedef {import("./room.js").Room} Room */

/** @param {Room} room */
export function hasOpenSeat({ state: { table } }) {
  return table.status !== "finished" && table.seats.some((seat) => !seat.taken && !seat.bot);
}

/** @param {Room} room */
export function waitingView(room) {
  const { table, you } = room.state;
  const isInvited = hasOpenSeat(room) && !you.seats.length && !you.runs;
  const away = table.seats.filter((seat) => seat.taken && !seat.bot && !seat.present);
  const heading = isInvited
    ? `Join this game of ${table.title}`
    : `Waiting for ${hasOpenSeat(room) ? "players" : listing(away.map((seat) => seat.name))}`;
  const start = h(
    "button.start",
    { onclick: () => room.ask("start") },
    hasOpenSeat(room) ? "Start now, with bots" : "Start now",
  );
  return h(
    "div.sheet",
    {},
    h("h2", {}, heading),
    h(
      "p.soft",
      {},
      isInvited ? "All you need is a name." : "The game starts when everyone is here.",
    ),
    !isInvited && invitationView(room),
    seatList(room),
    you.runs && start,
    settingsView(room),
  );
}

/** @param {Room} room */
export function seatsView(room) {
  const isPlaying = room.state.table.status === "playing";
  return [
    seatList(room),
    isPlaying && [h("h2.topic", {}, "Invite"), invitationView(room), stopButtons(room)],
    settingsView(room),
  ];
}

/** @param {Room} room */
function seatList(room) {
  const { table, you } = room.state;
  const isSeated = you.seats.length > 0;
  const others = table.watching - Number(!isSeated);
  return [
    hasOpenSeat(room) && !isSeated && joinForm(room),
    h(
      "ol.seats",
      {},
      table.seats.map((_, at) => seatRow(room, at)),
    ),
    others > 0 &&
      h(
        "p.soft",
        { key: "watching" },
        `${count(others, isSeated ? "spectator" : "other spectator")} watching`,
      ),
    hasOpenSeat(room) && isSeated && joinForm(room),
  ];
}

/** @param {Room} room */
function settingsView({ state: { table } }) {
  if (table.box?.free) return null;
  const rows = Object.entries({ edition: table.edition, ...table.options }).map(([name, value]) => [
    h("dt", {}, spelledOut(name)),
    h("dd", {}, settingText(value)),
  ]);
  return h("details", {}, h("summary", {}, "Edition and options"), h("dl.pairs", {}, rows));
}

/** @param {Room} room */
export function joinForm(room) {
  const isSeated = room.state.you.seats.length > 0;
  const onsubmit = submitted(({ name }, form) => {
    if (!isSeated) remember("name", name.trim());
    room.ask("join", { name }).then((done) => done && form.reset());
  });
  const input = h("input", {
    name: "name",
    required: true,
    maxlength: 24,
    autocomplete: "nickname",
    value: isSeated ? "" : recall("name"),
    enterkeyhint: "go",
  });
  const form = h(
    "form.inline",
    { onsubmit },
    field(isSeated ? "Their name" : "Your name", input),
    h("button.primary", {}, "Take a seat"),
  );
  return isSeated
    ? h("details", { key: "another" }, h("summary", {}, "Add a player at this screen"), form)
    : form;
}

/**
 * @param {Room} room
 * @param {number} at
 */
function seatRow(room, at) {
  const { table, you } = room.state;
  const { name, bot, taken, present } = table.seats[at];
  const isMine = you.seats.includes(at);
  const person = isMine ? "at this screen" : present ? "here" : "away";
  const who = bot ? (taken ? "a bot is standing in" : `bot: ${bot}`) : taken ? person : "";
  const reseat = async (/** @type {string} */ to) => {
    const loss = "Anyone with the link can then take it, and see its cards.";
    if (to !== "open" || !taken || (await confirmed(`Free ${name}'s seat?`, loss, "Free the seat")))
      room.ask("reseat", { seat: at, to });
  };
  const change = (/** @type {string} */ to, /** @type {string} */ label) =>
    h(
      "button.plain",
      // The two that swap share a key, and so keep the focus.
      { key: to === "open", "aria-label": `${label}: seat ${at + 1}`, onclick: () => reseat(to) },
      label,
    );
  const buttons = (you.runs || isMine) &&
    table.status !== "finished" && [
      bot
        ? taken && change("back", "Give back")
        : !table.box?.free && change("bot", "Give to a bot"),
      (bot || taken) && change("open", "Free the seat"),
    ];
  const state = bot ? "bot" : !taken ? "vacant" : present ? "present" : "absent";
  return h(
    "li",
    { key: at },
    h("span.disc", { class: state, "aria-hidden": true }, at + 1),
    h("span.sitter", {}, h("b", {}, name || "An open seat"), " ", h("small.soft", {}, who)),
    h("span.changes", {}, buttons),
  );
}

/** @param {Room} room */
function stopButtons(room) {
  const { table, you } = room.state;
  const people = table.seats.filter(
    (seat, at) => seat.taken && !seat.bot && !you.seats.includes(at),
  );
  const isSeated = you.seats.length > 0;
  const end = async () => {
    const loss =
      "It will have no winner, and will say that you ended it. Its replay and feedback form are kept.";
    if (await confirmed("End this game now?", loss, "End the game"))
      room.ask("stop", { insist: you.runs });
  };
  const buttons = [
    isSeated &&
      people.length > 0 &&
      h("button", { key: "propose", onclick: () => room.ask("stop") }, "Propose to stop"),
    (you.runs || (isSeated && !people.length)) &&
      h("button", { key: "end", onclick: end }, "End it now"),
  ];
  return buttons.some(Boolean) && [h("h2.topic", {}, "Stop early"), h("p.buttons", {}, buttons)];
}

/** @param {Room} room */
export function stopBanner(room) {
  const { table, you } = room.state;
  if (!table.stopping.length || table.status !== "playing") return null;
  const vote = (/** @type {boolean} */ on) => ({
    key: on,
    onclick: () => room.ask("stop", { on }),
  });
  const mayAgree = you.seats.some((seat) => !table.stopping.includes(seat));
  return h(
    "div.banner",
    { key: "stop", role: "status" },
    `${listing(table.stopping.map((seat) => nameOf(table.seats, seat)))} would like to stop here.`,
    mayAgree && h("button", vote(true), "Agree to stop"),
    you.seats.length > 0 && h("button", vote(false), "Play on"),
  );
}
