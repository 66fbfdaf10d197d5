// The bar under the table: whose turn it is, the prompt, the timer, and the moves that are words.

import { h, submitted } from "../common/dom.js";
import { select } from "../common/frame.js";
import { listing, nameOf, sentence } from "../common/words.js";
import { distinct } from "../felt/choosing.js";
import { image } from "../felt/things.js";
import { hideButton } from "./cover.js";
import { freeAnswerView } from "./free-answers.js";
import { story } from "./log.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("../felt/things.js").Stage} Stage
 * @typedef {import("../common/types.js").Question} Question
 */

/**
 * @param {Room} room
 * @param {Stage} stage
 * @param {(act: () => void) => (event: UIEvent) => void} deliberate
 */
export function actionsView(room, stage, deliberate) {
  const { question } = room;
  const { game } = room.state;
  const latest = story(room.lines).at(-1)?.[2] ?? "";
  const isCalled = question && game?.timing !== "window";
  return h(
    "section.actions",
    { class: isCalled && "called", "aria-label": "Your move" },
    timer(room),
    h("p.latest", {}, stage.named(latest) || "\u00a0"),
    h(
      "h2",
      { id: "prompt", tabindex: -1, "aria-live": "polite" },
      stage.named(prompt(room)),
      hint(room, stage),
    ),
    h(
      "div.moves",
      {},
      question && moves(room, question, stage, deliberate),
      windowButtons(room),
      undoButton(room),
      seatButtons(room),
      hideButton(room),
    ),
  );
}

/**
 * At a shared screen in a game with no secrets, the move may be the last player's.
 * @param {Room} room
 */
function undoButton(room) {
  const { table, you } = room.state;
  if (you.undo === null || room.isSending) return null;
  const label = you.undo === you.seat ? "Undo" : `Undo ${nameOf(table.seats, you.undo)}'s move`;
  const onclick = () => room.ask("undo", { seat: you.undo });
  return h("button.quiet", { key: "undo", onclick }, label);
}

/** @param {Room} room */
function prompt(room) {
  const { table, you, game } = room.state;
  if (!game || room.stills.length) return "…";
  if (room.question || (room.isSending && game.scene?.question))
    return game.scene?.question?.prompt ?? "";
  if (table.design?.paused || table.design?.fault) return "The game is paused";
  if (!game.running) return "The bots are getting ready…";
  if (game.timing === "window") return "A moment for anyone to step in";
  if (game.timing === "race" && room.opensIn > 0) return "Get ready…";
  if (game.timing === "race")
    return you.seat === null ? "The race is on" : "Nothing for you to do just now";
  return `Waiting for ${listing(game.waiting.map((seat) => nameOf(table.seats, seat)))}`;
}

/**
 * @param {Room} room
 * @param {Stage} stage
 */
function hint({ question, choosing }, stage) {
  if (!question) return null;
  const [fewest, most] = question.limits;
  const hints = {
    one:
      stage.lit.size > choosing.picked.length
        ? choosing.picked.length
          ? "Now choose from what is lit"
          : "Choose from what is lit"
        : "",
    some: `Pick ${fewest === most ? most : `${fewest} to ${most}`}`,
    ordering: "Pick them all, in order",
    number: `From ${fewest} to ${most}`,
    compose: question.text ? `Up to ${fewest} characters` : "",
    attempt: "",
  };
  return h("small", {}, hints[question.shape] && ` ${hints[question.shape]}`);
}

/**
 * @param {Room} room
 * @param {Question} question
 * @param {Stage} stage
 * @param {(act: () => void) => (event: UIEvent) => void} deliberate
 */
function moves(room, question, stage, deliberate) {
  const { choosing } = room;
  if (question.shape === "number") return numberForm(room, question);
  if (["compose", "attempt"].includes(question.shape)) return freeAnswerView(room, question);
  const buttons = choosing.buttons.map((option) => {
    const rank = choosing.picked.indexOf(option.key) + 1;
    const state = choosing.isMany && {
      "aria-pressed": rank > 0,
      "data-rank": (stage.showsRanks && rank) || null,
    };
    const props = {
      key: option.key,
      "data-move": !option.gone && option.key,
      disabled: option.gone,
      onclick: deliberate(() => choosing.take(option)),
      ...state,
    };
    return h(
      "button.move",
      props,
      option.pictures.map((picture) => image(stage, picture)),
      sentence(stage.named(option.label)),
    );
  });
  const clear = h(
    "button.quiet",
    { key: "clear", onclick: () => ((choosing.picked = []), room.render()) },
    "Clear",
  );
  if (choosing.isMany) {
    const confirm = {
      key: "confirm",
      disabled: !choosing.isComplete,
      onclick: deliberate(() => choosing.answer(choosing.picked)),
    };
    const label =
      choosing.picked.length || question.limits[0]
        ? `Confirm ${choosing.picked.length}`
        : "Confirm none";
    return [
      buttons,
      h("button.primary.confirm", confirm, label),
      choosing.picked.length > 0 && clear,
    ];
  }
  return [buttons, choosing.picked.length > 0 ? clear : listOfMoves(room, question, stage)];
}

