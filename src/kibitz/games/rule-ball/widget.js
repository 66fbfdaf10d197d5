// The playground: a wall of chalked rules, the players passing the ball, and the parts for a rule.

/**
 * @typedef {{name: string, style: keyof FLIGHTS, flourish: string}} ThrowCard
 * @typedef {{name: string, trait: string}} Who
 * @typedef {{name: string, points: number, toll: number}} What
 * @typedef {{who: Who, what: What, maker: number}} Rule
 * @typedef {{card: ThrowCard, catcher: number}} Throw
 * @typedef {Partial<Rule & Throw>} Move A throw, a new rule, or one to rub out. A word has none of it.
 * @typedef {{key: string, value: Move}} Option
 * @typedef {{wall: Rule[], whos: Who[], whats: What[], house_rule: string, ball: number,
 *   last_throw: [number, Throw] | null, playtime: number, rule_limit: number}} Game
 * @typedef {{score: number, throws: ThrowCard[], had_the_ball: boolean}} Kid
 * @typedef {{game: Game, players: Kid[], seat: number | null, turn: number,
 *   question: {options: Option[]} | null}} View
 * @typedef {{names: string[], answer: (keys: string[]) => void}} Table
 * @typedef {(() => void) | false | undefined} Click What a click does, if anything.
 * @typedef {{first: string | null, onFirst: (card: ThrowCard | Who) => Click,
 *   onSecond: (fits: (move: Move) => boolean) => Click, onRule: (place: number) => Click}} Clicks
 * @typedef {(Node | string)[]} Children
 */

// prettier-ignore
const SHIRTS = [
  "#cf2e2e", "#1f63c6", "#1e7d3c", "#b35900", "#7b3fb8",
  "#00787f", "#c2257f", "#6d4c35", "#6b7000", "#46536a",
];
const FLIGHTS = { lob: [0, -60, -80, -60, 0], bounce: [0, 14, 34, 8, 0], roll: [0, 34, 34, 34, 0] };

/** @type {WeakMap<HTMLElement, {scores: number[], thrown: string}>} */
const lastShown = new WeakMap();

/** @type {(element: HTMLElement, view: View, table: Table) => void} */
export function render(element, view, table) {
  const { game } = view;
  const scores = view.players.map((player) => player.score);
  const thrown = JSON.stringify(game.last_throw);
  const before = lastShown.get(element) ?? { scores, thrown };
  const gains = scores.map((score, seat) => score - before.scores[seat]);
  lastShown.set(element, { scores, thrown });
  element.dataset.room = "table";
  draw(element, view, table, null, gains);
  if (game.last_throw && thrown !== before.thrown) fly(element, ...game.last_throw);
}

/**
 * A rule and a throw each take two clicks.
 * @param {HTMLElement} element
 * @param {View} view
 * @param {Table} table
 * @param {string | null} first The name of the card that was clicked first.
 * @param {number[]} gains
 */
function draw(element, view, table, first, gains = []) {
  const options = view.question?.options ?? [];
  const pairs = options.filter(({ value }) => value.card || (value.what && !("maker" in value)));
  const firstOf = (/** @type {Option} */ { value }) => (value.card ?? value.who)?.name;
  /** @param {Option} [option] */
  const answer = (option) => option && (() => table.answer([option.key]));
  /** @type {Clicks} */
  const clicks = {
    first,
    onFirst: (card) =>
      pairs.some((option) => firstOf(option) === card.name) &&
      (() => draw(element, view, table, first === card.name ? null : card.name)),
    onSecond: (fits) => answer(pairs.find((each) => firstOf(each) === first && fits(each.value))),
    onRule: (place) => options[place]?.value.maker !== undefined && answer(options[place]),
  };
  const hadFocus = element.contains(document.activeElement);
  const kids = view.players.map((_, seat) => kid(seat, view, table, clicks, gains[seat]));
  element.replaceChildren(
    make(
      "div",
      "playground",
      wall(view, table, clicks),
      make("div", kids.length > 5 ? "yard crowd" : "yard", ...kids),
      tray(view, clicks),
    ),
  );
  /** @type {HTMLElement | null} */
  const next = element.querySelector("[data-lit]:not([aria-pressed])");
  if (hadFocus) next?.focus();
}

/** @type {(view: View) => ThrowCard[]} A spectator has none. */
function ownThrows({ players, seat }) {
  return seat === null ? [] : players[seat].throws;
}

