// The feedback that outlived its table, and the way to delete it too.

import { request } from "../common/api.js";
import { h } from "../common/dom.js";
import { confirmed, toast } from "../common/frame.js";
import { count, listing } from "../common/words.js";
import { tableWords } from "./said.js";

/** @param {import("./said.js").Played[]} tables */
export function deletedView(tables) {
  const rows = tables.filter((table) => table.deleted).map(row);
  const about = "Their answers and flags are kept. They have no replay, and are in no figures.";
  return (
    rows.length > 0 &&
    h(
      "section.panel",
      { key: "deleted" },
      h("h2", {}, "Deleted tables"),
      h("p.fine", {}, about),
      rows,
    )
  );
}

/** @param {import("./said.js").Played} table */
function row(table) {
  const { id, forms, moments } = table;
  const kept = listing(
    [count(forms.length, "form"), count(moments.length, "flag")].filter((part) => part[0] !== "0"),
  );
  const onclick = async () => {
    if (await confirmed("Delete this feedback?", `Its ${kept} will go for good.`, "Delete"))
      request("DELETE", `/api/tables/${id}?with_feedback=true`).then(
        () => location.reload(),
        toast,
      );
  };
  return h(
    "p",
    { key: id },
    `${tableWords(table)} · ${kept} `,
    h("button.plain", { onclick }, "Delete its feedback"),
  );
}
