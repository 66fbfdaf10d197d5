// The free table: the players above, the piles in the middle, and one's own hand and tools below.

import { followPointer } from "./dragging.js";
import { HAND, Hands, HEIGHT, WIDTH } from "./moves.js";
import { button, make, picture } from "./parts.js";
import { toolsFor } from "./tools.js";

export const showsMoves = true;

export function render(element, view, table) {
  element.dataset.room = "table";
  element.free ??= new FreeTable(element);
  element.free.show(view, table);
}

class FreeTable {
  constructor(element) {
    this.hands = new Hands(() => this.draw());
    this.zoom = 1;
    this.piles = new Map();
    this.seats = make("div", "free-seats");
    this.cloth = make("div", "free-cloth", { role: "group", "aria-label": "Piles" });
    this.tools = make("div", "free-tools", { role: "toolbar", "aria-label": "What you can do" });
    this.hand = make("div", "free-hand", { role: "group", "aria-label": "Your hand" });
    this.dialog = make("dialog", "free-dialog");
    this.dice = make("div", "free-dice");
    this.lens = make("div", "free-lens", { "aria-hidden": "true" });
    this.window = make("div", "free-window");
    this.window.append(this.cloth);
    this.root = make("div", "free");
    this.root.append(
      this.seats,
      this.window,
      this.dice,
      this.lens,
      this.tools,
      this.hand,
      this.dialog,
    );
    element.replaceChildren(this.root);
    this.cloth.onclick = (event) => event.target === this.cloth && this.aimAt(this.spot(event));
    this.root.onkeydown = (event) => this.press(event);
    this.root.onpointerover = (event) => this.preview(event);
    this.dialog.onclose = () => (this.opened = null);
  }