/** @type {(view: View, table: Table, clicks: Clicks) => HTMLElement} */
function wall(view, table, clicks) {
  const { game, turn } = view;
  const held = ownThrows(view).find((card) => card.name === clicks.first);
  const rules = game.wall.map((rule, place) => {
    const what = rule.what.name.replace("to me", () => `to ${table.names[rule.maker]}`);
    const fits = held && [held.style, held.flourish].includes(rule.who.trait);
    const words = [...who(rule.who), " ", make("b", mood(rule.what), what)];
    return make("li", fits ? "fits" : "", control("rule", clicks.onRule(place), ...words));
  });
  if (game.house_rule) rules.push(make("li", "house", `House rule: ${game.house_rule}`));
  if (!rules.length) rules.push(make("li", "none", "No rules yet. Anything goes!"));
  const left = game.playtime - turn;
  const heading = make(
    "p",
    "heading",
    make("b", "", `Our rules (${game.wall.length} of ${game.rule_limit})`),
    make("span", "", left > 0 ? `Bell in ${left}` : "The bell has rung!"),
  );
  return make("div", "wall", make("div", "slate", heading, make("ul", "", ...rules)));
}

/** @type {(seat: number, view: View, table: Table, clicks: Clicks, gain?: number) => HTMLElement} */
function kid(seat, { game, players, seat: mine }, table, clicks, gain) {
  const { score, throws, had_the_ball } = players[seat];
  const figure = make("span", "figure", make("i", "head"), make("i", "shirt", String(score)));
  figure.style.setProperty("--shirt", SHIRTS[seat]);
  if (seat === game.ball) figure.append(make("i", "ball"));
  if (gain) figure.append(make("i", "gain", gain > 0 ? `+${gain}` : String(gain)));
  const name = table.names[seat] + (seat === mine ? " (you)" : "");
  const onclick = clicks.onSecond((value) => value.catcher === seat);
  const body = control("body", onclick, figure, make("small", "", name));
  figure.role = "img";
  figure.ariaLabel = `${score} points${seat === game.ball ? ", has the ball" : ""}`;
  const shown = throws.map((card) => make("span", `throw ${card.style}`, card.name));
  const kind = had_the_ball && seat !== game.ball ? "kid done" : "kid";
  return make("div", kind, body, make("div", "throws", ...shown));
}

/** @type {(view: View, clicks: Clicks) => HTMLElement} */
function tray(view, clicks) {
  const { game } = view;
  /** @type {(card: ThrowCard | Who, kind: string, ...words: Children) => HTMLElement} */
  const starter = (card, kind, ...words) => {
    const isPicked = card.name === clicks.first;
    const drawn = control(kind, clicks.onFirst(card), ...words);
    if (isPicked) drawn.ariaPressed = "true";
    return drawn;
  };
  const whos = game.whos.map((card) => starter(card, "part", ...who(card), "…"));
  const whats = game.whats.map((card) => {
    const onclick = clicks.onSecond((value) => value.what?.name === card.name);
    return control("part", onclick, make("b", mood(card), `…${card.name}`));
  });
  const throws = ownThrows(view).map((card) => starter(card, `throw ${card.style}`, card.name));
  return make(
    "div",
    "tray",
    make("div", "halves", make("div", "", ...whos), make("div", "", ...whats)),
    make("div", "own", ...throws),
  );
}

/** @param {Who} card */
function who({ name, trait }) {
  const [start, end] = name.split(trait);
  return [start, make("em", trait, trait), end];
}

/** @param {What} what */
function mood(what) {
  return what.points < 0 || what.toll ? "bad" : "good";
}

/** @type {(element: HTMLElement, thrower: number, thrown: Throw) => void} */
function fly(element, thrower, { card, catcher }) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const figures = element.querySelectorAll(".figure");
  const [from, to] = [thrower, catcher].map((seat) => figures[seat].getBoundingClientRect());
  const path = FLIGHTS[card.style].map((drop, step) => {
    const left = 1 - step / 4;
    const [x, y] = [(from.x - to.x) * left, (from.y - to.y) * left + drop];
    return { transform: `translate(${x}px, ${y}px) rotate(${step * 90}deg)` };
  });
  element.querySelector(".ball")?.animate(path, 700);
}

/**
 * A lit button if there is something for it to do.
 * @type {(className: string, onclick: Click, ...children: Children) => HTMLElement}
 */
function control(className, onclick, ...children) {
  if (!onclick) return make("div", className, ...children);
  const button = Object.assign(make("button", className, ...children), { onclick });
  button.dataset.lit = "";
  return button;
}

/** @type {(tag: string, className: string, ...children: Children) => HTMLElement} */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}
