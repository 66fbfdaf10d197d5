// Elements. Whatever a player or a sheet says is set as text.

export function make(tag, className = "", attributes = {}, text = "") {
  const element = Object.assign(document.createElement(tag), { className, textContent: text });
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function button(id, text, onclick, label) {
  const named = label ? { "aria-label": label } : {};
  return Object.assign(make("button", "", { type: "button", "data-id": id, ...named }, text), {
    onclick,
  });
}

export function picture(table, card) {
  return make("img", "", { src: table.picture(card), alt: card.$words, draggable: "false" });
}
