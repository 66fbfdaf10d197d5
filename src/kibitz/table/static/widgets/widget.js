// A game's own widget.js, if it has one, and what it is lent. docs/widgets.md describes that.

import { pictureUrl } from "../common/api.js";
import { h } from "../common/dom.js";
import { speak, toast } from "../common/frame.js";
import { nameOf } from "../common/words.js";
import { refit } from "../felt/fitting.js";
import { Attempt } from "./attempt.js";
import { Playfield } from "./playfield.js";
import { keepStylesApart } from "./styles.js";

/**
 * @typedef {import("../common/types.js").Box} Box
 * @typedef {import("../room/room.js").Room} Room
 * @typedef {HTMLElement & {view?: unknown, moment?: string, attempt?: Attempt | null, field?: Playfield}} Frame
 */

/** @type {Map<string, Promise<{render: Function, showsMoves?: boolean} | null>>} */
const modules = new Map();

/**
 * @param {Box} box
 * @param {any} view
 * @param {import("../common/types.js").Seat[]} seats
 * @param {Room} [room] A replay has none, and takes no answers.
 */
export function widgetView(box, view, seats, room) {
  if (!box.widget || !view) return null;
  const fail = (/** @type {unknown} */ error) => {
    modules.set(box.copy, Promise.resolve(null));
    leaveMovesTo(false, room);
    toast(`This game's widget.js failed, so play goes on without it: ${error}`);
    return null;
  };
  if (!modules.has(box.copy)) modules.set(box.copy, load(box).catch(fail));
  const own = (/** @type {Frame} */ element) => {
    const moment = String([room?.isEarly, ...pickedIn(room)]);
    if (element.view === view && element.moment === moment) return;
    Object.assign(element, { view, moment });
    const shown = room?.isEarly ? { ...view, question: null } : view;
    if (
      element.attempt &&
      /** @type {any} */ (element.attempt.question).key !== view.question?.key
    ) {
      element.attempt.abandon();
      element.attempt = null;
    }
    modules
      .get(box.copy)
      ?.then((widget) => {
        leaveMovesTo(Boolean(widget?.showsMoves), room);
        widget?.render(element, shown, lent(element, box, shown, seats, room));
        refit();
      })
      .catch(fail);
  };
  return h("div.widget", { key: `${box.copy} ${view.seat}`, own });
}

/**
 * @param {boolean} isInWidget
 * @param {Room} [room]
 */
function leaveMovesTo(isInWidget, room) {
  if (!room || room.choosing.isInWidget === isInWidget) return;
  room.choosing.isInWidget = isInWidget;
  room.render();
}

/** @param {Room} [room] */
function pickedIn(room) {
  return room?.choosing.isMany ? [...room.choosing.picked] : [];
}

/** @param {Box} box */
async function load({ copy, styles }) {
  document.getElementById("widget-styles")?.remove();
  if (styles) {
    const link = Object.assign(document.createElement("link"), {
      id: "widget-styles",
      rel: "stylesheet",
      href: `/boxes/${copy}/files/widget.css`,
    });
    await new Promise(
      (settle) => ((link.onload = link.onerror = settle), document.head.append(link)),
    );
    keepStylesApart(link.sheet);
  } else keepStylesApart(null);
  return import(`/boxes/${copy}/files/widget.js`);
}

/**
 * @param {Frame} element
 * @param {Box} box
 * @param {any} view
 * @param {import("../common/types.js").Seat[]} seats
 * @param {Room} [room]
 */
function lent(element, box, view, seats, room) {
  const { question } = view;
  const draft = room?.draft;
  const submit = async (/** @type {unknown} */ made) =>
    (await room?.submit(question.key, { made })) ?? false;
  return {
    names: seats.map((_, seat) => nameOf(seats, seat)),
    speak,
    now: () => (room?.state.game?.clock && !room.stills.length ? room.now : view.now),
    submit,
    picture: (/** @type {any} */ card) => pictureUrl(box, card.$picture),
    // A widget's buttons stay on screen while an answer is on its way, and may be clicked twice.
    answer: (/** @type {string[]} */ keys, /** @type {number} */ number) =>
      room?.isSending ? undefined : room?.answer(keys, number),
    picked: pickedIn(room),
    pick(/** @type {string} */ key) {
      const option = room?.choosing.question?.options.find((each) => each.key === key);
      if (option) room?.choosing.take(option);
      room?.render();
    },
    recall: () => draft?.recall() ?? null,
    keep: (/** @type {unknown} */ value) => draft?.keep(value),
    /** @param {import("./playfield.js").Controls} controls */
    playfield(controls) {
      element.field ??= new Playfield(element, controls);
      element.field.controls = controls;
      return element.field;
    },
    /** @param {import("./attempt.js").Physics} physics */
    attempt(physics) {
      element.attempt ??= new Attempt(question, physics, submit);
      element.attempt.physics = physics;
      physics.draw(element.attempt);
      return element.attempt;
    },
  };
}