/**
 * Every move in words, for those who cannot see the table.
 * @param {Room} room
 * @param {Question} question
 * @param {Stage} stage
 */
function listOfMoves(room, question, stage) {
  const options = distinct(question.options);
  if (options.length <= room.choosing.buttons.length || room.choosing.isRace) return null;
  const labels = options.map(
    ({ key, label }) => /** @type {[string, string]} */ ([key, sentence(stage.named(label))]),
  );
  const list = select(
    { name: "key", required: true, "aria-label": "All moves" },
    [["", "All moves…"], ...labels],
    () => {},
  );
  const onsubmit = submitted(({ key }) => room.answer([key]));
  return h("form.all-moves", { key: question.key, onsubmit }, list, h("button.quiet", {}, "Play"));
}

/**
 * @param {Room} room
 * @param {Question} question
 */
function numberForm(room, { key, prompt, limits: [min, max] }) {
  const oninput = (/** @type {any} */ { target, currentTarget }) => {
    for (const input of currentTarget.querySelectorAll("input"))
      if (input !== target) input.value = target.value;
  };
  return h(
    "form.amount",
    { key, oninput, onsubmit: submitted(({ amount }) => room.answer([key], Number(amount))) },
    h("input", {
      key: "slider",
      type: "range",
      min,
      max,
      value: String(min),
      "aria-label": `${prompt} (slider)`,
    }),
    h("input", {
      key: "box",
      type: "number",
      name: "amount",
      required: true,
      min,
      max,
      value: String(min),
      "aria-label": prompt,
    }),
    h("button.primary.confirm", {}, "Confirm"),
  );
}

/** @param {Room} room */
function windowButtons(room) {
  const { you, game } = room.state;
  if (
    game?.timing !== "window" ||
    room.stills.length ||
    you.seat === null ||
    !game.waiting.includes(you.seat)
  )
    return null;
  const hold = (/** @type {boolean} */ on) => () => room.ask("hold", { seat: you.seat, on });
  const isHolding = game.clock?.held.includes(you.seat);
  return [
    room.question &&
      !isHolding &&
      h("button.quiet", { key: "hold", onclick: hold(true) }, "Hold on"),
    h("button.quiet", { key: "go on", onclick: hold(false) }, "Go on"),
  ];
}

/** @param {Room} room */
function seatButtons(room) {
  const { table, you, game } = room.state;
  const back = (/** @type {number} */ seat) => () => room.ask("reseat", { seat, to: "back" });
  const sit = (/** @type {number} */ seat) => () => room.ask("sit", { seat });
  return you.seats.map((seat) => {
    const name = nameOf(table.seats, seat);
    if (table.seats[seat].bot)
      return h(
        "button.primary",
        { key: `back ${seat}`, onclick: back(seat) },
        you.seats.length > 1 ? `Take ${name}'s seat back` : "Take my seat back",
      );
    return (
      game?.clock &&
      seat !== you.seat &&
      h("button.quiet", { key: `sit ${seat}`, ...room.latch.guard(sit(seat)) }, `Play as ${name}`)
    );
  });
}

/** @param {Room} room */
function timer(room) {
  const { game, table } = room.state;
  const clock = game?.clock;
  if (!clock || clock.deadline === null || room.stills.length) return null;
  if (clock.held.length) {
    return h(
      "p.timer",
      { key: "held" },
      `Held by ${listing(clock.held.map((seat) => nameOf(table.seats, seat)))}`,
    );
  }
  const { deadline } = clock;
  const own = (/** @type {HTMLElement & {ticker?: number}} */ element) => {
    const whole = Number((element.dataset.whole ??= String(Math.max(deadline - room.now, 1))));
    const tick = () => {
      if (!element.isConnected) return clearInterval(element.ticker);
      const left = Math.max(deadline - room.now, 0);
      element.style.setProperty("--left", String(Math.min(left / whole, 1)));
      element.textContent = `${Math.ceil(left / 1000)} s`;
    };
    clearInterval(element.ticker);
    element.ticker = setInterval(tick, 100);
    tick();
  };
  const key = game.timing === "race" ? deadline : `${room.scene?.lines} ${clock.now}`;
  return h("p.timer.running", { key, role: "timer", "aria-label": "Time left", own });
}
