import { recall, remember } from "../common/api.js";
import { h, submitted } from "../common/dom.js";

const LINES_SHOWN = 200;

/** @param {import("./room.js").Room} room */
export function chatView(room) {
  const { you } = room.state;
  const isNameless = !you.seats.length && !recall("name");
  const onsubmit = submitted(async ({ text, name }, form) => {
    if (name) remember("name", name.trim());
    const box = form.text;
    box.value = ""; // At once, so that a second Enter cannot say it twice.
    box.focus();
    if (!(await room.ask("chat", { text, name: recall("name") }))) box.value ||= text;
  });
  const input = (/** @type {string} */ name, /** @type {object} */ props) =>
    h("input", { key: name, name, required: true, autocomplete: "off", ...props });
  const shown = room.chat.filter(
    (line, at) => line.name === null || at >= room.chat.length - LINES_SHOWN,
  );
  const lines = shown.map(({ name, seat, text }) => {
    if (name === null) return h("li.news", {}, text);
    const isMine = seat !== null && you.seats.includes(seat);
    const speaker = h("b", {}, seat === null ? `${name} (watching)` : name);
    return h("li.said", { class: isMine && "own" }, speaker, " ", h("span", {}, text));
  });
  return h(
    "div.talk",
    {},
    lines.length
      ? h("ul.chat", {}, lines)
      : h("p.soft", {}, "Everyone at this table can read the chat."),
    h(
      "form.inline",
      { onsubmit },
      isNameless &&
        input("name", {
          maxlength: 24,
          placeholder: "Your name",
          "aria-label": "Your name in the chat",
        }),
      input("text", { maxlength: 500, placeholder: "Say something", "aria-label": "Message" }),
      h("button", {}, "Send"),
    ),
  );
}
