// What this page knows of its table, and which moment of the game it is showing.

import { request } from "../common/api.js";
import { speak, toast } from "../common/frame.js";
import { withNames } from "../common/words.js";
import { Choosing } from "../felt/choosing.js";
import { Draft } from "../widgets/drafts.js";
import { Latch } from "./latch.js";
import { Link } from "./link.js";
import { story } from "./log.js";

/** @typedef {import("../common/types.js").State} State */

const MOST_BYTES = 65_000; // The server hangs up on a longer message.
const MOST_STILLS = 6;
const LINES_KEPT = 1200;
const LONGEST_HEAD_START_MS = 2000;

export class Room {
  /**
   * @param {string} id
   * @param {() => void} render
   * @param {(message: string) => void} close
   */
  constructor(id, render, close) {
    this.render = render;
    this.close = close;
    this.link = new Link(id, (message) => this.hear(message));
    this.latch = new Latch(render);
    this.choosing = new Choosing((keys) => this.answer(keys));
    /** @type {State} Set before the first render. */
    this.state = /** @type {any} */ (null);
    /** @type {import("../common/types.js").Still[]} */
    this.stills = [];
    /** @type {import("../common/types.js").LogLine[]} */
    this.log = [];
    /** @type {import("../common/types.js").ChatLine[]} */
    this.chat = [];
    this.logStart = this.heardAt = this.stillTimer = this.openTimer = this.unread = 0;
    this.isOnline = true;
    this.isSending = this.isStillHeld = false;
    /** @type {import("../common/types.js").Still[]} Those since this seat's last move. */
    this.missed = [];
    /** @type {(string | null)[]} The scores when it made that move. */
    this.scoresThen = [];
    /** @type {Map<string, any>} */
    this.fetched = new Map();
  }

  /** @param {any} message */
  hear(message) {
    if (message.type === "closed") return this.close(message.message);
    if (message.type === "notice") toast(message.message);
    if (message.type === "state") this.take(message);
    if (message.type === "online" || message.type === "offline")
      this.isOnline = message.type === "online";
    if (message.type === "chat") {
      this.chat = [...(message.fresh ? [] : this.chat), ...message.lines];
      if (!message.fresh) this.unread += 1;
      if (!message.fresh)
        speak(
          message.lines
            .map((/** @type {any} */ line) => `${line.name ?? "Table"}: ${line.text}`)
            .join(" "),
        );
    }
    if (this.state) this.render();
  }

  /** @param {State} state */
  take(state) {
    const [before, game] = [this.state, state.game];
    this.state = state;
    this.heardAt = performance.now();
    if (!game) return;
    const { fresh, from, lines } = game.log;
    if (fresh) [this.log, this.logStart] = [[], from];
    else if (lines.length)
      speak(
        story(lines)
          .map(([, , text]) => withNames(state.table.seats, text))
          .join(". "),
      );
    this.log.splice(from - this.logStart, Infinity, ...lines);
    this.logStart += this.log.splice(0, Math.max(this.log.length - LINES_KEPT, 0)).length;
    const isAnotherView = fresh || before?.you.seat !== state.you.seat;
    if (isAnotherView) this.markMove();
    this.missed = [...this.missed, ...game.stills].slice(-MOST_STILLS);
    // What is being read is not snatched away by another's move, unless a clock is running.
    const isReading = this.stills.length > 0 && !isAnotherView && !game.clock;
    if (isReading)
      this.stills = [
        this.stills[0],
        ...[...this.stills.slice(1), ...game.stills].slice(-MOST_STILLS),
      ];
    else if (game.stills.length || lines.length || isAnotherView) this.showStills(game.stills);
    clearTimeout(this.openTimer);
    if (this.opensIn > 0 && game.running)
      this.openTimer = setTimeout(() => this.open(), this.opensIn / game.pace);
  }

  open() {
    this.heardAt -= Math.max(this.opensIn, 0) / (this.state.game?.pace ?? 1) + 1; // A timer may fire a hair early.
    this.render();
  }

  /** @param {import("../common/types.js").Still[]} stills */
  showStills(stills) {
    clearTimeout(this.stillTimer);
    [this.stills, this.isStillHeld] = [stills, false];
    if (!stills.length) return;
    const { clock, pace } = /** @type {import("../common/types.js").Game} */ (this.state.game);
    // Someone else's head start in a race must not be spent looking at the cards.
    const isLast = stills.length === 1 && clock;
    const wait = isLast
      ? Math.min(Math.max(this.opensIn, 0), stills[0].ms + LONGEST_HEAD_START_MS)
      : stills[0].ms;
    this.stillTimer = setTimeout(
      () => (this.showStills(this.stills.slice(1)), this.render()),
      wait / pace,
    );
  }

