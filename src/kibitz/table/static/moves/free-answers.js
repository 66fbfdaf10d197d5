// Answers that are made, not chosen: a text box, or a way out if a widget cannot be used.

import { h, submitted } from "../common/dom.js";
import { confirmed } from "../common/frame.js";

/**
 * @param {import("../room/room.js").Room} room
 * @param {import("../common/types.js").Question} question
 */
export function freeAnswerView(room, { key, prompt, text, limits: [maxlength] }) {
  if (!text) {
    const onclick = async (/** @type {any} */ { currentTarget: button }) => {
      const loss =
        "It will not use anything that you have made so far. " +
        "The chat and the result will say that a bot made this move.";
      if (!(await confirmed("Let a bot make this move?", loss, "Let the bot do it"))) return;
      button.disabled = true; // A second click could land on whatever takes its place.
      await room.submit(key, { stand_in: true });
      button.disabled = false;
    };
    return h("button.quiet.stand-in", { key: "stand in", onclick }, "Let a bot do this for me");
  }
  const { draft } = room;
  const own = (/** @type {HTMLInputElement} */ input) => {
    if (!input.dataset.recalled) input.value = draft.recall() ?? "";
    input.dataset.recalled = "yes";
  };
  const oninput = (/** @type {any} */ event) => draft.keep(event.target.value);
  return h(
    "form.writing",
    { key, onsubmit: submitted(({ made }) => room.submit(key, { made })) },
    h("input", {
      name: "made",
      required: true,
      autocomplete: "off",
      "aria-label": prompt,
      maxlength,
      oninput,
      own,
    }),
    h("button.primary.confirm", {}, "Send"),
  );
}
