// The designer's questions, after the game.

import { recall, remember, request } from "../common/api.js";
import { h, submitted } from "../common/dom.js";
import { momentsView } from "../common/evidence.js";
import { field, select, toast } from "../common/frame.js";
import { nameOf } from "../common/words.js";

/** @typedef {import("./room.js").Room} Room */

/** @type {number | undefined} */
let writer;

/**
 * A draft is kept in this browser until it is sent.
 * @param {Room} room
 */
export function feedbackView(room) {
  const found = room.summary;
  if (!found) return null;
  const { table, seats, questions } = found;
  const seat = writer ?? seats[0];
  const draft = `draft.${table.id}.${seat}`;
  /** @type {string[]} */
  const answers = JSON.parse(recall(draft) || "null") ?? found.answers[seat] ?? [];
  const read = (/** @type {HTMLFormElement} */ form) =>
    [...form.querySelectorAll("textarea")].map((box) => box.value);
  const oninput = (/** @type {any} */ event) =>
    remember(draft, JSON.stringify(read(event.currentTarget)));
  const onsubmit = submitted(async (_, form) => {
    const given = read(form);
    try {
      await request("POST", `/api/tables/${table.id}/feedback`, { seat, answers: given });
      found.answers[seat] = given;
      remember(draft, "");
      toast("Thank you. The designer has your answers.");
      room.render();
    } catch (error) {
      toast(error);
    }
  });
  const names = seats.map(
    (at) => /** @type {[string, string]} */ ([String(at), nameOf(table.seats, at)]),
  );
  const moments = found.moments.filter((moment) => moment.seat === seat);
  return [
    h("h2.topic", {}, "How was it?"),
    seats.length > 1 &&
      field(
        "Who is answering?",
        select({ value: String(seat) }, names, (at) => ((writer = Number(at)), room.render())),
      ),
    h("p.soft", {}, "The designer will read this, with your name. Skip any question."),
    momentsView(table.id, moments),
    h(
      "form.feedback",
      { key: seat, oninput, onsubmit },
      questions.map((question, at) =>
        field(question, h("textarea", { rows: 2, maxlength: 2000, value: answers[at] ?? "" })),
      ),
      h(
        "footer",
        {},
        h("button.primary", {}, found.answers[seat] ? "Send my changes" : "Send my answers"),
      ),
    ),
  ];
}