  skipStills() {
    if (!this.stills.length || this.state.game?.clock) return;
    const wasHeld = this.isStillHeld;
    this.showStills(this.stills.slice(1));
    if (wasHeld) this.holdStill();
    this.render();
  }

  /** From here on, each still stays until the reader moves it on. */
  holdStill() {
    clearTimeout(this.stillTimer);
    this.isStillHeld = this.stills.length > 0;
  }

  showMissedAgain() {
    this.showStills(this.missed);
    this.holdStill();
    this.render();
  }

  markMove() {
    this.missed = [];
    this.scoresThen = this.state.game?.scene?.players.map((player) => player.score) ?? [];
  }

  /** What each seat has scored since this one last moved. */
  get gains() {
    return this.scene?.players.map(({ score }, seat) => {
      const gain = Number(score) - Number(this.scoresThen[seat] ?? score);
      return Math.round(100 * gain) / 100 || 0;
    });
  }

  get scene() {
    return this.stills[0]?.scene ?? this.state.game?.scene ?? null;
  }

  /** What the game's own widget is shown of the same moment. */
  get view() {
    return (this.stills[0] ?? this.state.game)?.view;
  }

  /** The game's clock, in milliseconds. */
  get now() {
    const game = this.state.game;
    const run = game?.running && this.isOnline ? (performance.now() - this.heardAt) * game.pace : 0;
    return (game?.clock?.now ?? 0) + run;
  }

  get opensIn() {
    const clock = this.state.game?.clock;
    return clock ? clock.opens - this.now : 0;
  }

  /** Whether a race is yet to open for this seat. */
  get isEarly() {
    const game = this.state.game;
    return game?.timing === "race" && (this.opensIn > 0 || !game.running);
  }

  /** The question, if it can be answered at this moment. */
  get question() {
    if (this.stills.length || this.isEarly || this.isSending) return null;
    return this.state.game?.scene?.question ?? null;
  }

  get lines() {
    return this.log.slice(0, Math.max((this.scene?.lines ?? Infinity) - this.logStart, 0));
  }

  /**
   * @param {string} type
   * @param {object} [details]
   */
  ask(type, details) {
    return this.link.ask(type, details).then(
      () => true,
      (error) => (toast(error), false),
    );
  }

  /**
   * @param {string[]} keys
   * @param {number} [number]
   */
  async answer(keys, number) {
    this.shutLatch();
    this.markMove();
    this.isSending = this.state.game?.timing !== "race";
    const asked = this.state.game?.scene?.question?.key;
    const sent = this.ask("answer", { seat: this.state.you.seat, keys, number, asked });
    this.render();
    await sent;
    this.isSending = false;
    this.render();
  }

  /**
   * What one of this table's routes gives. It is asked once, and is null until it comes.
   * @param {string} route
   */
  once(route) {
    if (!this.fetched.has(route)) {
      this.fetched.set(route, null);
      request("GET", `/api/tables/${this.state.table.id}/${route}`).then(
        (found) => (this.fetched.set(route, found), this.render()),
        toast,
      );
    }
    return this.fetched.get(route);
  }

  /** @returns {import("../common/types.js").Summary | null} */
  get summary() {
    return this.once("summary");
  }

  get draft() {
    return new Draft(this.state.table.id, this.state.you.seat, this.scene?.lines ?? 0);
  }

  /**
   * Send a free answer. Its form stays up until it is taken, so that a refusal loses nothing.
   * @param {string} asked
   * @param {{made: unknown} | {stand_in: true}} answer
   */
  async submit(asked, answer) {
    const details = { seat: this.state.you.seat, keys: [], asked, ...answer };
    if (new Blob([JSON.stringify(details)]).size > MOST_BYTES)
      return (toast("That is too large to send. Make it simpler."), false);
    this.shutLatch();
    this.markMove();
    return this.ask("answer", details);
  }

  /** At a shared screen, no other hand can be shown for the next moment. */
  shutLatch() {
    const { you, game } = this.state;
    if (you.seats.length > 1 && game?.secrets) this.latch.shut(game.pace);
  }
}
