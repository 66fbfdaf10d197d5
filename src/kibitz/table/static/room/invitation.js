import { h, submitted } from "../common/dom.js";
import { field, toast } from "../common/frame.js";

/** @param {import("./room.js").Room} room */
export function invitationView(room) {
  const path = `/api/tables/${room.state.table.id}/invitation.svg`;
  /** @type {{link: string, shared: boolean} | null} */
  const invitation = room.once("invitation");
  if (!invitation) return null;
  const { link, shared } = invitation;
  const copy = (/** @type {any} */ event) => {
    event.target.form.link.select();
    // The clipboard's own API is missing on a plain http:// network address.
    if (document.execCommand("copy")) toast("The link is copied.");
  };
  return h(
    "div.invitation",
    {},
    h("img", { src: path, alt: "A QR code of the link", width: 150, height: 150 }),
    h(
      "form",
      { onsubmit: submitted(() => {}) },
      field(
        "Anyone with this link can join or watch",
        h("input", { name: "link", readonly: true, value: link }),
      ),
      h("button", { type: "button", onclick: copy }, "Copy the link"),
      !shared &&
        h(
          "p.soft",
          {},
          "It works only on this computer. For other devices, start Kibitz with --share.",
        ),
    ),
  );
}
