import { h, submitted } from "./dom.js";
import { field, toast } from "./frame.js";

/**
 * A link to pass on, and a button that copies it.
 * @param {string} label
 * @param {{link: string, shared: boolean}} invitation
 */
export function linkForm(label, { link, shared }) {
  const copy = (/** @type {any} */ event) => {
    event.target.form.link.select();
    // The clipboard's own API is missing on a plain http:// network address.
    if (document.execCommand("copy")) toast("The link is copied.");
  };
  const advice =
    "It works only on this computer. For other devices, start Kibitz with --share or --public-url.";
  return h(
    "form",
    { onsubmit: submitted(() => {}) },
    field(label, h("input", { name: "link", readonly: true, value: link })),
    h("button", { type: "button", onclick: copy }, "Copy the link"),
    !shared && h("p.soft", {}, advice),
  );
}
