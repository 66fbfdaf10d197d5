// Players' own words: flagged moments, and answers question by question.

import { h } from "../common/dom.js";
import { momentsView } from "../common/evidence.js";
import { count, when } from "../common/words.js";

/**
 * @typedef {{name: string, seat: number, won: string,
 *   answers: [question: string, answer: string][]}} Form
 * @typedef {{id: string, opened_at: number, edition: string, players: number, winners: number[],
 *   deleted: boolean, forms: Form[], moments: import("../common/types.js").Moment[]}} Played
 */

const SHOWN_AT_FIRST = 5;
/** @type {Record<string, string>} */
const FARED = { yes: ", who won", no: "", "left the seat": ", who left before the end" };

/** @param {Played} table */
export function tableWords({ opened_at, edition, players }) {
  const parts = [when(opened_at), count(players, "player"), edition !== "default" && edition];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {import("../common/dom.js").Child[]} items
 * @param {string} noun
 */
function someOf(items, noun) {
  const rest = items.slice(SHOWN_AT_FIRST);
  return [
    items.slice(0, SHOWN_AT_FIRST),
    rest.length > 0 && h("details", {}, h("summary", {}, count(rest.length, `more ${noun}`)), rest),
  ];
}

/** @param {Played[]} tables */
export function flagsView(tables) {
  const flagged = tables
    .filter(({ moments }) => moments.length)
    .map((table) => [
      h("p.fine", {}, tableWords(table)),
      momentsView(table.deleted ? null : table.id, table.moments),
    ]);
  return h(
    "section.panel",
    { key: "flags" },
    h("h2", {}, "Flagged moments"),
    flagged.length ? someOf(flagged, "game") : h("p.soft", {}, "Nobody has flagged a moment."),
  );
}

/** @param {Played[]} tables */
export function answersView(tables) {
  /** @type {Map<string, import("../common/dom.js").View[]>} */
  const questions = new Map();
  for (const table of tables) {
    for (const form of table.forms) {
      for (const [question, answer] of form.answers) {
        if (!questions.has(question)) questions.set(question, []);
        if (answer.trim()) questions.get(question)?.push(quotation(table, form, answer));
      }
    }
  }
  const forms = tables.flatMap((table) => table.forms).length;
  const skipped = [...questions].filter(([, answers]) => !answers.length).map(([asked]) => asked);
  return h(
    "section.panel",
    { key: "answers" },
    h("h2", {}, "Answers"),
    h("p.soft", {}, forms ? `From ${count(forms, "form")}.` : "Nobody has filled in the form."),
    [...questions].map(
      ([question, answers]) =>
        answers.length > 0 && [h("h3.question", {}, question), someOf(answers, "answer")],
    ),
    skipped.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `${count(skipped.length, "question")} that nobody answered`),
        skipped.map((question) => h("p", {}, question)),
      ),
  );
}

/**
 * @param {Played} table
 * @param {Form} form
 * @param {string} answer
 */
function quotation(table, { name, seat, won }, answer) {
  const fared = FARED[won] ?? `, who won ${won}`;
  const replay = table.deleted
    ? `${tableWords(table)} · table deleted`
    : h("a", { href: `/replays/${table.id}?seat=${seat}` }, tableWords(table));
  return h(
    "figure.said",
    {},
    h("blockquote", { dir: "auto" }, answer.trim()),
    h("figcaption.fine", {}, h("bdi", {}, name), `${fared} · `, replay),
  );
}
