// What every thing on the table shares: its picture, and what a click on it does.

import { h } from "../common/dom.js";

/**
 * @typedef {object} Stage How things are drawn, and what a click on one does.
 * @property {(picture: string) => string} url
 * @property {(text: string) => string} named
 * @property {Set<string>} lit
 * @property {(id: string) => number} rank
 * @property {boolean} showsRanks
 * @property {(id: string, event: UIEvent) => void} click
 * @property {(subject: import("./closer.js").Subject) => void} inspect
 * @property {import("../common/types.js").Scene["marks"]} [marks]
 */

const MARK_WORDS = { asked: "in question", moved: "latest move" };

/**
 * The props of something that is a button while it is a legal move, and otherwise a picture.
 * Midway through a move, a click on anything unlit starts the move again.
 * @param {Stage} stage
 * @param {string} id
 * @param {string} words
 * @param {() => void} [otherwise]
 */
export function target(stage, id, words, otherwise) {
  const mark = stage.marks?.[id];
  const described = {
    "aria-label": mark ? `${words}, ${MARK_WORDS[mark]}` : words,
    "data-mark": mark,
  };
  const onclick = (/** @type {MouseEvent} */ event) => {
    event.preventDefault(); // The click is spent, though what it lit may be gone as it bubbles.
    stage.click(id, event);
  };
  if (!stage.lit.has(id)) {
    const glance = (/** @type {MouseEvent} */ event) =>
      [...stage.lit].some(stage.rank) ? onclick(event) : otherwise?.();
    return { ...described, role: "img", onclick: glance };
  }
  const rank = stage.rank(id);
  return {
    ...described,
    role: "button",
    tabindex: 0,
    "aria-pressed": rank > 0,
    "data-lit": id,
    "data-rank": stage.showsRanks && rank ? rank : null,
    onclick,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat) stage.click(id, event);
    },
  };
}

/**
 * @param {Stage} stage
 * @param {string} picture
 * @param {string} [place] Where it lies, if it should glide when it moves.
 */
export function image(stage, picture, place) {
  return h("img", {
    key: picture,
    src: stage.url(picture),
    alt: "",
    draggable: "false",
    "data-glides": place,
  });
}
