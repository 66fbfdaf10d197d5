// A mower's own dice, and what it must do next. The lawn and the cards are the table's.

const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/**
 * @typedef {object} Mower
 * @property {{name: string, goal: string, times: number}[]} setback
 * @property {object | null} square
 * @property {number[]} rolled
 * @property {number} steps_left
 * @property {number} progress
 * @property {number | null} deadline
 * @property {number} rolling_until
 * @typedef {object} View
 * @property {number | null} seat
 * @property {Mower[]} players
 * @property {{options: {key: string, value: unknown}[]} | null} question
 */

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {number} result */
function die(result) {
  const places = Array.from({ length: 9 }, (_, at) => PIPS[result - 1].includes(String(at)));
  return make("span", "cube", ...places.map((isPip) => make("i", isPip ? "pip" : "")));
}

/**
 * A heading, an instruction, and how far along it is.
 * @type {(me: Mower, now: number) => string[]}
 */
function orders(me, now) {
  const [setback] = me.setback;
  if (setback) {
    const seconds = me.deadline === null ? null : Math.ceil((me.deadline - now) / 1000);
    const limit = seconds === null ? "no time limit" : `${Math.max(seconds, 0)} s left`;
    return [`${setback.name}!`, setback.goal, `${me.progress} of ${setback.times} · ${limit}`];
  }
  if (!me.steps_left) return ["Rev up!", "Roll to move", ""];
  const where = me.square ? "Steer onto a lit square" : "Start anywhere on your side";
  return ["Mow!", where, `${me.steps_left} to go`];
}

let ticker = 0;

/**
 * @param {HTMLElement} element
 * @param {View} view
 * @param {{pick: (key: string) => void, now: () => number}} table
 */
export function render(element, view, table) {
  clearInterval(ticker);
  if (view.seat === null) return element.replaceChildren();
  const me = view.players[view.seat];
  // The button stays put, so that a rival's move cannot take it from under a finger.
  const dashboard =
    element.firstElementChild ??
    element.appendChild(make("div", "dashboard", make("button", "throw"), make("p", "orders")));
  const [button, words] = /** @type {HTMLElement[]} */ ([...dashboard.children]);
  const roll = view.question?.options.find((option) => typeof option.value === "string");
  button.setAttribute("aria-disabled", String(!roll));
  button.ariaLabel = `Your dice: ${me.rolled.join(" and ") || "not yet rolled"}`;
  button.onclick = () => roll && table.pick(roll.key);
  if (button.dataset.thrown !== String(me.rolling_until)) {
    button.dataset.thrown = String(me.rolling_until);
    button.replaceChildren(...(me.rolled.length ? me.rolled : [1]).map(die));
  }
  const tell = () => {
    const [heading, ...lines] = orders(me, table.now());
    words.replaceChildren(make("b", "", heading), ...lines.map((line) => make("span", "", line)));
  };
  tell();
  if (me.deadline !== null) ticker = setInterval(tell, 250);
  dashboard.classList.toggle("held-up", me.setback.length > 0);
}
