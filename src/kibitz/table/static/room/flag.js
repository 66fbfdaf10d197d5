// Flagging a moment of the game for its designer.

import { h, submitted } from "../common/dom.js";
import { dialog, field, toast } from "../common/frame.js";

/** @typedef {import("./room.js").Room} Room */

/** @type {number | null} The seat that is writing a note. */
let writer = null;

/** @param {Room} room */
export function flagButton(room) {
  const { table, you, game } = room.state;
  const onclick = async () => {
    if (!(await room.ask("flag", { seat: you.seat }))) return;
    if (game?.timing === "race")
      return toast("This moment is flagged. The replay will link to it.");
    writer = you.seat;
    room.render();
  };
  return (
    you.seat !== null &&
    table.status === "playing" &&
    h(
      "button",
      { key: "flag", onclick, "aria-label": "Flag this moment" },
      h("span", {}, "⚑"),
      "Flag",
      h("span.wide", {}, " this moment"),
    )
  );
}

/** @param {Room} room */
export function noteDialog(room) {
  if (writer === null) return null;
  const close = () => ((writer = null), room.render());
  const onsubmit = submitted(
    async ({ note }) => (await room.ask("flag", { seat: writer, note })) && close(),
  );
  const input = h("input", { name: "note", maxlength: 500, autofocus: true, autocomplete: "off" });
  const form = h(
    "form",
    { onsubmit },
    field("What struck you? Only the designer sees this.", input),
    h(
      "footer",
      {},
      h("button", { type: "button", onclick: close }, "No note"),
      h("button.primary", {}, "Save"),
    ),
  );
  return dialog("This moment is flagged", close, form);
}
