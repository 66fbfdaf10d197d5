// Turtles, eggs and rocks as small pictures. Each breed's shell has a mark as well as a colour.

/**
 * @typedef {{breed: string, size?: number}} Turtle One with no size is still an egg.
 * @typedef {Turtle | "rock"} Piece
 * @typedef {[name: string, shell: string, parents: string]} Breed
 * @typedef {{shell: string, mark: string}} Coat
 */

const MARKS = [
  "M50 64 38 51a7 7 0 0 1 12-7 7 7 0 0 1 12 7z",
  "M41 53a9 9 0 1 0 18 0 9 9 0 1 0-18 0M49 35h2v6h-2zM49 65h2v6h-2zM32 52h6v2h-6zM62 52h6v2h-6z",
  "M50 38q11 15 10 20a10 10 0 0 1-20 0q-1-5 10-20",
  "M34 41h32l-3 5H37zM32 51h36l-3 5H35zM36 61h28l-3 5H39z",
  "M50 38l12 15-12 15-12-15z",
  "M50 39l14 25H36z",
  "M50 37l4 11h12l-9 8 3 12-10-7-10 7 3-12-9-8h12z",
];
const SCALES = [0.6, 0.74, 0.88, 1.02, 1.02];
const SIZES = ["tiny", "small", "big", "giant", "ancient"];
const EDGE = { stroke: "#173a2c", "stroke-width": 3, "stroke-linejoin": "round" };

/** @param {Piece} piece */
export function nameOf(piece) {
  if (piece === "rock") return piece;
  return piece.size ? `${SIZES[piece.size - 1]} ${piece.breed}` : `${piece.breed} egg`;
}

/** @type {(piece: Piece, breeds: Breed[]) => SVGElement} */
export function picture(piece, breeds) {
  if (piece === "rock") return framed(piece, ...rock());
  const [{ size }, coat] = [piece, coatOf(piece.breed, breeds)];
  const parts = size ? [turtle(coat, SCALES[size - 1]), ...badge(size)] : egg(coat);
  return framed(nameOf(piece), ...parts);
}

/** @type {(breed: string, breeds: Breed[]) => SVGElement} A turtle of no size, for the chart. */
export function sample(breed, breeds) {
  return framed(breed, turtle(coatOf(breed, breeds), 1));
}

/** @type {(breed: string, breeds: Breed[]) => Coat} */
function coatOf(breed, breeds) {
  const at = breeds.findIndex(([name]) => name === breed);
  return { shell: breeds[at][1], mark: MARKS[at % MARKS.length] };
}

/** @type {(label: string, ...parts: SVGElement[]) => SVGElement} */
function framed(label, ...parts) {
  return shape("svg", { viewBox: "0 0 100 100", role: "img", "aria-label": label }, ...parts);
}

/** @type {(coat: Coat, scale: number) => SVGElement} */
function turtle({ shell, mark }, scale) {
  const skin = { fill: "#a6d785", ...EDGE };
  /** @type {(cx: number, cy: number, rx: number, turn: number) => SVGElement} */
  const flipper = (cx, cy, rx, turn) =>
    shape("ellipse", { cx, cy, rx, ry: 7, transform: `rotate(${turn} ${cx} ${cy})`, ...skin });
  return shape(
    "g",
    { transform: `translate(50 50) scale(${scale}) translate(-50 -50)` },
    flipper(21, 35, 16, 25),
    flipper(79, 35, 16, -25),
    flipper(28, 79, 11, -45),
    flipper(72, 79, 11, 45),
    shape("path", { d: "M45 82l5 13 5-13z", ...skin }),
    shape("ellipse", { cx: 50, cy: 17, rx: 12, ry: 14, ...skin }),
    ...[45, 55].map((cx) => shape("circle", { cx, cy: 13, r: 2.4, fill: EDGE.stroke })),
    shape("ellipse", { cx: 50, cy: 54, rx: 28, ry: 31, fill: shell, ...EDGE }),
    shape("ellipse", { cx: 50, cy: 54, rx: 22, ry: 25, fill: "#fff3", stroke: "#0004" }),
    shape("path", { d: mark, fill: "#173a2c", opacity: 0.75 }),
  );
}

/** @param {number} size */
function badge(size) {
  const style = { "font-size": 22, "font-weight": 700, "text-anchor": "middle", fill: "#fff" };
  return [
    shape("circle", { cx: 85, cy: 85, r: 13, fill: EDGE.stroke }),
    shape("text", { x: 85, y: 93, ...style }, String(size)),
  ];
}

/** @param {Coat} coat */
function egg({ shell, mark }) {
  return [
    shape("path", {
      d: "M50 26c14 0 21 22 21 31a21 19 0 0 1-42 0c0-9 7-31 21-31",
      fill: "#fffaf0",
    }),
    shape("path", { d: mark, fill: shell, transform: "translate(5 8) scale(.9)" }),
  ];
}

function rock() {
  return [
    shape("path", { d: "M10 72l10-36 26-18 32 12 13 38-20 16H28z", fill: "#8b8f96", ...EDGE }),
    shape("path", { d: "M24 39l23-16 27 10-24 12z", fill: "#b4b8bf" }),
  ];
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}
