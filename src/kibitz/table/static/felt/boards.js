// Boards, and what stands on their spaces.

import { h } from "../common/dom.js";
import { stonesView } from "./facts.js";
import { image, target } from "./things.js";
import { stepZoom } from "./zooming.js";

/**
 * @typedef {import("./things.js").Stage} Stage
 * @typedef {import("../common/types.js").Board} Board
 */

/**
 * @param {Stage} stage
 * @param {import("../common/types.js").Scene} scene
 */
export function boardsView(stage, { boards, question }) {
  if (!boards.length) return null;
  // More ways to click a move that already has a space of its own. They are not lit.
  const shortcuts = new Set(
    question?.options
      .filter((option) => option.kind !== "move" && option.targets[0]?.startsWith("s:"))
      .flatMap((option) => option.spaces ?? []),
  );
  const [across, down] = boards[0].size;
  return h(
    "div.boards",
    { style: { "--boards": boards.length, "--tallness": (boards.length * down) / across } },
    h(
      "div.pan",
      { tabindex: 0, role: "group", "aria-label": "Boards" },
      boards.map((board) => boardView(stage, board, shortcuts)),
    ),
    h(
      "div.zoom",
      {},
      h("button.quiet", { "aria-label": "Zoom in", onclick: () => stepZoom(1) }, "+"),
      h("button.quiet", { "aria-label": "Zoom out", onclick: () => stepZoom(-1) }, "−"),
    ),
  );
}

/**
 * @param {Stage} stage
 * @param {Board} board
 * @param {Set<string>} shortcuts
 */
function boardView(stage, board, shortcuts) {
  const [across, down] = board.size;
  const spaces = board.spaces.map(({ id, words, box, round, pieces, amount, tile }) => {
    const [left, top, width, height] = box.map((share) => `${share}%`);
    const held = amount === undefined ? pieces.map((piece) => stage.named(piece.words)) : [amount];
    const label = [words, ...(tile ? [tile.words] : []), ...held].join(", ");
    const props = target(stage, id, label);
    const isShortcut = shortcuts.has(id) && stage.lit.has(id);
    const [columns, rows] = packing(pieces.length || 1, (box[2] * across) / (box[3] * down));
    return h(
      "div.space",
      {
        key: id,
        ...(isShortcut ? { "data-shortcut": id, onclick: props.onclick } : props),
        title: label,
        class: `${round ? "round" : ""} ${tile ? "tiled" : ""}`,
        style: { left, top, width, height, "--columns": columns, "--rows": rows },
      },
      tile && h("span.ground", {}, image(stage, tile.picture, id)),
      pieces.map((piece) => image(stage, piece.picture, id)),
      amount !== undefined && stonesView(amount),
    );
  });
  const style = { "--across": across, "--down": down };
  return h(
    "div.board",
    { key: board.name, role: "group", "aria-label": board.label, style },
    image(stage, board.picture),
    spaces,
  );
}

/**
 * The columns and rows in which pieces are largest.
 * @param {number} pieces
 * @param {number} width The space's width, as a share of its height.
 */
function packing(pieces, width) {
  const size = (/** @type {number[]} */ [columns, rows]) => Math.min(width / columns, 1 / rows);
  return Array.from({ length: pieces }, (_, at) => [at + 1, Math.ceil(pieces / (at + 1))]).reduce(
    (best, next) => (size(next) > size(best) - 0.001 ? next : best),
  );
}
