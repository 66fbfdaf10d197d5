// The pets and their things, as SVG. The files in styles/ colour them and make them move.

const mirrored = (/** @type {string} */ part) =>
  `${part}<g transform="translate(100) scale(-1 1)">${part}</g>`;
const NOSE = `<path class="ink" d="M46.5 47h7l-3.5 4z"/>`;

/** @type {Record<string, {tail: string, behind?: string, face: string}>} */
const KINDS = {
  puppy: {
    tail: `<path class="dark" d="M68 84q22 0 20-24q-8 12-21 13z"/>`,
    face: `<ellipse class="pale bare" cx="50" cy="52" rx="13" ry="10"/>
      <ellipse class="ink" cx="50" cy="47.5" rx="4" ry="3"/>
      ${mirrored(`<path class="dark ear" d="M33 20q-19-1-18 25q1 11 9 8q8-6 9-33z"/>`)}`,
  },
  kitten: {
    tail: `<path class="dark" d="M68 88q26 2 24-30q-4-6-8 0q2 22-16 21z"/>`,
    behind: mirrored(
      `<path class="fur" d="M24 32l-1-24l21 11z"/><path class="pink bare" d="M27 26v-12l10 6z"/>`,
    ),
    face: `${NOSE}<path class="line" d="M50 19v7M43 20l1 5M57 20l-1 5"/>
      ${mirrored(`<path class="line" d="M29 48l-14-2M29 52l-13 3"/>`)}`,
  },
  bunny: {
    tail: `<circle class="pale" cx="75" cy="85" r="8"/>`,
    behind: mirrored(`<g class="ear"><ellipse class="fur" cx="38" cy="6" rx="8" ry="20"/>
      <ellipse class="pink bare" cx="38" cy="6" rx="3.5" ry="14"/></g>`),
    face: NOSE,
  },
  duckling: {
    tail: `<path class="fur" d="M68 88q17-2 17-19q-8 5-17 4z"/>`,
    behind: `<path class="fur" d="M46 20q-6-10-1-12q3 3 5 7q1-8 6-8q1 6-2 13z"/>`,
    face: `<ellipse class="beak" cx="50" cy="49" rx="10" ry="4.5"/>`,
  },
  piglet: {
    tail: `<path class="line" d="M71 82q14 2 13-7q-3-6-6-1q0 7 11 3"/>`,
    behind: mirrored(`<path class="dark ear" d="M25 31q-9-12-3-19q12-2 19 8z"/>`),
    face: `<ellipse class="dark" cx="50" cy="47.5" rx="8.5" ry="6"/>
      ${mirrored(`<circle class="ink" cx="47" cy="47.5" r="1"/>`)}`,
  },
};

/** @param {string} kind */
export function animalPicture(kind) {
  const { tail, behind = "", face } = KINDS[kind] ?? KINDS.puppy;
  return `<svg class="animal" viewBox="0 -16 100 116" aria-hidden="true">
    <ellipse class="shadow bare" cx="50" cy="95" rx="32" ry="5"/>
    <g class="body"><g class="tail">${tail}</g>
    <ellipse class="fur" cx="50" cy="75" rx="23" ry="20"/>
    <ellipse class="pale bare" cx="50" cy="79" rx="13" ry="13"/>
    ${mirrored(`<ellipse class="paw" cx="37" cy="92" rx="9" ry="5"/>`)}
    <g class="head">${behind}<ellipse class="fur" cx="50" cy="41" rx="28" ry="24"/>${face}
      ${mirrored(`<ellipse class="cheek bare" cx="32" cy="49" rx="4.5" ry="3"/>
        <g class="eye bare"><ellipse class="ink" cx="39" cy="40" rx="3.4" ry="4.2"/>
        <circle fill="#fff" cx="40" cy="38.4" r="1.3"/></g>
        <path class="line sad" d="M34 34l8-3"/>`)}
      <path class="line glad" d="M44 55q6 6 12 0"/><path class="line sad" d="M45 59q5-5 10 0"/>
      <path class="tear bare" d="M64 44q5 8 0 9q-5-1 0-9z"/>
      <path class="mud bare" d="M57 23q9-2 10 5q-5 5-10 1z"/></g>
    <path class="mud bare" d="M33 70q8-5 10 3q-3 8-10 3zM56 82q8-6 11 1q-3 7-10 4z"/></g></svg>`;
}

const HEART = `M20 35C-4 19 8-1 20 12C32-1 44 19 20 35z`;
const bowl = (/** @type {string} */ colour) =>
  `<path fill="${colour}" d="M6 21h28l4 14h-36z"/><path class="line" stroke="#fff" d="M13 28h14"/>`;

/** @type {Record<string, string>} */
const THINGS = {
  feed: `<path fill="#a9682f" d="M8 21q1-6 6-6q3-6 8-3q6-1 7 4q3 1 3 5z"/>${bowl("#e8604c")}`,
  water: `<path fill="#8fd8f7" d="M20 2q12 15 0 17q-12-2 0-17z"/>${bowl("#4a9fd8")}`,
  bathe: `<g fill="#dff4ff"><circle cx="11" cy="17" r="6"/><circle cx="29" cy="17" r="6"/>
    <circle cx="20" cy="15" r="7"/><circle cx="31" cy="5" r="2.5"/></g>
    <path class="line" d="M10 33l-2 4M30 33l2 4"/><path fill="#fff" d="M2 19h36q-1 15-11 15h-14q-10 0-11-15z"/>`,
  play: `<circle fill="#7ccf6b" cx="20" cy="21" r="15"/>
    <path class="line" stroke="#fff" d="M10 11q10 10 0 20M30 11q-10 10 0 20"/>`,
  comfort: `<path fill="#f47ca0" d="${HEART}"/>`,
  teach: `<path fill="#b58be8" fill-rule="evenodd" d="M20 2a15 15 0 1 0 .01 0zM20 7a10 10 0 1 1-.01 0z"/>
    <path class="line" d="M20 32v5M12 37h16"/>`,
};

/** @param {string} act */
export function thingPicture(act) {
  return `<svg class="thing" viewBox="0 0 40 40" aria-hidden="true">${THINGS[act] ?? THINGS.comfort}</svg>`;
}
