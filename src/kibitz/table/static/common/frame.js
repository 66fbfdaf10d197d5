// What every page has: its bar, passing messages, and a voice for screen readers.

import { byId, h, patch } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

const [TOAST_MS, TOAST_MS_A_LETTER] = [3000, 50];

/** @type {HTMLElement | null} What had the focus before the dialog that is open. */
let opener = null;

/** @type {Child[][]} */
const unshown = [];

/** @param {Child[]} children A field that is taken off the page may ask for it to be shown again. */
export function show(...children) {
  if (unshown.push(children) > 1) return;
  try {
    for (const page of unshown) patch(byId("page"), page);
  } finally {
    unshown.length = 0;
  }
  returnFocus();
}

function returnFocus() {
  if (!opener || document.querySelector("dialog[open]")) return;
  opener.focus({ preventScroll: true });
  opener = null;
}

/**
 * @param {Child} title
 * @param {Child[]} tools
 */
export function topBar(title, ...tools) {
  const logo = h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 });
  return h(
    "header.bar",
    {},
    h("a.home", { href: "/", "aria-label": "Kibitz lobby" }, logo),
    h("h1", {}, title),
    h("div.tools", {}, tools),
  );
}

/** @param {unknown} what An error or a message. */
export function toast(what) {
  const text = what instanceof Error ? what.message : String(what);
  const note = Object.assign(document.createElement("p"), { textContent: text });
  const toasts = byId("toasts");
  toasts.replaceChildren(note);
  for (const isShown of [false, true]) toasts.togglePopover?.(isShown); // Above any open dialog.
  setTimeout(() => note.remove(), TOAST_MS + TOAST_MS_A_LETTER * text.length);
}

/** @param {string} text */
export function speak(text) {
  const voice = byId("spoken");
  voice.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (voice.childElementCount > 10) voice.firstElementChild?.remove();
}

/** What was read out to one player must not be there for the next to find. */
export function hush() {
  byId("spoken").replaceChildren();
}

/** @param {unknown} error */
export function showFailure(error) {
  const text = error instanceof Error ? error.message : String(error);
  const back = h("a.button", { href: "/" }, "Go to the lobby");
  show(topBar("Kibitz"), h("main.sheet.notice", {}, h("p.lead", { role: "alert" }, text), back));
}

/** @param {string} text */
export function showWaiting(text) {
  show(topBar("Kibitz"), h("main.loading", {}, h("p.lead", { role: "status" }, text)));
}

/**
 * A modal dialog that is open for as long as it is described.
 * @param {string} title
 * @param {() => void} close
 * @param {Child[]} children
 */
export function dialog(title, close, ...children) {
  const cross = { type: "button", onclick: close, "aria-label": "Close" };
  const content = [h("header", {}, h("h2", {}, title), h("button.plain", cross, "×")), children];
  return h("dialog", {
    key: title,
    "aria-label": title,
    oncancel: (/** @type {Event} */ event) => {
      event.preventDefault();
      // A field that was being edited must report its change before it is taken off the page.
      /** @type {HTMLElement} */ (document.activeElement).blur();
      close();
    },
    own: (/** @type {HTMLDialogElement} */ element) => {
      patch(element, content);
      if (element.open) return;
      opener ??= /** @type {HTMLElement} */ (document.activeElement);
      element.showModal();
    },
  });
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {Child} consequence
 * @param {string} verb The button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const holder = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ isSure) => () => {
      holder.remove();
      returnFocus();
      resolve(isSure);
    };
    const buttons = h(
      "footer",
      {},
      h("button", { onclick: answer(false), autofocus: true }, "Cancel"),
      h("button.danger", { onclick: answer(true) }, verb),
    );
    patch(holder, dialog(question, answer(false), h("p", {}, consequence), buttons));
  });
}

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

/**
 * @param {Record<string, any>} props
 * @param {[value: string, label: string][]} choices
 * @param {(value: string) => unknown} choose
 */
export function select(props, choices, choose) {
  const onchange = (/** @type {any} */ event) => choose(event.target.value);
  const options = choices.map(([value, label]) => h("option", { key: value, value }, label));
  return h("select", { ...props, onchange }, options);
}
