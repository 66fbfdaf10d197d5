import { h } from "../common/dom.js";
import { linkForm } from "../common/link-form.js";

/** @param {import("./room.js").Room} room */
export function invitationView(room) {
  const path = `/api/tables/${room.state.table.id}/invitation.svg`;
  /** @type {{link: string, shared: boolean} | null} */
  const invitation = room.once("invitation");
  if (!invitation) return null;
  return h(
    "div.invitation",
    {},
    h("img", { src: path, alt: "A QR code of the link", width: 150, height: 150 }),
    linkForm("Anyone with this link can join or watch", invitation),
  );
}
