// Reading a card that a click would play: a mouse rests on it, or a finger holds it.

const [HOVER_MS, HOLD_MS, SLIP] = [450, 450, 10];
const [WIDTH, GAP] = [280, 12];

let [timer, holding] = [0, 0];
let isHeld = false;
/** @type {number[]} */
let pressedAt = [];
/** @type {HTMLElement | null} */
let shown = null;

export function putMagnifierAway() {
  clearTimeout(timer);
  shown?.remove();
  shown = null;
}

// The finger that opened a closer look must not also press what is under it as it lifts.
addEventListener("pointerdown", () => (isHeld = false), true);
addEventListener("touchend", (event) => isHeld && event.cancelable && event.preventDefault(), {
  capture: true,
  passive: false,
});
// A hold outlasts another player's move, which only puts the magnifier away.
for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown"])
  addEventListener(type, () => (clearTimeout(holding), putMagnifierAway()), true);

/**
 * The props of a card on the table.
 * @param {string} picture Its address.
 * @param {() => void} inspect
 */
export function magnified(picture, inspect) {
  return {
    oncontextmenu: (/** @type {Event} */ event) => (event.preventDefault(), inspect()),
    onpointerdown(/** @type {PointerEvent} */ { pointerType, clientX, clientY }) {
      pressedAt = [clientX, clientY];
      if (pointerType !== "mouse" && !document.querySelector(".tabletop.live"))
        holding = setTimeout(() => ((isHeld = true), inspect()), HOLD_MS);
    },
    onpointermove(/** @type {PointerEvent} */ { pointerType, clientX, clientY, currentTarget }) {
      const card = /** @type {HTMLElement} */ (currentTarget);
      if (pointerType === "mouse" && !shown) {
        clearTimeout(timer);
        timer = setTimeout(() => showBeside(card, picture), HOVER_MS);
      } else if (Math.hypot(clientX - pressedAt[0], clientY - pressedAt[1]) > SLIP)
        clearTimeout(holding);
    },
    onpointerleave: putMagnifierAway,
  };
}

/**
 * @param {HTMLElement} card
 * @param {string} src
 */
function showBeside(card, src) {
  if (!card.isConnected || card.closest(".live")) return;
  const box = card.getBoundingClientRect();
  const height = (WIDTH * card.offsetHeight) / card.offsetWidth;
  const left = box.right + GAP + WIDTH < innerWidth ? box.right + GAP : box.left - GAP - WIDTH;
  const top = Math.min(box.y + (box.height - height) / 2, innerHeight - height - GAP);
  shown = Object.assign(new Image(WIDTH), { src, alt: "", className: "magnifier" });
  Object.assign(shown.style, { left: `${Math.max(left, 0)}px`, top: `${Math.max(top, GAP)}px` });
  document.body.append(shown);
}
