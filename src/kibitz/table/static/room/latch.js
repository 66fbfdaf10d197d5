// Keeps a press that was meant for one player's move from showing the next player's cards.

const QUIET_MS = 700; // Longer than the gap in a double tap.
const PRESSING_KEYS = ["Enter", " "];

/** Once shut, it opens only after a moment in which nothing is pressed or held down. */
export class Latch {
  /** @param {() => void} render */
  constructor(render) {
    this.render = render;
    this.isOpen = true;
    this.timer = this.wait = 0;
    const on = (/** @type {string[]} */ types, /** @type {() => void} */ act) => {
      const hear = (/** @type {Event} */ event) => {
        const isPress = !(event instanceof KeyboardEvent) || PRESSING_KEYS.includes(event.key);
        if (isPress && !this.isOpen) act();
      };
      for (const type of types) addEventListener(type, hear, { capture: true });
    };
    on(["pointerdown", "keydown"], () => clearTimeout(this.timer));
    on(["pointerup", "pointercancel", "keyup"], () => this.countDown());
  }

  /** @param {number} pace The table's, which is above 1 when it is sped up. */
  shut(pace) {
    [this.isOpen, this.wait] = [false, QUIET_MS / pace];
    this.countDown();
  }

  countDown() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => ((this.isOpen = true), this.render()), this.wait);
  }

  /**
   * The props of a button that does nothing while the latch is shut.
   * @param {() => unknown} act
   */
  guard(act) {
    return { "aria-disabled": !this.isOpen, onclick: () => this.isOpen && act() };
  }
}
