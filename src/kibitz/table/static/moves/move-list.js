// Every move in words, for those who cannot see the table or cannot find a move on it.

import { h } from "../common/dom.js";
import { dialog } from "../common/frame.js";
import { sentence } from "../common/words.js";
import { distinct } from "../felt/choosing.js";
import { image } from "../felt/things.js";

/** @type {string | null} The key of the question whose moves are listed. */
let listed = null;

/** @param {import("../common/types.js").Question} question */
export function openMoves(question) {
  listed = question.key;
}

export function closeMoves() {
  listed = null;
}

/**
 * @param {import("../room/room.js").Room} room
 * @param {import("../felt/things.js").Stage} stage
 */
export function movesDialog(room, stage) {
  const { question } = room;
  if (question?.key !== listed) return null;
  const buttons = distinct(question.options).map(({ key, label, where, pictures }) =>
    h(
      "button",
      { key, onclick: () => (closeMoves(), room.answer([key])) },
      pictures.map((picture) => image(stage, picture)),
      sentence(stage.named(where ? `${label} (${where})` : label)),
    ),
  );
  return dialog("All moves", () => (closeMoves(), room.render()), h("div.move-list", {}, buttons));
}
