// Panning and zooming a board. Left alone, it closes in on spaces that are too small to tap.

const FINGER = 40; // Pixels.
const [TOO_SMALL_TO_TAP, TOO_SMALL_TO_SEE] = [26, 22];
const WORTH_BUTTONS = 30;
const [MOST_ZOOM, ZOOM_STEP] = [6, 1.6];
const [LONG, DRAG] = [13, 6]; // The rows of a board that is followed; the pixels that make a drag.

let [zoom, isByHand, followed] = [1, false, ""];
/** @type {WeakSet<Element>} */
const steered = new WeakSet();

/** @param {1 | -1} way In or out. */
export function stepZoom(way) {
  const pan = document.querySelector(".pan");
  if (!(pan instanceof HTMLElement)) return;
  isByHand = true;
  zoomTo(pan, zoom * ZOOM_STEP ** way);
}

/**
 * @param {HTMLElement} table
 * @param {string | null} ownToken
 */
export function frameBoards(table, ownToken) {
  const [boards, pan, board] = [".boards", ".pan", ".board"].map(
    (name) => /** @type {HTMLElement} */ (table.querySelector(name)),
  );
  if (!boards?.offsetWidth) return;
  // A widget that lies over the board would not move with it.
  if (table.querySelector(".widget[data-room=board]")) return void delete boards.dataset.zooms;
  if (!steered.has(pan)) steer(pan);
  pan.style.setProperty("--zoom", String(zoom));
  const [across, down] = ["--across", "--down"].map((n) => Number(board.style.getPropertyValue(n)));
  const { offsetWidth: width, offsetHeight: height } = boards;
  const tile = (/** @type {number} */ wide, /** @type {number} */ high) =>
    Math.min(wide / across, high / down);
  const lit = [...pan.querySelectorAll("[data-lit]")];
  const sides = lit.map(boxOf).map((box) => Math.sqrt(box.width * box.height) / zoom);
  const smallest = Math.min(...sides);
  // Once there, the buttons stay, on whichever side costs the board least.
  if (boards.dataset.zooms || zoom > 1 || Math.min(tile(width, height), smallest) < WORTH_BUTTONS)
    boards.dataset.zooms =
      tile(width - FINGER, height) >= tile(width, height - FINGER) ? "beside" : "below";

  const own = pan.querySelector(`img[src="${ownToken}"]`)?.closest(".space");
  const isLong = down > LONG && down > 1.6 * across && tile(width, height) < TOO_SMALL_TO_SEE;
  const wanted = lit.length ? lit : isLong && own ? [own] : [];
  const subject = [width, height, ...wanted.map((space) => space.getAttribute("title"))].join();
  if (subject === followed) return;
  followed = subject;
  const isKept = isByHand || (!lit.length && table.matches(".live"));
  if (!isKept) {
    const closer = smallest < TOO_SMALL_TO_TAP ? FINGER / smallest : 1;
    const seen = isLong ? TOO_SMALL_TO_SEE / tile(width, height) : 1;
    const { width: wide, height: high } = around(wanted);
    const most = zoom * Math.min((pan.clientWidth - 8) / wide, (pan.clientHeight - 8) / high);
    zoomTo(pan, Math.min(Math.max(closer, seen), wanted.length ? most : Infinity));
  }
  if (wanted.length) bringIntoSight(pan, around(wanted));
}

/** @param {Element} element */
function boxOf(element) {
  return element.getBoundingClientRect();
}

/** @param {Element[]} elements */
function around(elements) {
  const boxes = elements.map(boxOf);
  const [left, top] = [Math.min(...boxes.map((b) => b.x)), Math.min(...boxes.map((b) => b.y))];
  const [right, bottom] = [boxes.map((b) => b.right), boxes.map((b) => b.bottom)];
  return new DOMRect(left, top, Math.max(...right) - left, Math.max(...bottom) - top);
}

/**
 * @param {HTMLElement} pan
 * @param {DOMRect} box
 */
function bringIntoSight(pan, box) {
  const view = boxOf(pan);
  if (box.left < view.left + FINGER / 2 || box.right > view.right - FINGER / 2)
    pan.scrollLeft += box.x + box.width / 2 - view.x - view.width / 2;
  if (box.top < view.top + FINGER || box.bottom > view.bottom - FINGER)
    pan.scrollTop += box.y + box.height / 2 - view.y - view.height / 2;
}

/**
 * @param {HTMLElement} pan
 * @param {number} to
 * @param {number[]} [still] The point of the screen that stays put. By default, the view's middle.
 */
function zoomTo(pan, to, still) {
  const [view, board] = [boxOf(pan), /** @type {Element} */ (pan.firstElementChild)];
  const [x, y] = still ?? [view.x + view.width / 2, view.y + view.height / 2];
  const before = boxOf(board);
  zoom = Math.min(Math.max(to, 1), MOST_ZOOM);
  pan.style.setProperty("--zoom", String(zoom));
  const after = boxOf(board);
  pan.scrollLeft += after.x + ((x - before.x) * after.width) / before.width - x;
  pan.scrollTop += after.y + ((y - before.y) * after.height) / before.height - y;
}

/**
 * One finger pans as it scrolls anything. Two fingers, the wheel with Ctrl and a mouse are heard here.
 * @param {HTMLElement} pan
 */
function steer(pan) {
  steered.add(pan);
  let [spread, dragged] = [0, 0];
  const pinch = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length !== 2) return;
    const [one, other] = event.touches;
    const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const middle = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
    if (event.cancelable) event.preventDefault();
    if (event.type === "touchmove" && spread) zoomTo(pan, (zoom * now) / spread, middle);
    [spread, isByHand] = [now, true];
  };
  const wheel = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    isByHand = true;
    zoomTo(pan, zoom * Math.exp(-event.deltaY / 200), [event.clientX, event.clientY]);
  };
  pan.addEventListener("touchstart", pinch, { passive: false });
  pan.addEventListener("touchmove", pinch, { passive: false });
  pan.addEventListener("wheel", wheel, { passive: false });
  pan.addEventListener("pointerdown", () => (dragged = 0));
  pan.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType !== "mouse" || buttons !== 1 || zoom === 1) return;
    dragged += Math.hypot(movementX, movementY);
    if (dragged > DRAG) pan.scrollBy(-movementX, -movementY);
  });
  pan.addEventListener("click", (event) => dragged > DRAG && event.stopPropagation(), true);
}
