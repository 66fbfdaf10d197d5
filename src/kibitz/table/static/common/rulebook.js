import { request } from "./api.js";
import { h } from "./dom.js";
import { toast } from "./frame.js";

const ABOUT_WINNING = /\b(winning|win|victory|goal|object|objective|end|ending)\b/i;

/**
 * @typedef {import("./types.js").Box} Box
 * @typedef {{edition: string, options: Record<string, import("./types.js").Setting>}} Chosen
 */

/**
 * The rules, with their numbers filled in for one table.
 * @param {Box} box
 * @param {number} players
 * @param {Chosen} chosen
 */
export function rulebook(box, players, chosen) {
  const own = filled(box, players, chosen, (element) => element.querySelector("h1")?.remove());
  return h("div.rulebook", { own });
}

/**
 * The rulebook's section on how the game is won.
 * @param {Box} box
 * @param {number} players
 * @param {Chosen} chosen
 */
export function howToWin(box, players, chosen) {
  const own = filled(box, players, chosen, (element) => {
    const headings = [...element.querySelectorAll("h2, h3")];
    const named = (/** @type {RegExp} */ words) => headings.find((h) => words.test(h.textContent));
    const heading = named(/^winning$/i) ?? named(ABOUT_WINNING);
    const section = [];
    for (
      let next = heading;
      next && (next === heading || !next.matches(`h2, ${heading?.tagName}`));
    ) {
      section.push(next);
      next = next.nextElementSibling ?? undefined;
    }
    element.replaceChildren(...section);
    if (!heading) element.append("The rulebook has no section called Winning.");
  });
  return h("div.rulebook.goal", { own, tabindex: 0, role: "group", "aria-label": "How to win" });
}

/**
 * @param {Box} box
 * @param {number} players
 * @param {Chosen} chosen
 * @param {(element: HTMLElement) => void} trim
 */
function filled(box, players, { edition, options }, trim) {
  const setup = JSON.stringify({ players, edition, options });
  const path = `/boxes/${box.copy}/rulebook?${new URLSearchParams({ setup })}`;
  return async (/** @type {HTMLElement} */ element) => {
    if (element.dataset.path === path) return;
    element.dataset.path = path;
    try {
      const { html } = await request("GET", path);
      if (element.dataset.path !== path) return;
      // The server makes this from Markdown, with the designer's own markup escaped.
      element.innerHTML = html;
      trim(element);
    } catch (error) {
      toast(error);
    }
  };
}
