// The form that opens a table: edition, seats and options.

import { pictureUrl, recall, remember, request } from "../common/api.js";
import { about } from "../common/desk.js";
import { h, submitted } from "../common/dom.js";
import { dialog, field, select } from "../common/frame.js";
import { differences, printButton } from "../common/printing.js";
import { rulebook } from "../common/rulebook.js";
import { playerCounts, sentence, spelledOut } from "../common/words.js";

/** @type {[string, string][]} */
const PACES = [
  ["@0.6", "Relaxed"],
  ["", "Normal"],
  ["@1.8", "Quick"],
];
const MOST_VISITORS = 500;
const [HERE, FRIEND] = [":here", ":friend"];
const BOTS = new Map([
  ["easy", "Bot: easy"],
  ["normal", "Bot: normal"],
  ["hard", "Bot: hard"],
  ["expert", "Bot: self-taught, and thinks ahead"],
  ["search", "Bot: thinks ahead"],
  ["learned", "Bot: self-taught"],
  ["random", "Bot: plays at random"],
]);

export class TableForm {
  /**
   * @param {import("../common/types.js").Listed} game
   * @param {number} party How many want to play, or 0.
   * @param {{render: () => void, close: () => void, latest: () => Promise<unknown>,
   *   isHost: boolean}} page
   *   `latest` fetches the game afresh, and offers it to this form.
   */
  constructor(game, party, { render, close, latest, isHost }) {
    this.game = game;
    this.render = render;
    this.close = close;
    this.latest = latest;
    this.isHost = isHost;
    this.cap = "20";
    this.edition = game.edition;
    /** @type {Record<string, import("../common/types.js").Setting>} The rest follow the rules. */
    this.options = {};
    this.players = party || game.usual_players;
    this.isOpening = false;
    this.pace = "";
    this.error = "";
    this.seats = [{ who: HERE, name: recall("name") }];
    this.offer(game);
  }

  /**
   * Take up an edit. Choices that the game still offers are kept.
   * @param {import("../common/types.js").Listed | undefined} game
   */
  offer(game) {
    if (!game || game.trouble) return;
    this.game = game;
    const [fewest, most] = game.players;
    if (!Object.hasOwn(game.editions, this.edition)) this.edition = game.edition;
    for (const name of Object.keys(this.options))
      if (!Object.hasOwn(game.editions[this.edition], name)) delete this.options[name];
    this.players = Math.min(Math.max(this.players, fewest), most);
    this.seats = Array.from({ length: most }, (_, at) => {
      const seat = this.seats[at];
      const stands = seat && [HERE, FRIEND, ...game.bots].includes(seat.who);
      return stands ? seat : { who: game.box.free ? FRIEND : game.bots[0], name: "" };
    });
  }

  printView() {
    const order = async () => {
      await this.latest();
      return { ...differences(this.game, this), copy: this.game.box.copy };
    };
    return printButton(this.game, differences(this.game, this), order, this.render);
  }

  /** @param {(value: string) => unknown} change */
  changing(change) {
    return (/** @type {string} */ value) => (change(value), this.render());
  }

  view() {
    const { game } = this;
    const counts = playerCounts(game);
    const editions = Object.keys(game.editions);
    const edit = this.changing((name) => ((this.edition = name), this.offer(game)));
    const recount = this.changing((count) => (this.players = Number(count)));
    const repace = this.changing((pace) => (this.pace = pace));
    const hasBots = this.seats.slice(0, this.players).some(({ who }) => game.bots.includes(who));
    const icon = h("img", { src: pictureUrl(game.box, game.icon), alt: "" });
    const form = h(
      "form",
      { onsubmit: submitted(() => this.open()) },
      h(
        "div.blurb",
        { style: { "--felt": game.box.felt } },
        h("div.lid", {}, icon),
        h("p", {}, game.summary),
      ),
      h(
        "div.fields",
        {},
        editions.length > 1 &&
          field(
            "Edition",
            select(
              { value: this.edition },
              editions.map((e) => [e, sentence(e)]),
              edit,
            ),
          ),
        counts.length > 1 &&
          field(
            "Players",
            select(
              { value: String(this.players) },
              counts.map((c) => [c, c]),
              recount,
            ),
          ),
        hasBots && field("Bots' pace", select({ value: this.pace }, PACES, repace)),
      ),
      h(
        "ol.seating",
        {},
        this.seats.slice(0, this.players).map((seat, at) => this.seatRow(seat, at)),
      ),
      game.options.length > 0 &&
        h(
          "details",
          { key: "options", onchange: this.render },
          h("summary", {}, "Options"),
          game.options.map((knob) => this.knob(knob)),
        ),
      h(
        "details",
        { key: "rules" },
        h("summary", {}, "Rules"),
        rulebook(game.box, this.players, this),
      ),
      this.isHost && !game.box.free && this.playtestView(),
      h(
        "footer.opening",
        {},
        h("p.error", { role: "alert" }, this.error),
        this.printView(),
        h("button.primary", { "aria-disabled": this.isOpening }, "Open the table"),
      ),
    );
    return dialog(game.name, this.close, form);
  }

