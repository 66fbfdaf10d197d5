// Keeps the whole table on the screen. Cards shrink, and what matters least folds into a count.

import { frameBoards } from "./zooming.js";

const [SMALLEST, TIGHT, STEP] = [32, 40, 4];
const WORTH_GROWING = 1.15;
/** For each degree of folding, how small cards may get before more is folded away. */
const FOLDS = [72, 48, TIGHT, TIGHT, SMALLEST];
const PARTS = ".rivals, .middle, .mine, .actions";

/**
 * A card's width is in pixels. Sideways, the rivals may cross from the prompt's column to the play's.
 * @typedef {{card: number, fold: number, crosses?: boolean, scrolls?: boolean}} Fit
 */

/** @type {Fit} */
let fit = { card: SMALLEST, fold: 0 };
let [frame, windowSize, fittedAt, moment] = [0, "", "", ""];
/** @type {string | null} */
let ownToken = null;

addEventListener("resize", () => refit());

/**
 * @param {string | null} token The address of the picture of this seat's token.
 * @param {string} now Cards grow again only when this changes, or they would swell at every move.
 */
export function fitSoon(token, now) {
  [ownToken, moment] = [token, now];
  refit();
}

export function refit() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    const table = document.querySelector(".tabletop");
    if (!(table instanceof HTMLElement)) return;
    settle(table);
    frameBoards(table, ownToken);
  });
}

/** @param {HTMLElement} table */
function settle(table) {
  const size = `${innerWidth} ${innerHeight}`;
  const stands = size === windowSize && fits(table, fit);
  if (stands && moment === fittedAt) return;
  const offsets = [...table.querySelectorAll(PARTS)].map((part) => ({ part, at: part.scrollTop }));
  const best = bestFit(table);
  if (!stands || best.fold < fit.fold || best.card > WORTH_GROWING * fit.card) fit = best;
  [windowSize, fittedAt] = [size, moment];
  apply(table, fit);
  for (const { part, at } of fit.scrolls ? offsets : []) part.scrollTop = at;
}

/**
 * @param {HTMLElement} table
 * @returns {Fit}
 */
function bestFit(table) {
  const style = getComputedStyle(table);
  const largest = Number(style.getPropertyValue("--largest-card"));
  const ways = style.getPropertyValue("--rivals-may-cross") ? [false, true] : [false];
  for (const [fold, least] of FOLDS.entries()) {
    const smallest = Math.min(least, 0.75 * largest);
    const found = ways.flatMap((crosses) =>
      grown(table, { card: smallest, fold, crosses }, largest),
    );
    if (found.length) return found.reduce((best, next) => (next.card > best.card ? next : best));
  }
  return { card: SMALLEST, fold: FOLDS.length - 1, crosses: ways.at(-1), scrolls: true };
}

/**
 * The same fit with the largest cards that it has room for, or nothing if it has none as it is.
 * @param {HTMLElement} table
 * @param {Fit} start
 * @param {number} high
 */
function grown(table, start, high) {
  if (!fits(table, start)) return [];
  let low = start.card;
  while (high - low >= STEP) {
    const card = low + STEP * Math.ceil(Math.floor((high - low) / STEP) / 2);
    if (fits(table, { ...start, card })) low = card;
    else high = card - STEP;
  }
  return [{ ...start, card: low }];
}

/**
 * @param {HTMLElement} table
 * @param {Fit} fit
 */
function apply(table, { card, fold, crosses, scrolls }) {
  table.style.setProperty("--unit", `${card}px`);
  const folds = FOLDS.map((_, at) => at).slice(1, fold + 1);
  const value = [...folds, crosses && "crosses", scrolls && "scrolls"].filter(Boolean).join(" ");
  if (table.dataset.folds !== value) table.dataset.folds = value;
}

/**
 * @param {HTMLElement} table
 * @param {Fit} trial
 */
function fits(table, trial) {
  apply(table, trial);
  const parts = /** @type {HTMLElement[]} */ ([...table.querySelectorAll(PARTS)]);
  const isInside = (/** @type {HTMLElement} */ part) =>
    part.offsetTop + part.offsetHeight <= table.clientHeight + 1;
  return (
    !trial.scrolls && parts.every(isInside) && parts.every(holdsAll) && boardsHaveRoom(table, trial)
  );
}

/**
 * By the layout alone: a card in flight or a tumbling die also counts in `scrollHeight`.
 * @param {HTMLElement} part
 */
function holdsAll(part) {
  if (part.matches(".actions")) return part.scrollHeight <= part.clientHeight + 1;
  const boxes = [...part.querySelectorAll(":scope > *, :scope > .zones > *")]
    .filter((child) => !child.matches("[data-room=board], dialog"))
    .map((child) => child.getBoundingClientRect())
    .filter((box) => box.height);
  const [top, bottom] = [boxes.map((box) => box.top), boxes.map((box) => box.bottom)];
  return Math.max(...bottom) - Math.min(...top) <= part.offsetHeight + 1;
}

/**
 * A board is owed the height that its width calls for, up to a share of the table's.
 * @param {HTMLElement} table
 * @param {Fit} fit
 */
function boardsHaveRoom(table, { card, fold }) {
  const boards = table.querySelector(".boards");
  if (!(boards instanceof HTMLElement) || !boards.offsetWidth) return true;
  const style = getComputedStyle(boards);
  const [tallness, share] = ["--tallness", "--board-share"].map((name) =>
    Number(style.getPropertyValue(name)),
  );
  const yields = fold > 1 && card <= TIGHT ? 0.65 : 1;
  return (
    boards.offsetHeight >=
    yields * Math.min(0.9 * tallness * boards.offsetWidth, share * table.clientHeight)
  );
}
