// Below the map: the dogs of the day, or in the evening the shop.

/**
 * @typedef {{name: string, coat: string, ears: string, pay: number, blocks: number, loves: string,
 *   pull: number, chases: string}} Dog
 * @typedef {{name: string, price: number, text: string}} Gear
 * @typedef {{game: {time_of_day: string, route: unknown[], waiting: Dog[], shop: Gear[]},
 *   players: {pack: Dog[], gear: Gear[]}[],
 *   question: {options: {key: string, value: {name?: string}}[]} | null}} View
 * @typedef {{answer: (keys: string[]) => void}} Table
 */

/** @type {(element: HTMLElement, view: View, table: Table) => void} */
export function render(element, { game, players: [walker], question }, table) {
  /** @param {Dog | Gear} card */
  const choose = (card) => {
    const option = question?.options.find(({ value }) => value.name === card.name);
    return option && (() => table.answer([option.key]));
  };
  /** @type {(cards: Dog[], kind: string) => HTMLElement[]} */
  const dogs = (cards, kind) =>
    cards.map((dog) => tag(kind, choose(dog), portrait(dog), ...aboutDog(dog, game.route.length)));
  const tags =
    game.time_of_day === "evening"
      ? game.shop.map((item) => tag("gear", choose(item), ...aboutGear(item)))
      : [
          ...dogs(walker.pack, "leashed"),
          ...dogs(game.time_of_day === "morning" ? game.waiting : [], ""),
        ];
  const owned = walker.gear.map((item) => item.name).join(", ");
  element.replaceChildren(
    make("div", "tags", ...tags),
    make("p", "owned", owned && game.time_of_day !== "walk" ? `Your gear: ${owned}` : ""),
  );
}

/** @type {(dog: Dog, walked: number) => HTMLElement[]} */
function aboutDog({ name, pay, blocks, loves, pull, chases }, walked) {
  const progress = walked < blocks ? `${walked} of ${blocks} blocks` : "Walked enough";
  return [
    make("b", "", `${name} pays ${pay}`),
    make("span", walked < blocks ? "" : "done", walked ? progress : `Wants ${blocks} blocks`),
    make("span", "", `Loves the ${loves}`),
    pull ? make("span", "hard", `Pulls ${pull} near ${chases}`) : make("span", "", "Never pulls"),
  ];
}

/** @param {Gear} item */
function aboutGear({ name, price, text }) {
  return [make("b", "", `${name}: ${price} coins`), make("span", "", text)];
}

/** @param {Dog} dog */
function portrait({ coat, ears }) {
  const drawn = shape("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  const fur = { fill: coat, stroke: "#33261c", "stroke-width": 3, "stroke-linejoin": "round" };
  const ear = ears === "up" ? "M24 42 18 6l28 18z" : "M32 22C8 18 0 58 12 68c12 0 18-26 20-46";
  const pair = ["", "matrix(-1 0 0 1 100 0)"].map((transform) =>
    shape("path", { d: ear, ...fur, ...(transform && { transform }) }),
  );
  drawn.append(
    ...pair,
    shape("ellipse", { cx: 50, cy: 52, rx: 29, ry: 33, ...fur }),
    shape("ellipse", { cx: 50, cy: 83, rx: 7, ry: 11, fill: "#f07f93" }),
    shape("ellipse", { cx: 50, cy: 68, rx: 18, ry: 14, ...fur, fill: "#fff6e8" }),
    shape("ellipse", { cx: 50, cy: 63, rx: 7, ry: 5, fill: "#221a14" }),
    ...[38, 62].map((cx) => shape("circle", { cx, cy: 45, r: 5, fill: "#221a14", stroke: "#fff" })),
  );
  return drawn;
}

/** @type {(kind: string, onclick: (() => void) | undefined, ...children: Node[]) => HTMLElement} */
function tag(kind, onclick, ...children) {
  const drawn = make(onclick ? "button" : "div", `tag ${kind}`, ...children);
  if (onclick) Object.assign(drawn, { onclick }).dataset.lit = "";
  return drawn;
}

/** @type {(name: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  return element;
}

/** @type {(name: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(name, className, ...children) {
  const element = Object.assign(document.createElement(name), { className });
  element.append(...children);
  return element;
}
