// The pond, the turtles that the sea calls for, and the breeding chart.

import { nameOf, picture, sample } from "./drawing.js";

/**
 * @typedef {import("./drawing.js").Turtle} Turtle
 * @typedef {{column: number, row: number}} Cell
 * @typedef {{start: Cell, to: Cell, child?: Turtle}} Swim One with a child is a merge.
 * @typedef {{pond: [Cell, import("./drawing.js").Piece][], pond_size: number, level: number,
 *   called: Turtle[], breeds: import("./drawing.js").Breed[], net_price: number,
 *   nets_used: number, last_swim: Swim | null}} Game
 * @typedef {{game: Game, players: {score: number, coins: number}[],
 *   question: {options: {key: string, value: Swim | {at: Cell}}[]} | null}} View
 * @typedef {{answer: (keys: string[]) => void}} Table
 * @typedef {{from: string, to: string, child?: Turtle, play: () => void}} Move
 * @typedef {string | null} Held The square of the turtle in hand, or the net.
 * @typedef {(what: Held) => () => void} Hold Gives the click that picks it up, or puts it down.
 */

const NET = "net";
/** @type {(n: number, noun: string) => string} */
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
/** @param {Cell} cell */
const keyOf = ({ column, row }) => String.fromCharCode(97 + column) + (row + 1);

/** @type {(element: HTMLElement, view: View, table: Table) => void} */
export function render(element, view, table) {
  element.dataset.room = "table";
  draw(element, view, table, null);
  const swim = view.game.last_swim;
  if (swim && element.dataset.swum !== JSON.stringify(swim)) glide(element, swim);
  element.dataset.swum = JSON.stringify(swim);
}

/**
 * A move takes two clicks.
 * @type {(element: HTMLElement, view: View, table: Table, held: Held) => void}
 */
function draw(element, view, table, held) {
  /** @type {Hold} */
  const hold = (what) => () => draw(element, view, table, what === held ? null : what);
  const moves = (view.question?.options ?? []).map(({ key, value }) => ({
    ...("at" in value
      ? { from: NET, to: keyOf(value.at) }
      : { from: keyOf(value.start), to: keyOf(value.to), child: value.child }),
    play: () => table.answer([key]),
  }));
  const focused =
    element.contains(document.activeElement) && document.activeElement?.getAttribute("data-at");
  element.replaceChildren(
    make(
      "div",
      "turtles",
      calls(view),
      pond(view.game, moves, held, hold),
      make("div", "tools", net(view, moves, held, hold), chart(view.game)),
    ),
  );
  if (focused) buttonAt(element, focused)?.focus();
}

/** @type {(element: HTMLElement, at: string) => HTMLElement | null} */
function buttonAt(element, at) {
  return element.querySelector(`[data-at="${CSS.escape(at)}"]`);
}

/** @type {(game: Game, moves: Move[], held: Held, hold: Hold) => HTMLElement} */
function pond(game, moves, held, hold) {
  const pieces = new Map(game.pond.map(([cell, piece]) => [keyOf(cell), piece]));
  const side = game.pond_size;
  const squares = Array.from({ length: side * side }, (_, place) => {
    const at = keyOf({ column: place % side, row: side - 1 - Math.floor(place / side) });
    const piece = pieces.get(at);
    const move = moves.find(({ from, to }) => from === held && to === at);
    const canSwim = moves.some(({ from }) => from === at);
    const square = make("button", "square", ...(piece ? [picture(piece, game.breeds)] : []));
    square.dataset.at = at;
    square.ariaLabel = `${at}, ${piece ? nameOf(piece) : "open water"}`;
    square.onclick = move?.play ?? hold(canSwim ? at : null);
    if (held ? move : canSwim) square.dataset.lit = move ? "target" : "";
    else square.tabIndex = -1;
    if (at === held) square.ariaPressed = "true";
    if (move?.child) {
      square.append(make("span", "child", picture(move.child, game.breeds)));
      square.ariaLabel += `, makes a ${nameOf(move.child)}`;
    }
    return square;
  });
  const water = make("div", "pond", ...squares);
  water.style.setProperty("--side", String(side));
  return water;
}

/** @param {View} view */
function calls({ game, players: [keeper] }) {
  const called = game.called.map((turtle) =>
    make("figure", "", picture(turtle, game.breeds), make("figcaption", "", nameOf(turtle))),
  );
  return make(
    "div",
    "sea",
    make(
      "p",
      "",
      make("b", "", `Level ${game.level}`),
      make("span", "", count(keeper.score, "point")),
    ),
    make("div", "called", make("i", "", called.length ? "The sea calls for" : "Done!"), ...called),
  );
}

/** @type {(view: View, moves: Move[], held: Held, hold: Hold) => HTMLElement} */
function net({ game, players: [keeper] }, moves, held, hold) {
  const button = make("button", "net", `Net: ${game.net_price * (game.nets_used + 1)} coins`);
  button.toggleAttribute("disabled", !moves.some(({ from }) => from === NET));
  button.dataset.at = NET;
  button.onclick = hold(NET);
  button.ariaPressed = String(held === NET);
  if (!held && moves.length && moves.every(({ from }) => from === NET)) button.dataset.lit = "";
  return make("div", "purse", make("b", "coins", count(keeper.coins, "coin")), button);
}

/** @param {Game} game */
function chart({ breeds }) {
  const rows = breeds.flatMap(([name, , parents]) =>
    (parents ? parents.split(" / ") : []).map((pair) => {
      const [one, other, child] = [...pair.split(" + "), name].map((each) => sample(each, breeds));
      return make("span", "", one, "+", other, "=", child);
    }),
  );
  return make("div", "chart", make("p", "", "Twins grow a size. Same sizes cross:"), ...rows);
}

/** @type {(element: HTMLElement, swim: Swim) => void} */
function glide(element, { start, to }) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [x, y] = [start.column - to.column, to.row - start.row];
  buttonAt(element, keyOf(to))
    ?.querySelector(":scope > svg")
    ?.animate({ translate: [`${100 * x}% ${100 * y}%`, "0 0"] }, { duration: 220, easing: "ease" });
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}
