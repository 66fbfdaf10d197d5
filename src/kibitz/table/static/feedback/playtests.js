// The blind playtests that are open: each one's link, and how many have come.

import { request } from "../common/api.js";
import { h } from "../common/dom.js";
import { confirmed, toast } from "../common/frame.js";
import { linkForm } from "../common/link-form.js";
import { count, when } from "../common/words.js";

/**
 * @typedef {{id: string, title: string, edition: string, bots: (string | null)[], cap: number,
 *   opened_at: number, link: string, visitors: number, finished: number, forms: number}} Playtest
 */

/** @type {{playtests: Playtest[], shared: boolean}} */
let open = { playtests: [], shared: false };

export async function fetchPlaytests() {
  open = await request("GET", "/api/playtests");
}

/** @param {() => void} render */
export function playtestsView(render) {
  return open.playtests.map((playtest) => {
    const { id, title, edition, bots, cap, link, visitors, finished, forms } = playtest;
    const setup = [
      count(bots.length, "player"),
      edition !== "default" && `${edition} edition`,
      `the rules as of ${when(playtest.opened_at)}`,
    ];
    const onclick = () => close(playtest).then(render, toast);
    return h(
      "section.panel.playtest",
      { key: id },
      h("h2", {}, `Blind playtest of ${title}`),
      h("p.soft", {}, setup.filter(Boolean).join(" · ")),
      h(
        "p",
        {},
        `${visitors} of ${count(cap, "visitor")}, ${finished} finished, ${count(forms, "form")}`,
      ),
      linkForm("Each visitor to this link gets a table", { link, shared: open.shared }),
      h("button.plain", { onclick }, "Close the playtest"),
    );
  });
}

/** @param {Playtest} playtest */
async function close({ id }) {
  const loss = "Its link stops working. Games under way can be finished, and all feedback is kept.";
  if (!(await confirmed("Close this playtest?", loss, "Close it"))) return;
  await request("DELETE", `/api/playtests/${id}`);
  await fetchPlaytests();
}
