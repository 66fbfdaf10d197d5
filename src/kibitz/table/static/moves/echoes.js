// The second half of a double click or a double tap must not answer what the first half brought up.

const [DOUBLE_CLICK_MS, FINGER] = [400, 24];

/**
 * It listens ahead of the table and of any widget.
 * @param {import("../room/room.js").Room} room
 */
export function hearsEchoes(room) {
  let last = { x: 0, y: 0, time: -Infinity, asked: "" };
  let isTouch = false;
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  const hear = (/** @type {MouseEvent} */ event) => {
    const { clientX: x, clientY: y, timeStamp: time, detail } = event;
    const asked = room.question?.key ?? "";
    // Not every phone counts taps, as every computer counts clicks.
    const isNear = Math.hypot(x - last.x, y - last.y) < FINGER;
    const isSecond = isTouch && detail ? isNear && time - last.time < DOUBLE_CLICK_MS : detail > 1;
    const isOnTheTable = /** @type {Element} */ (event.target).closest(".felt, .moves");
    const isEcho = isSecond && asked !== last.asked && time - last.time < 2 * DOUBLE_CLICK_MS;
    if (isEcho && isOnTheTable && !room.choosing.isRace) event.stopPropagation();
    else last = { x, y, time, asked };
  };
  addEventListener("click", hear, true);
}
