// Choosing the look by pointing. Each choice is written to the settings file, and read back.

import { h } from "../common/dom.js";
import { field, select } from "../common/frame.js";
import { sentence } from "../common/words.js";
import { cardUrl } from "./gallery.js";

/**
 * @typedef {import("./page.js").Spread} Spread
 * @typedef {(...changes: import("./page.js").Change[]) => void} Choose
 * @typedef {import("../common/dom.js").Child} Child
 */

const PLACES = ["title", "corner", "type", "picture", "icon", "stats", "text", "flavour", "hide"];

const named = (/** @type {string} */ word) =>
  word === "hide" ? "Not printed" : sentence(word.replace("-", " "));
const folded = (/** @type {string} */ word) => word.toLowerCase().replace(/[_-]/g, " ").trim();

/**
 * @param {Record<string, any>} table
 * @param {string} key In any case.
 */
function under(table, key) {
  return Object.entries(table).find(([each]) => folded(each) === folded(key))?.[1];
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function fold(title, ...children) {
  return h("details", { key: title }, h("summary", {}, title), children);
}

/**
 * @param {Spread} spread
 * @param {string} file
 * @param {Choose} choose
 */
export function choicesView(spread, file, choose) {
  const { settings, choices } = spread;
  const hasLayouts = Object.keys(choices.layouts).length > 0;
  const among = (/** @type {string} */ key, /** @type {string[]} */ values) =>
    list([key], settings[key], values, choose);
  return h(
    "section.panel",
    { "aria-label": "The look" },
    h("h2", {}, "The look"),
    hasLayouts
      ? [
          layoutsView(spread, choose),
          fold("Columns", columnsView(spread, choose)),
          fold("Colours", coloursView(spread, choose)),
        ]
      : h("p.fine", {}, "This game's own card.typ or look.py lays out its cards."),
    choices.icons.length > 0 && fold("Icons", iconsView(spread, choose)),
    fold(
      "Name, size and fonts",
      field("The game's name", typed(["title"], settings.title, spread.title, choose)),
      field("Card size", among("card_size", choices.sizes)),
      hasLayouts && field("Font of titles", among("title_font", choices.fonts)),
      hasLayouts && field("Font of text", among("font", choices.fonts)),
    ),
    fold(
      "Decks and backs",
      spread.decks.map((deck) => deckView(spread, deck, choose)),
    ),
    h("p.fine", {}, `Your choices are saved in ${file}, which you can also edit.`),
  );
}

/**
 * @param {string[]} keys
 * @param {string} value
 * @param {string[]} values
 * @param {Choose} choose
 */
function list(keys, value, values, choose, usual = "Usual") {
  /** @type {[string, string][]} */
  const offered = [...new Set(["", ...values, value])].map((each) => [each, each || usual]);
  return select({ value }, offered, (chosen) => choose({ keys, value: chosen }));
}

/**
 * @param {string[]} keys
 * @param {string} value
 * @param {string} placeholder
 * @param {Choose} choose
 */
function typed(keys, value, placeholder, choose) {
  const onchange = (/** @type {any} */ { target }) => choose({ keys, value: target.value.trim() });
  return h("input", { value, placeholder, onchange, maxlength: 80, autocomplete: "off" });
}

/**
 * @param {string} label
 * @param {string[]} keys
 * @param {string} value
 * @param {boolean} isOwn
 * @param {Choose} choose
 */
function paint(label, keys, value, isOwn, choose) {
  const onchange = (/** @type {any} */ { target }) => choose({ keys, value: target.value });
  const reset = { onclick: () => choose({ keys, value: "" }), "aria-label": `Reset ${label}` };
  return h(
    "div.row",
    { key: label },
    h("label", {}, h("span", {}, label), h("input", { type: "color", value, onchange })),
    isOwn && h("button.plain", reset, "Reset"),
  );
}

/** @type {(spread: Spread, choose: Choose) => Child} */
function layoutsView({ settings, choices }, choose) {
  const layouts = Object.entries(choices.layouts).map(([layout, picture]) =>
    h(
      "button",
      {
        key: layout,
        "aria-pressed": settings.layout === layout,
        onclick: () => choose({ keys: ["layout"], value: layout }),
      },
      h("img", { src: cardUrl(picture), alt: "" }),
      named(layout),
    ),
  );
  return h("div.layouts", { role: "group", "aria-label": "Layout" }, layouts);
}

/** @type {(spread: Spread, choose: Choose) => Child} */
function columnsView({ settings: { columns }, choices }, choose) {
  return choices.columns.map((/** @type {string[]} */ [label, found]) => {
    const isIt = (/** @type {string} */ each) => folded(each) === folded(label);
    const from = PLACES.filter((place) => [columns[place]].flat().some(isIt));
    const move = (/** @type {string} */ to) => {
      const changes = [...new Set([...from, to])].filter(Boolean).map((place) => {
        const keys = ["columns", place];
        if (!Array.isArray(columns[place])) return { keys, value: place === to ? label : "" };
        const others = columns[place].filter((/** @type {string} */ each) => !isIt(each));
        return { keys, value: place === to ? [...others, label] : others };
      });
      choose(...changes);
    };
    /** @type {[string, string][]} */
    const places = PLACES.map((place) => [place, named(place)]);
    const usual = from.length || !found ? "Automatic" : `Auto: ${found}`;
    const list = select({ value: from[0] ?? "" }, [["", usual], ...places], move);
    return h("div.row", { key: label }, h("label", {}, h("span", {}, label), list));
  });
}

/** @type {(spread: Spread, choose: Choose) => Child} */
function coloursView({ settings, choices }, choose) {
  const labels = choices.columns.map((/** @type {string[]} */ [label]) => label);
  const by = list(
    ["columns", "colour_by"],
    settings.columns.colour_by,
    labels,
    choose,
    "Automatic",
  );
  const colour = (/** @type {string} */ label, /** @type {string[]} */ [kind, hex]) =>
    paint(label, ["colours", kind], hex, Boolean(under(settings.colours, kind)), choose);
  return [
    field("A colour for each", by),
    choices.kinds.map((/** @type {string[]} */ each) => colour(sentence(each[0]), each)),
    !choices.kinds.length && colour("Every card", ["others", choices.colour]),
  ];
}

/** @type {(spread: Spread, choose: Choose) => Child} */
function iconsView({ settings, choices }, choose) {
  const rows = choices.icons.map((/** @type {[string, boolean]} */ [word, isDrawn]) => {
    const hint = isDrawn ? "Usual" : "Type an emoji";
    const box = typed(["icons", word], under(settings.icons, word) ?? "", hint, choose);
    return h("div.row", { key: word }, h("label", {}, h("span", {}, `{${word}}`), box));
  });
  return [h("p.fine", {}, "A word in braces in a cell is drawn as its icon."), rows];
}

/** @type {(spread: Spread, deck: import("./page.js").Deck, choose: Choose) => Child} */
function deckView({ settings, choices, decks }, { name, label, colour }, choose) {
  const own = under(settings.decks, name) ?? {};
  const keys = (/** @type {string} */ key) => ["decks", name, key];
  const among = (/** @type {string} */ key, /** @type {string[]} */ values, usual = "None") =>
    list(keys(key), own[key] ?? "", values, choose, usual);
  const layouts = Object.keys(choices.layouts);
  return h(
    "fieldset",
    { key: name },
    h("legend", {}, sentence(label)),
    decks.length > 1 &&
      layouts.length > 0 &&
      field("Layout", among("layout", layouts, "As the others")),
    paint("Back's colour", keys("back_colour"), colour, Boolean(own.back_colour), choose),
    field("Back's icon", typed(keys("back_icon"), own.back_icon ?? "", "Type an emoji", choose)),
    field("Back's picture", among("back_picture", choices.pictures)),
  );
}
