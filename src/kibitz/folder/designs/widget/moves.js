// What a player has picked up, and the moves that are on their way. free_table.py reads them.

export const [WIDTH, HEIGHT, HAND] = [1200, 700, -1];

const BLANK = { pile: HAND, stamp: 0, card: -1, to: -1, x: 0, y: 0, is_up: false, amount: 0 };
const [ACROSS, DOWN, STEP] = [115, 155, 30];

export class Hands {
  constructor(redraw) {
    Object.assign(this, { redraw, selected: null, aim: null, waiting: [], used: null });
  }

  see(view, table) {
    const before = this.me?.stamp;
    Object.assign(this, { view, table });
    const isGone = this.selected?.pile === HAND ? this.me?.stamp !== before : !this.pile;
    if (this.selected && "pile" in this.selected && isGone) this.selected = null;
    this.flush();
  }

  get me() {
    return this.view?.players[this.view.seat];
  }

  get pile() {
    return this.pileAt(this.selected?.pile);
  }

  pileAt(id) {
    return this.view.game.piles.find((pile) => pile.id === id);
  }

  select(thing) {
    Object.assign(this, { selected: thing, aim: null });
    this.redraw();
  }

  /** A move names its cards as they are now, so it is refused if someone else gets there first. */
  hold({ pile: id, card }, isWhole = false) {
    if (id === HAND) return this.me && { pile: HAND, stamp: this.me.stamp, card, is_up: true };
    const pile = this.pileAt(id);
    if (!pile) return null;
    return {
      pile: id,
      stamp: pile.stamp,
      card: isWhole ? -1 : (card ?? pile.cards.length - 1),
      is_up: !pile.back,
    };
  }

  drop(held, target) {
    this.aim = null;
    if ("seat" in target) {
      const isBack = held.pile === HAND && target.seat === this.view.seat;
      if (!isBack) this.send({ ...held, deed: "give", to: target.seat });
    } else if ("pile" in target) {
      if (target.pile !== held.pile) this.send({ ...held, deed: "stack", to: target.pile });
    } else {
      const within = (at, most, edge) => Math.round(Math.min(Math.max(at, edge), most - edge));
      this.send({
        ...held,
        deed: "place",
        x: within(target.x, WIDTH, 55),
        y: within(target.y, HEIGHT, 75),
      });
    }
    this.redraw();
  }

  drawFrom(id) {
    this.send(() => ({ ...this.hold({ pile: id }), deed: "give", to: this.view.seat }));
  }

  nudge([across, down]) {
    const { id } = this.pile;
    this.send(() => {
      const { x = 0, y = 0 } = this.pileAt(id) ?? {};
      const [left, top] = [
        [x, across, WIDTH],
        [y, down, HEIGHT],
      ].map(([at, way, most]) => Math.min(Math.max(at + STEP * way, 60), most - 60));
      return { ...this.hold({ pile: id }, true), deed: "place", x: left, y: top };
    });
  }

  /** The empty place that is nearest to a point. */
  roomNear({ x, y }) {
    const spots = [];
    for (let top = 100; top < HEIGHT - 70; top += DOWN)
      for (let left = 80; left < WIDTH - 50; left += ACROSS) spots.push({ x: left, y: top });
    const isFree = (spot) =>
      this.view.game.piles.every(
        (pile) => Math.abs(pile.x - spot.x) > 100 || Math.abs(pile.y - spot.y) > 140,
      );
    const far = (spot) => Math.hypot(spot.x - x, 1.5 * (spot.y - y));
    return spots.filter(isFree).sort((one, other) => far(one) - far(other))[0] ?? { x, y };
  }

  /** A function is asked for its move only when the ones before it have been made. */
  send(move) {
    if (this.view.seat === null) return;
    this.waiting.push(move);
    this.flush();
  }

  async flush() {
    const key = this.view.question?.key;
    if (!key || key === this.used || !this.waiting.length) return;
    this.used = key;
    const move = this.waiting.shift();
    const isMade = await this.table.submit({
      ...BLANK,
      ...(typeof move === "function" ? move() : move),
    });
    if (!isMade) Object.assign(this, { used: null, waiting: [] });
  }
}
