// Dragging a card, by mouse or by finger.

const LEAST_DRAG = 8; // In pixels. Any less is a tap.

/** A copy of the card's picture follows the pointer, and `drop` hears where it is let go. */
export function followPointer(start, root, drop) {
  const image = start.currentTarget.querySelector("img");
  const { width } = image.getBoundingClientRect();
  const done = new AbortController();
  const listen = (type, hear) =>
    addEventListener(type, (event) => event.pointerId === start.pointerId && hear(event), {
      signal: done.signal,
    });
  let ghost = null;
  const stop = () => (done.abort(), ghost?.remove());
  listen("pointermove", ({ clientX, clientY }) => {
    if (!ghost && Math.hypot(clientX - start.clientX, clientY - start.clientY) < LEAST_DRAG) return;
    ghost ??= root.appendChild(Object.assign(image.cloneNode(), { className: "free-ghost" }));
    const { left, top } = root.getBoundingClientRect();
    Object.assign(ghost.style, {
      left: `${clientX - left}px`,
      top: `${clientY - top}px`,
      width: `${width}px`,
    });
  });
  listen("pointercancel", stop);
  listen("pointerup", (end) => {
    stop();
    if (!ghost) return;
    // The click that follows a drag is no tap.
    const swallow = (event) => event.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    drop(end);
  });
}
