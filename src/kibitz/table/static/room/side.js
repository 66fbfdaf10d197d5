// The panel beside the table, which on a phone slides over it.

import { h } from "../common/dom.js";

/** @typedef {Record<string, (() => import("../common/dom.js").Child) | false | null>} Panes */

const WIDE = matchMedia("(min-width: 900px) and (min-height: 521px)");

export class Side {
  /** @param {() => void} render */
  constructor(render) {
    this.render = render;
    this.pane = "Log";
    this.isOpen = false;
    WIDE.addEventListener("change", render);
  }

  /**
   * On a phone it stays out of the way until it is asked for.
   * @param {string} pane
   */
  suggest(pane) {
    [this.pane, this.isOpen] = [pane, false];
  }

  close() {
    /** @type {HTMLElement | null} */ (
      document.querySelector(".tabs [aria-pressed=true]")
    )?.focus();
    this.isOpen = false;
    this.render();
  }

  /** @param {string} pane */
  open(pane) {
    [this.pane, this.isOpen] = [pane, true];
    this.render();
    document.getElementById("pane")?.focus();
  }

  /** @param {string} pane */
  shows(pane) {
    return this.pane === pane && (this.isOpen || WIDE.matches);
  }

  /**
   * @param {Panes} panes
   * @param {Record<string, number>} [unread]
   */
  view(panes, unread = {}) {
    const tabs = Object.keys(panes)
      .filter((name) => panes[name])
      .map((name) => {
        const onclick = () => (this.pane === name && this.isOpen ? this.close() : this.open(name));
        const badge =
          unread[name] > 0 && h("span.unread", {}, unread[name], h("span.unseen", {}, " unread"));
        return h(
          "button",
          { key: name, onclick, "aria-pressed": this.shows(name), "aria-controls": "pane" },
          name,
          badge,
        );
      });
    const content = panes[this.pane] || null;
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Escape") this.close();
    };
    return h(
      "aside.side",
      { class: this.isOpen && "open", onkeydown },
      h("div.veil", { onclick: () => this.close() }),
      h("nav.tabs", { "aria-label": "Panels" }, tabs),
      h(
        "div.pane",
        { id: "pane", key: this.pane, tabindex: 0, role: "region", "aria-label": this.pane },
        content?.(),
      ),
    );
  }
}
