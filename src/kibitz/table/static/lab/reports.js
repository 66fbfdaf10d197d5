// A game's past reports by rules version, each with what changed since the version before.

import { about, figuresTable, versionName } from "../common/desk.js";
import { h } from "../common/dom.js";
import { faultView } from "../common/evidence.js";
import { sentence, when } from "../common/words.js";

/**
 * @typedef {{severity: string, title: string, evidence: string,
 *   fault: import("../common/types.js").Fault | null}} Finding
 * @typedef {{severity: string, title: string, doubt: string}} Moved
 * @typedef {{since: string, same?: boolean, came: Moved[], went: Moved[],
 *   tables: import("../common/desk.js").Figures[]}} Changes
 * @typedef {{id: string, kind: keyof typeof KINDS, game: string, fingerprint: string,
 *   at: number, setup: string, extent: string, verdict: string[], findings: Finding[],
 *   trust: string | null, not_done: string[], unsettled: string[], changes: Changes | null}} Report
 * @typedef {{reports: Report[], current: string | null, troubles: string[]}} Past
 */

export const KINDS = { playtest: "Playtest", balance: "Balance", compare: "Comparison" };

/**
 * @param {import("../common/types.js").Listed} game
 * @param {Past} past
 * @param {(report: string) => unknown} remove
 */
export function reportsView(game, { reports, current, troubles }, remove) {
  const byAge = [...new Set(reports.map(({ fingerprint }) => fingerprint))];
  const versions = [...byAge].sort((a, b) => Number(b === current) - Number(a === current));
  const top = reports.find(({ fingerprint }) => fingerprint === versions[0]);
  const asked = new URLSearchParams(location.search).get("report");
  const open = reports.find(({ id }) => id === asked);
  const isStale = current && reports.length > 0 && !versions.includes(current);
  return [
    troubles.map((trouble) => h("p.error", {}, trouble)),
    isStale && h("p.stale", {}, "The rules have changed. Run the lab again to see what that did."),
    !reports.length &&
      h(
        "section.panel",
        {},
        h("h2", {}, `No reports of ${game.name} yet`),
        h("p", {}, "Run a playtest, change the rules, and run another to see what moved."),
      ),
    versions.map((version) =>
      h(
        "section.panel",
        { key: version },
        h("h2", {}, versionName(version), version === current && h("span.state", {}, "current")),
        reports
          .filter(({ fingerprint }) => fingerprint === version)
          .map((report) => {
            const isFirst = byAge.at(-1) === version;
            return reportView(report, report === top || report === open, isFirst, remove);
          }),
      ),
    ),
  ];
}

/**
 * @param {Report} report
 * @param {boolean} open
 * @param {boolean} isFirstVersion
 * @param {(report: string) => unknown} remove
 */
function reportView(report, open, isFirstVersion, remove) {
  const { id, kind, setup, at, extent, verdict, findings, unsettled, changes } = report;
  const alone = "No earlier version has a report with this setup, so there is no change to show.";
  return h(
    "details.report",
    { key: id, id: `report-${id}`, open },
    h("summary", {}, `${KINDS[kind]}: ${setup}`, h("small", {}, ` ${when(at)}`)),
    verdict.map((line, at) => h("p", { class: kind !== "compare" && at === 0 && "lead" }, line)),
    report.trust && h("p", {}, report.trust),
    h("p.fine", {}, `${sentence(extent)}.`),
    findings.length > 0 &&
      h(
        "ul.findings",
        {},
        findings.map((finding, number) => findingView(report, finding, number)),
      ),
    unsettled.length > 0 && h("p.fine", {}, `Open questions: ${unsettled.join(" ")}`),
    report.not_done.map((reason) => h("p.fine", {}, `Not done: ${reason}`)),
    changes && changesView(changes, kind),
    !changes && !isFirstVersion && kind !== "balance" && h("p.fine", {}, alone),
    h(
      "div.buttons",
      {},
      h("a.button", { href: `/lab/reports/${id}` }, "Open the full report"),
      h("button.plain", { onclick: () => remove(id) }, "Delete"),
    ),
  );
}

/**
 * @param {Report} report
 * @param {Finding} finding
 * @param {number} number
 */
function findingView({ id, game }, { severity, title, evidence, fault }, number) {
  const watch = { href: `/lab${about(game)}&report=${id}&witness=${number}` };
  return h(
    "li",
    { class: severity },
    h("b.mark", {}, severity),
    h(
      "div",
      {},
      h("p", {}, title),
      faultView(fault),
      h("p.fine", {}, evidence, " ", h("a", watch, "Watch such a game")),
    ),
  );
}

/**
 * @param {Changes} changes
 * @param {Report["kind"]} kind
 */
function changesView({ since, same, came, went, tables }, kind) {
  const heading = h("h3", {}, `Since ${versionName(since).toLowerCase()}`);
  const unchanged = "No change: only text that the rules never read was edited.";
  if (same) return h("div.since", {}, heading, h("p", {}, unchanged));
  const moved = (/** @type {Moved} */ { title, doubt }, /** @type {string} */ how) =>
    h(
      "li",
      { class: how },
      h("b.mark", {}, how),
      h("p", {}, title, doubt && h("i", {}, ` ${doubt}`)),
    );
  const items = [
    ...went.map((each) => moved(each, each.doubt ? "unsure" : "gone")),
    ...came.map((each) => moved(each, "new")),
  ];
  const method =
    "Under each figure is its 95% interval. A change is within noise unless it holds up after " +
    "allowing for the number of figures. A longer run can tell smaller changes.";
  return h(
    "div.since",
    {},
    heading,
    items.length > 0 && h("ul.findings", {}, items),
    !items.length && kind === "playtest" && h("p", {}, "No finding came or went."),
    tables.map((table, at) => {
      const clear = table.rows.filter(({ cells }) => cells.some((cell) => cell.clear)).length;
      const gist = clear ? `${clear} of ${table.rows.length} figures moved` : "no clear change";
      return h(
        "details",
        { key: table.heading, open: at === 0 },
        h("summary", {}, `With ${table.heading}: ${gist}`),
        figuresTable(table),
      );
    }),
    h("p.fine", {}, tables.length ? method : "No kind of bot has figures in both runs."),
  );
}
