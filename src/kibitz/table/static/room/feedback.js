// The designer's questions, after the game.

import { recall, remember, request } from "../common/api.js";
import { h, submitted } from "../common/dom.js";
import { momentsView } from "../common/evidence.js";
import { field, select, toast } from "../common/frame.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("../common/types.js").Summary} Summary
 * @typedef {import("../common/types.js").OwnForm} OwnForm
 */

/** @type {OwnForm | null | undefined} Whose form is open at a shared screen. Null is nobody's. */
let chosen;

/** Whoever asks for the form next may not be the person who had it last. */
export function forgetWriter() {
  chosen = undefined;
}

/**
 * A form opens by itself only if it can be nobody else's.
 * @param {OwnForm[]} forms
 */
function openForm(forms) {
  const owed = forms.filter((form) => !form.answers);
  if (forms.length === 1) return forms[0];
  return chosen === undefined && owed.length === 1 ? owed[0] : chosen;
}

/** @param {Room} room */
export function feedbackView(room) {
  const found = room.summary;
  if (!found) return null;
  const { forms } = found;
  const form = openForm(forms);
  const names = forms.map(
    ({ name, answers }, at) =>
      /** @type {[string, string]} */ ([String(at), answers ? `${name} (sent)` : name]),
  );
  const choose = (/** @type {string} */ at) => {
    chosen = at ? forms[Number(at)] : null;
    room.render();
  };
  return [
    h("h2.topic", {}, form ? `How was it, ${form.name}?` : "How was it?"),
    forms.length > 1 &&
      field(
        "Who is answering?",
        select(
          { value: form ? String(forms.indexOf(form)) : "" },
          [["", "Choose your name…"], ...names],
          choose,
        ),
      ),
    h("p.soft", {}, "The designer will read this, with your name. Skip any question."),
    form && formView(room, found, form),
  ];
}

/**
 * A draft is kept in this browser until it is sent.
 * @param {Room} room
 * @param {Summary} summary
 * @param {OwnForm} form
 */
function formView(room, { table, questions, moments, forms }, form) {
  const { seat, sitter, name } = form;
  const draft = `draft.${table.id}.${seat}${sitter ? `.${sitter}` : ""}`;
  /** @type {string[]} */
  const answers = JSON.parse(recall(draft) || "null") ?? form.answers ?? [];
  const read = (/** @type {HTMLFormElement} */ boxes) =>
    [...boxes.querySelectorAll("textarea")].map((box) => box.value);
  const oninput = (/** @type {any} */ event) =>
    remember(draft, JSON.stringify(read(event.currentTarget)));
  const onsubmit = submitted(async (_, boxes) => {
    const given = read(boxes);
    if (!form.answers && !given.join("").trim()) return toast("Answer at least one question.");
    try {
      await request("POST", `/api/tables/${table.id}/feedback`, { seat, sitter, answers: given });
      [form.answers, chosen] = [given, null];
      remember(draft, "");
      toast(`Thank you, ${name}. The designer has your answers.`);
      room.render();
      if (!boxes.isConnected) document.getElementById("pane")?.focus();
    } catch (error) {
      toast(error);
    }
  });
  const whose = forms.length > 1 ? `${name}'s` : "my";
  return [
    momentsView(
      table.id,
      moments.filter((moment) => moment.seat === seat && moment.sitter === sitter),
    ),
    h(
      "form.feedback",
      { key: draft, oninput, onsubmit },
      questions.map((question, at) =>
        field(question, h("textarea", { rows: 2, maxlength: 2000, value: answers[at] ?? "" })),
      ),
      h(
        "footer",
        {},
        h("button.primary", {}, `Send ${whose} ${form.answers ? "changes" : "answers"}`),
      ),
    ),
  ];
}
