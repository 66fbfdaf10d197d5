// The form that starts a run: the game, its setup, the time, and what to vary.

import { h, submitted } from "../common/dom.js";
import { field, select } from "../common/frame.js";
import { playerCounts, sentence, spelledOut } from "../common/words.js";

/**
 * @typedef {import("../common/types.js").Listed} Listed
 * @typedef {[value: string, label: string][]} Choices
 */

/** @type {Choices} */
const JOBS = [
  ["playtest", "Playtest: find what is broken"],
  ["balance", "Balance: judge every card"],
  ["compare", "Compare: try several values"],
];
/** @type {Choices} */
const TIMES = [
  ["10", "10 seconds"],
  ["30", "30 seconds"],
  ["120", "2 minutes"],
  ["600", "10 minutes"],
];

export class RunForm {
  /**
   * @param {Listed[]} games
   * @param {string} first
   * @param {{render: () => void, chosen: () => void, begin: (order: object) => unknown}} page
   */
  constructor(games, first, page) {
    this.page = page;
    this.games = games;
    this.game = games.find(({ id }) => id === first) ?? games[0];
    this.wish = { kind: "playtest", seconds: "30", players: "", edition: "", vary: "", values: "" };
    this.offer(games);
  }

  /**
   * Choices that the game still offers are kept.
   * @param {Listed[]} games
   */
  offer(games) {
    const { wish } = this;
    const game = games.find(({ id }) => id === this.game.id) ?? games[0];
    [this.games, this.game] = [games, game];
    if (game.trouble) return;
    if (!this.counts.includes(wish.players)) wish.players = String(game.usual_players);
    if (!Object.hasOwn(game.editions, wish.edition)) wish.edition = game.edition;
    const names = this.variables.map(([name]) => name);
    if (!names.includes(wish.vary)) this.vary(names[0] ?? "");
  }

  get counts() {
    return playerCounts(this.game);
  }

  /** @returns {Choices} */
  get variables() {
    const names = this.game.options.map(({ name }) => name);
    if (Object.keys(this.game.editions).length > 1) names.unshift("edition");
    if (this.counts.length > 1) names.push("players");
    return names.map((name) => [name, spelledOut(name)]);
  }

  /** @param {string} name */
  vary(name) {
    Object.assign(this.wish, { vary: name, values: this.suggestions(name).join(", ") });
  }

  /**
   * The first is what the others are set against.
   * @param {string} name
   */
  suggestions(name) {
    if (name === "edition") return Object.keys(this.game.editions);
    if (name === "players") return this.counts.slice(0, 4);
    const knob = this.game.options.find((each) => each.name === name);
    const usual = this.game.editions[this.wish.edition][name];
    if (typeof usual === "boolean") return [usual, !usual];
    if (knob?.among || typeof usual !== "number")
      return [...new Set([usual, ...(knob?.among ?? [])])];
    const step = Number.isInteger(usual) ? Math.max(Math.round(usual / 4), 1) : usual / 4;
    const [low, high] = knob?.between ?? [0, Infinity];
    const near = [usual - step, usual + step].map((value) => Number(value.toPrecision(12)));
    return [usual, ...near.filter((value) => low <= value && value <= high)];
  }

  /** @param {boolean} isBusy */
  view(isBusy) {
    const { wish, game, page } = this;
    const choose = (/** @type {string} */ id) => {
      this.game = this.games.find((each) => each.id === id) ?? game;
      Object.assign(wish, { players: "", edition: "", vary: "" });
      this.offer(this.games);
      page.chosen();
    };
    /** @type {Choices} */
    const games = this.games.map(({ id, name }) => [id, name]);
    const canRun = wish.kind !== "compare" || wish.vary !== "";
    return h(
      "form",
      { onsubmit: submitted(() => page.begin(this.order())) },
      field("Game", select({ value: game.id }, games, choose)),
      this.choice("Job", "kind", JOBS),
      !game.trouble && wish.kind === "compare" && this.varyView(),
      h("div.inline", {}, !game.trouble && this.setupView(), this.choice("Time", "seconds", TIMES)),
      h("button.primary", { disabled: isBusy || !canRun }, "Run"),
    );
  }

  /**
   * @param {string} label
   * @param {keyof RunForm["wish"]} name
   * @param {Choices} choices
   */
  choice(label, name, choices) {
    const change = (/** @type {string} */ value) => {
      if (name === "vary") this.vary(value);
      else this.wish[name] = value;
      if (name === "kind") this.wish.seconds = value === "balance" ? "120" : "30";
      this.page.render();
    };
    const view = field(label, select({ value: this.wish[name] }, choices, change));
    return { ...view, props: { ...view.props, key: name } };
  }

  /** @param {"players" | "edition"} name */
  isFixed(name) {
    return !this.game.trouble && (this.wish.kind !== "compare" || this.wish.vary !== name);
  }

  setupView() {
    const editions = Object.keys(this.game.editions);
    /** @type {(values: string[]) => Choices} */
    const named = (values) => values.map((value) => [value, sentence(value)]);
    return [
      this.isFixed("players") && this.choice("Players", "players", named(this.counts)),
      this.isFixed("edition") &&
        editions.length > 1 &&
        this.choice("Edition", "edition", named(editions)),
    ];
  }

  varyView() {
    const { wish } = this;
    if (!wish.vary) return h("p.fine", {}, "This game has no option or edition to vary.");
    const oninput = (/** @type {any} */ event) => (wish.values = event.target.value);
    const props = { value: wish.values, oninput, required: true, maxlength: 150 };
    const meaning = this.game.options.find(({ name }) => name === wish.vary)?.about;
    return h(
      "div.varying",
      {},
      this.choice("What to vary", "vary", this.variables),
      meaning && h("p.fine", {}, sentence(meaning)),
      field("Values", h("input", { ...props, key: wish.vary, "aria-describedby": "how" })),
      h("p.fine", { id: "how" }, "A list with commas, or a range: 5..9, or 10..50:10 for tens."),
    );
  }

  order() {
    const { kind, seconds, players, edition, vary, values } = this.wish;
    return {
      game: this.game.id,
      kind,
      seconds: Number(seconds),
      players: this.isFixed("players") ? Number(players) : null,
      edition: this.isFixed("edition") ? edition : null,
      vary: kind === "compare" ? [`${vary}=${values}`] : [],
    };
  }
}
