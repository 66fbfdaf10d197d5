// The bar under the table: whose turn it is, the prompt, the timer, and the moves that are words.

import { h, submitted } from "../common/dom.js";
import { listing, nameOf, sentence } from "../common/words.js";
import { inspect } from "../felt/closer.js";
import { image } from "../felt/things.js";
import { hideButton } from "../room/cover.js";
import { freeAnswerView } from "./free-answers.js";
import { openMoves } from "./move-list.js";
import { newsButton } from "../room/news.js";

/**
 * @typedef {import("../room/room.js").Room} Room
 * @typedef {import("../felt/things.js").Stage} Stage
 * @typedef {import("../common/types.js").Question} Question
 */

const SHORTEST_COUNTDOWN_MS = 700; // A shorter wait, as for a die to land, would only flicker.

/**
 * @param {Room} room
 * @param {Stage} stage
 * @param {() => void} openLog
 */
export function actionsView(room, stage, openLog) {
  const { question } = room;
  const { game } = room.state;
  const isLastChance = game?.clock?.waits && !room.stills.length;
  const isCalled = question && game?.timing !== "window";
  return h(
    "section.actions",
    { class: isLastChance ? "urgent" : isCalled && "called", "aria-label": "Your move" },
    newsButton(room, stage, openLog),
    toolsView(room),
    h(
      "div.asking",
      {},
      h(
        "h2",
        { id: "prompt", tabindex: -1, "aria-live": "polite" },
        stage.named(prompt(room)),
        hint(room, stage),
      ),
      timer(room),
    ),
    h(
      "div.moves",
      {},
      backButton(room),
      question && !room.state.table.box?.free && moves(room, question, stage),
      stillButtons(room),
      windowButtons(room),
      seatButtons(room),
      hideButton(room),
    ),
  );
}

/**
 * They are always there, so that nothing moves as they come into use.
 * @param {Room} room
 */
function toolsView(room) {
  const { table, you, game } = room.state;
  const { question, scene } = room;
  /** @type {(sign: string, word: string, label: string, act: unknown) => import("../common/dom.js").View} */
  const tool = (sign, word, label, act) =>
    h(
      "button.quiet",
      { key: word, "aria-label": label, title: label, disabled: !act, onclick: act || null },
      h("span", {}, sign),
      word,
    );
  // At a shared screen in a game with no secrets, the move may be the last player's.
  const isOthers = you.undo !== null && you.undo !== you.seat;
  const whose = isOthers ? ` ${nameOf(table.seats, Number(you.undo))}'s move` : "";
  const hasList = question?.shape === "one" && question.options.length && game?.timing !== "race";
  const places = scene ? [scene, ...scene.players] : [];
  const hasDetail = places.some(({ zones, facts }) => zones.length || facts.length);
  return h(
    "div.aids",
    {},
    tool("↶", "Undo", `Undo${whose}`, canUndo(room) && (() => undo(room))),
    tool("☰", "Moves", "All moves", hasList && (() => (openMoves(question), room.render()))),
    tool("⤢", "Look", "Look closer", hasDetail && (() => (inspect({}), room.render()))),
  );
}

/** @param {Room} room */
function canUndo(room) {
  return room.state.you.undo !== null && !room.isSending;
}

/** @param {Room} room */
function undo(room) {
  room.ask("undo", { seat: room.state.you.undo });
}

/**
 * Midway through a move, the way back is among its choices.
 * @param {Room} room
 */
function backButton(room) {
  const { question, choosing } = room;
  if (question && choosing.picked.length && !choosing.isMany) {
    const onclick = () => ((choosing.picked = []), room.render());
    return h("button.quiet", { key: "back", onclick }, "← Back");
  }
  const isMidway = question?.midway && canUndo(room);
  return isMidway && h("button.quiet", { key: "back", onclick: () => undo(room) }, "← Back");
}

/** @param {Room} room */
function stillButtons(room) {
  if (!room.stills.length || room.state.game?.clock) return null;
  const hold = () => (room.holdStill(), room.render());
  return [
    h("button.quiet.wait", { key: "wait", disabled: room.isStillHeld, onclick: hold }, "Wait"),
    h("button.quiet", { key: "next", onclick: () => room.skipStills() }, "Next"),
  ];
}

/** @param {Room} room */
function prompt(room) {
  const { table, you, game } = room.state;
  if (room.stills.length && game?.timing === "race") return "Get ready…";
  if (!game || room.stills.length) return room.isStillHeld ? "Take your time" : "…";
  const waits = game.clock?.waits;
  if (waits?.length && !waits.includes(you.seat ?? -1))
    return `Last chance for ${listing(waits.map((seat) => nameOf(table.seats, seat)))}`;
  if (room.question || (room.isSending && game.scene?.question))
    return game.scene?.question?.prompt ?? "";
  if (table.design?.paused || table.design?.fault) return "The game is paused";
  if (!game.running) return "The bots are getting ready…";
  if (waits) return "A last chance to step in, but there is nothing that you can do";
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
 */
function moves(room, question, stage) {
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
      onclick: () => (choosing.take(option), room.render()),
      ...state,
    };
    const pictures = option.pictures.map((picture) => image(stage, picture));
    const label = sentence(stage.named(option.label));
    // Once a tile and its space are picked, the pictures of its turns say it all.
    if (option.turned && option.targets.length === choosing.picked.length)
      return h("button.move.turned", { ...props, "aria-label": label, title: label }, pictures);
    return h(
      "button.move",
      props,
      pictures,
      label,
      option.where && !choosing.picked.length && h("small", {}, ` (${stage.named(option.where)})`),
    );
  });
  const clear = h(
    "button.quiet",
    {
      key: "clear",
      disabled: !choosing.picked.length,
      onclick: () => ((choosing.picked = []), room.render()),
    },
    "Clear",
  );
  if (choosing.isMany) {
    const confirm = {
      key: "confirm",
      disabled: !choosing.isComplete,
      onclick: () => choosing.answer(choosing.picked),
    };
    const label =
      choosing.picked.length || question.limits[0]
        ? `Confirm ${choosing.picked.length}`
        : "Confirm none";
    return [buttons, h("button.primary.confirm", confirm, label), clear];
  }
  return buttons;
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
  const hasGoneOn = game.clock?.waits?.includes(you.seat) === false;
  return [
    room.question &&
      !game.clock?.waits &&
      h("button.quiet", { key: "hold", disabled: isHolding, onclick: hold(true) }, "Hold on"),
    h("button.quiet.go-on", { key: "go on", disabled: hasGoneOn, onclick: hold(false) }, "Go on"),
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
  if (!clock) return null;
  if (room.isEarly && game.running && room.opensIn / game.pace > SHORTEST_COUNTDOWN_MS)
    return countdown(room, clock.opens, `opens ${clock.opens}`, "Time to the start");
  if (clock.deadline === null || room.stills.length) return null;
  if (clock.held.length) {
    return h(
      "p.timer",
      { key: "held" },
      `Held by ${listing(clock.held.map((seat) => nameOf(table.seats, seat)))}`,
    );
  }
  const key = game.timing === "race" ? clock.deadline : `${room.scene?.lines} ${clock.now}`;
  return countdown(room, clock.deadline, key, "Time left");
}

/**
 * @param {Room} room
 * @param {number} deadline On the game's clock.
 * @param {string | number} key
 * @param {string} label
 */
function countdown(room, deadline, key, label) {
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
  return h("p.timer.running", { key, role: "timer", "aria-label": label, own });
}
