// The decks, card by card, with what has just changed at the top.

import { h } from "../common/dom.js";
import { dialog } from "../common/frame.js";
import { count, sentence } from "../common/words.js";

/**
 * @typedef {import("./page.js").Card} Card
 * @typedef {import("./page.js").Spread} Spread
 * @typedef {Record<string, string[]>} Problems
 */

const MOST_CHANGED = 8; // Any more is a new look, which shows everywhere.

/** @param {string} picture */
export function cardUrl(picture) {
  return `/cards/${picture}.svg`;
}

/** @param {Spread} spread */
function cardsOf(spread) {
  return spread.decks.flatMap((deck) => deck.cards);
}

export class Gallery {
  /** @param {() => void} render */
  constructor(render) {
    this.render = render;
    this.isFiltered = false;
    /** @type {Card[]} */
    this.changed = [];
    /** @type {Card | null} */
    this.enlarged = null;
  }

  /**
   * @param {Spread | null} before
   * @param {Spread} now
   */
  compare(before, now) {
    const cards = cardsOf(now);
    // One longer text can resize every card's, and then the words tell which was edited.
    const changes = /** @type {const} */ (["picture", "words"]).map((part) => {
      const known = new Set(before && cardsOf(before).map((card) => card[part]));
      return cards.filter((card) => !known.has(card[part]));
    });
    const isFew = (/** @type {Card[]} */ { length }) =>
      length <= MOST_CHANGED && length < cards.length;
    this.changed = changes.find(isFew) ?? [];
    this.enlarged &&= cards.find((card) => card.where === this.enlarged?.where) ?? null;
  }

  /** @param {number} flawed */
  filter(flawed) {
    this.isFiltered &&= flawed > 0;
    const onclick = () => ((this.isFiltered = !this.isFiltered), this.render());
    const words = `${count(flawed, "card")} with a problem`;
    return flawed > 0 && h("button.flawed", { onclick, "aria-pressed": this.isFiltered }, words);
  }

  /**
   * @param {Spread} spread
   * @param {Problems} problems
   */
  view(spread, problems) {
    const section = (/** @type {string} */ title, /** @type {Card[]} */ cards, kind = "deck") =>
      cards.length > 0 &&
      h(
        `section.${kind}`,
        { key: `${kind} ${title}`, "aria-label": title },
        h("h2", {}, title),
        h(
          "ul",
          {},
          cards.map((card) => this.figure(card, problems[card.picture], kind === "deck")),
        ),
      );
    const decks = spread.decks.map(({ label, back, cards }) => {
      const sides = [...cards, { name: "Back", copies: 1, where: "", picture: back, words: "" }];
      const shown = sides.filter((card) => !this.isFiltered || problems[card.picture]);
      return section(sentence(label), shown);
    });
    return [section("Just changed", this.changed, "changed"), decks, this.closeUp(problems)];
  }

  /**
   * @param {Card} card
   * @param {string[] | undefined} problems
   * @param {boolean} canWait
   */
  figure(card, problems, canWait) {
    const onclick = () => ((this.enlarged = card), this.render());
    const picture = h("img", {
      loading: canWait ? "lazy" : null,
      src: cardUrl(card.picture),
      alt: card.words || card.name,
    });
    return h(
      "li",
      { class: problems && "flawed" },
      h("button", { onclick }, picture),
      h("p", {}, card.name, card.copies > 1 && h("b", {}, ` ×${card.copies}`)),
      problems && problemsView(card, problems),
    );
  }

  /** @param {Problems} problems */
  closeUp(problems) {
    const card = this.enlarged;
    return (
      card &&
      dialog(
        card.name,
        () => ((this.enlarged = null), this.render()),
        h("img.close-up", { src: cardUrl(card.picture), alt: card.words || card.name }),
        problems[card.picture]
          ? problemsView(card, problems[card.picture])
          : h("p.fine", {}, card.where),
      )
    );
  }
}

/**
 * @param {Card} card
 * @param {string[]} problems
 */
function problemsView({ where }, problems) {
  const said = problems.map((why) => h("span", {}, `${sentence(why).replace(/\.$/, "")}.`));
  return h("p.wrong", {}, said, where && h("small", {}, where));
}