  /**
   * @param {{who: string, name: string}} seat
   * @param {number} at
   */
  seatRow(seat, at) {
    /** @type {[string, string][]} */
    const choices = [
      [HERE, "Playing here"],
      [FRIEND, "A friend, by link"],
    ];
    for (const bot of this.game.box.free ? [] : this.game.bots)
      choices.push([bot, BOTS.get(bot) ?? `Bot: ${bot}`]);
    const oninput = (/** @type {any} */ event) => (seat.name = event.target.value);
    const name = {
      value: seat.name,
      oninput,
      maxlength: 24,
      placeholder: "Name",
      autocomplete: "off",
    };
    return h(
      "li",
      { key: at },
      h("span.disc", { "aria-hidden": true }, at + 1),
      select(
        { value: seat.who, "aria-label": `Seat ${at + 1}` },
        choices,
        this.changing((who) => (seat.who = who)),
      ),
      seat.who === HERE && h("input", { ...name, "aria-label": `Name for seat ${at + 1}` }),
    );
  }

  /** @param {import("../common/types.js").Knob} knob */
  knob({ name, about: label, between, among }) {
    const set = (/** @type {string | boolean} */ given) => (this.options[name] = given);
    const usual = this.game.editions[this.edition][name];
    const value = this.options[name] ?? usual;
    const key = `${this.edition} ${name}`;
    let control;
    if (among)
      control = select(
        { name, value: String(value) },
        among.map((v) => [`${v}`, `${v}`]),
        set,
      );
    else if (typeof usual === "boolean") {
      const onchange = (/** @type {any} */ event) => set(event.target.checked);
      control = h("input", { name, type: "checkbox", checked: value, onchange });
    } else {
      const oninput = (/** @type {any} */ event) => set(event.target.value);
      const [min, max] = between ?? [];
      const limits = { type: "number", required: true, step: "any", min, max };
      // The browser cannot point at a mistake that is folded away.
      const oninvalid = (/** @type {any} */ event) => (event.target.closest("details").open = true);
      control = h("input", {
        name,
        value: String(value),
        oninput,
        oninvalid,
        ...(typeof usual === "number" ? limits : {}),
      });
    }
    return h("label.knob", { key }, h("span", {}, label || spelledOut(name)), control);
  }

  playtestView() {
    const oninput = (/** @type {any} */ event) => (this.cap = event.target.value);
    // It belongs to no form, so that a slip in it never stops a table from opening.
    const cap = { type: "number", form: "", min: 1, max: MOST_VISITORS, value: this.cap, oninput };
    const onclick = () => this.openPlaytest();
    return h(
      "details.blind",
      { key: "playtest" },
      h("summary", {}, "Blind playtest"),
      h(
        "p.soft",
        {},
        "Share one link. Each visitor learns the rules and plays this setup at a table of their own, with bots in the other seats.",
      ),
      h(
        "div.inline",
        {},
        field("Most visitors", h("input", cap)),
        h("button", { type: "button", onclick }, "Make the link"),
      ),
    );
  }

  /** @param {string} message It may name an option as the rules spell it. */
  asLabelled(message) {
    return message.replace(/\w+/g, (word, at) => {
      const knob = this.game.options.find(({ name }) => name === word);
      const isNamed = knob && (at === 0 || word.includes("_"));
      return isNamed ? `“${knob.about || spelledOut(word)}”` : word;
    });
  }

  get sitting() {
    return this.seats.slice(0, this.players);
  }

  open() {
    const seats = this.sitting.map(({ who, name }) =>
      who === HERE ? { here: true, name } : who === FRIEND ? {} : { bot: who + this.pace },
    );
    remember("name", this.sitting.find((seat) => seat.who === HERE)?.name || recall("name"));
    return this.post("/api/tables", { seats }, (id) => `/tables/${id}`);
  }

  /** The visitor has the first seat that is not a bot's. */
  openPlaytest() {
    const cap = Number(this.cap);
    if (!Number.isInteger(cap) || cap < 1 || cap > MOST_VISITORS) {
      this.error = `Most visitors must be a whole number from 1 to ${MOST_VISITORS}.`;
      return this.render();
    }
    const { bots, id } = this.game;
    const first = this.sitting.findIndex(({ who }) => !bots.includes(who));
    const seats = this.sitting.map(({ who }, at) =>
      at === Math.max(first, 0) ? {} : { bot: (bots.includes(who) ? who : bots[0]) + this.pace },
    );
    return this.post("/api/playtests", { seats, cap }, () => `/feedback${about(id)}`);
  }

  /**
   * @param {string} path
   * @param {object} details
   * @param {(id: string) => string} pageFor
   */
  async post(path, details, pageFor) {
    if (this.isOpening) return;
    [this.isOpening, this.error] = [true, ""];
    this.render();
    const wanted = { game: this.game.id, edition: this.edition, options: this.options, ...details };
    try {
      location.href = pageFor((await request("POST", path, wanted)).id);
    } catch (error) {
      [this.isOpening, this.error] = [false, this.asLabelled(/** @type {Error} */ (error).message)];
      this.render();
    }
  }
}