  show(view, table) {
    Object.assign(this, { view, table });
    this.hands.see(view, table);
    this.draw();
    // A small screen has only part of the table, so it follows what was last put down.
    const { id, x, y } = view.game.piles.at(-1) ?? {};
    const [before, isDragging] = [this.latest, this.root.querySelector(".free-ghost")];
    this.latest = String([id, x, y]);
    if (before && before !== this.latest && !isDragging)
      this.piles.get(id)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** What has the keyboard's focus keeps it, though it is drawn afresh. */
  draw() {
    const focused = this.root.contains(document.activeElement) && document.activeElement.dataset.id;
    this.root.classList.toggle("is-aiming", Boolean(this.hands.aim));
    this.cloth.style.setProperty("--zoom", this.zoom);
    this.drawSeats();
    this.drawPiles();
    this.drawHand();
    this.offered = this.view.seat === null ? [] : toolsFor(this);
    this.tools.replaceChildren(...this.offered.map((tool) => tool.element));
    this.opened?.();
    if (focused && !this.root.contains(document.activeElement)) {
      const same = [...this.root.querySelectorAll("[data-id]")].find(
        (e) => e.dataset.id === focused,
      );
      (same ?? this.tools.querySelector("button"))?.focus({ preventScroll: true });
    }
  }

  /** The card under the mouse is shown large, at the far side. */
  preview({ target, pointerType, clientX, buttons }) {
    const card = pointerType === "mouse" && !buttons && target.closest(".is-up, .free-held");
    const { left, width } = this.root.getBoundingClientRect();
    this.lens.style.justifySelf = clientX > left + 0.6 * width ? "start" : "end";
    this.lens.replaceChildren(...(card ? [card.querySelector("img").cloneNode()] : []));
  }

  drawSeats() {
    const { view, table, hands } = this;
    const seats = view.players.map(({ hand, score }, seat) => {
      const name = table.names[seat];
      const plate = button(
        `seat ${seat}`,
        "",
        () => this.aimAt({ seat }) || hands.select({ seat }),
      );
      plate.className = "free-plate";
      plate.dataset.seat = seat;
      plate.append(make("b", "", {}, name), make("small", "", {}, `${hand.length} in hand`));
      const shown = seat === view.seat ? [] : hand.filter((card) => card.name);
      const peeks = shown.map((card, at) => {
        const peek = button(`shown ${seat} ${at}`, "", () => this.look(name, () => shown));
        peek.className = "free-peek";
        peek.append(picture(table, card));
        return peek;
      });
      const step = (amount, sign, words) => {
        const change = () => hands.send({ deed: "score", to: seat, amount });
        return button(`score ${seat} ${amount}`, sign, change, `${words} for ${name}`);
      };
      const total = make("output", "", { "aria-label": `${name}'s score` }, score);
      const steps = [step(-1, "−", "A point less"), total, step(1, "+", "A point more")];
      const place = make("div", seat === view.seat ? "free-seat is-mine" : "free-seat");
      place.append(plate, ...peeks, ...(view.seat === null ? [total] : steps));
      return place;
    });
    const dice = view.game.dice.map(([result, sides]) =>
      make("b", "free-die", { role: "img", "aria-label": `${result} on a d${sides}` }, result),
    );
    this.seats.replaceChildren(...seats);
    this.dice.replaceChildren(...dice);
  }

  /** Each pile keeps its element, so that it glides, and so that a drag outlasts others' moves. */
  drawPiles() {
    const now = new Set(this.view.game.piles.map((pile) => pile.id));
    for (const [id, element] of this.piles) {
      if (!now.has(id)) (element.remove(), this.piles.delete(id));
    }
    this.view.game.piles.forEach((pile, layer) => {
      if (!this.piles.has(pile.id)) this.piles.set(pile.id, this.newPile(pile.id));
      const element = this.piles.get(pile.id);
      const [top, count] = [pile.back ?? pile.cards.at(-1), pile.cards.length];
      const counters = pile.counters.at(-1);
      const words = [pile.name, count > 1 && `${count} cards`, top.$words];
      words.push(pile.turn && "turned", counters && `${counters} counters`);
      const look = JSON.stringify([top.$picture, words]);
      Object.assign(element.style, {
        left: `${(100 * pile.x) / WIDTH}%`,
        top: `${(100 * pile.y) / HEIGHT}%`,
        zIndex: layer,
      });
      element.style.setProperty("--turn", pile.turn);
      element.setAttribute("aria-pressed", this.hands.selected?.pile === pile.id);
      if (element.look === look) return;
      element.look = look;
      element.setAttribute("aria-label", words.filter(Boolean).join(", "));
      element.classList.toggle("is-stack", count > 1);
      element.classList.toggle("is-up", !pile.back);
      element.replaceChildren(
        picture(this.table, top),
        ...(count > 1 ? [make("b", "free-count", { title: "Drag the whole pile" }, count)] : []),
        ...(counters ? [make("b", "free-counters", {}, counters)] : []),
        ...(pile.name ? [make("small", "free-name", {}, pile.name)] : []),
      );
    });
  }

  newPile(id) {
    const element = button(
      `pile ${id}`,
      "",
      () => this.aimAt({ pile: id }) || this.hands.select({ pile: id }),
    );
    element.className = "free-pile";
    element.dataset.pile = id;
    element.ondblclick = () => this.hands.drawFrom(id);
    element.onpointerdown = (event) =>
      this.drag(event, this.hands.hold({ pile: id }, event.target.matches(".free-count")));
    return this.cloth.appendChild(element);
  }

  drawHand() {
    const { view, hands } = this;
    const cards = view.seat === null ? [] : view.players[view.seat].hand;
    const look = JSON.stringify([cards.map((card) => card.$picture), hands.selected]);
    this.hand.hidden = view.seat === null;
    if (this.hand.look === look) return;
    this.hand.look = look;
    const held = cards.map((card, at) => {
      const thing = { pile: HAND, card: at };
      const element = button(`hand ${at}`, "", () => hands.select(thing), card.$words);
      element.className = "free-held";
      element.setAttribute("aria-pressed", hands.selected?.card === at);
      element.onpointerdown = (event) => this.drag(event, hands.hold(thing));
      element.append(picture(this.table, card));
      return element;
    });
    const hint = make("p", "", {}, "Your hand. Drag cards here, and only you will see them.");
    this.hand.replaceChildren(...(held.length ? held : [hint]));
  }

  /** The place on the table that a pointer is over. */
  spot({ clientX, clientY }) {
    const { left, top, width, height } = this.cloth.getBoundingClientRect();
    return { x: (WIDTH * (clientX - left)) / width, y: (HEIGHT * (clientY - top)) / height };
  }

  /** The middle of what is in sight, which on a phone is only part of the table. */
  get middle() {
    const { left, top, width, height } = this.window.getBoundingClientRect();
    return this.spot({ clientX: left + width / 2, clientY: top + 0.55 * height });
  }

  drag(event, held) {
    if (!held || this.view.seat === null) return;
    followPointer(event, this.root, (end) => {
      const under = document.elementFromPoint(end.clientX, end.clientY);
      const [pile, seat] = ["pile", "seat"].map(
        (key) => under?.closest(`[data-${key}]`)?.dataset[key],
      );
      if (this.hand.contains(under)) this.hands.drop(held, { seat: this.view.seat });
      else if (seat !== undefined) this.hands.drop(held, { seat: Number(seat) });
      else if (pile !== undefined && Number(pile) !== held.pile)
        this.hands.drop(held, { pile: Number(pile) });
      else if (this.cloth.contains(under)) this.hands.drop(held, this.spot(end));
    });
  }

  /** After "Move to…", the next thing that is chosen is where to. Says whether this was. */
  aimAt(target) {
    const { aim } = this.hands;
    if (aim) this.hands.drop(aim, target);
    else if ("x" in target) this.hands.select(null);
    return Boolean(aim);
  }

  press(event) {
    if (event.target.matches("input, select") || this.dialog.open) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      event.key
    ];
    const tool = this.offered.find(({ key }) => key === event.key);
    if (event.key === "Escape") this.hands.select(null);
    else if (step && this.hands.pile) this.hands.nudge(step);
    else if (tool) tool.act();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Shows cards large. `actions` gives the buttons under one of them. */
  look(title, cardsNow, actions = () => []) {
    this.opened = () => {
      const cards = cardsNow().map((card, at) => {
        const figure = make("div", "free-large");
        figure.append(picture(this.table, card), ...actions(at));
        return figure;
      });
      if (!cards.length) return this.dialog.close();
      const list = make("div", "free-cards", { tabindex: 0, role: "group", "aria-label": "Cards" });
      const before = this.dialog.querySelector(".free-cards")?.scrollTop ?? 0;
      list.append(...cards.reverse());
      this.dialog.replaceChildren(
        make("h2", "", {}, title),
        list,
        button("close", "Close", () => this.dialog.close()),
      );
      list.scrollTop = before;
    };
    this.dialog.setAttribute("aria-label", title);
    this.dialog.replaceChildren();
    this.dialog.showModal();
    this.opened();
  }
}
