// The buttons for whatever is selected. Each has a key too.

import { HAND } from "./moves.js";
import { button, make } from "./parts.js";

const DICE = [4, 6, 8, 10, 12, 20, 100];

function tool(text, key, act, label) {
  const element = button(text, text, act, label);
  if (key) Object.assign(element, { title: `Key: ${key.toUpperCase()}`, ariaKeyShortcuts: key });
  return { element, key, act };
}

function note(text) {
  return { element: make("span", "free-note", { role: "status" }, text) };
}

/** A list whose choice lasts from one drawing to the next. */
function choice(free, name, label, values, words = String) {
  free.chosen ??= { dice: 1, sides: 6, each: 5 };
  const element = make("select", "", { "aria-label": label, "data-id": name });
  element.append(...values.map((value) => new Option(words(value), value)));
  element.value = free.chosen[name];
  element.onchange = () => (free.chosen[name] = Number(element.value));
  return { element };
}

const upTo = (most) => Array.from({ length: most }, (_, at) => at + 1);

export function toolsFor(free) {
  const { hands } = free;
  const cancel = tool("✕", "", () => hands.select(null), "Put it down");
  if (hands.aim) return [note("Choose a pile, a player or a place on the table."), cancel];
  if (!hands.selected) return forTheTable(free);
  if ("seat" in hands.selected) return [...forASeat(free, hands.selected.seat), cancel];
  return [...(hands.selected.pile === HAND ? forAHeldCard(free) : forAPile(free)), cancel];
}

function forTheTable(free) {
  const { hands } = free;
  const zoom = (by) => () => (
    (free.zoom = Math.min(Math.max(free.zoom * by, 0.5), 3)),
    free.draw()
  );
  const roll = () => hands.send({ deed: "roll", amount: free.chosen.dice, to: free.chosen.sides });
  const gather = () =>
    confirm("Put every card back in its deck, hands too, and shuffle?") &&
    hands.send({ deed: "gather" });
  return [
    tool("Roll", "r", roll),
    choice(free, "dice", "How many dice", upTo(10)),
    choice(free, "sides", "Which dice", DICE, (sides) => `d${sides}`),
    tool("Gather all", "", gather),
    tool("−", "-", zoom(0.8), "Zoom out"),
    tool("+", "+", zoom(1.25), "Zoom in"),
    note("Drag a card, or choose one to see what it can do."),
  ];
}

function forASeat({ hands, view, table }, seat) {
  const show = () =>
    hands.send({ ...hands.hold({ pile: HAND, card: -1 }), deed: "show", to: isMe ? -1 : seat });
  const isMe = seat === view.seat;
  const score = (amount) =>
    tool(`${amount > 0 ? "+" : "−"}${Math.abs(amount)} points`, "", () =>
      hands.send({ deed: "score", to: seat, amount }),
    );
  return [
    note(table.names[seat]),
    ...[5, 10, -5].map(score),
    ...(isMe ? [] : [tool("Take a card blind", "", () => hands.send({ deed: "steal", to: seat }))]),
    tool(isMe ? "Show my hand to all" : "Show them my hand", "", show),
  ];
}

function aiming(hands, held) {
  return () => ((hands.aim = held), hands.redraw());
}

function forAHeldCard(free) {
  const { hands, view, table } = free;
  const held = hands.hold(hands.selected);
  const play = (is_up) => () => hands.drop({ ...held, is_up }, hands.roomNear(free.middle));
  const show = (to) => () => hands.send({ ...held, deed: "show", to });
  const others = view.players.map((_, seat) => seat).filter((seat) => seat !== view.seat);
  return [
    tool("Play", "p", play(true)),
    tool("Play face down", "f", play(false)),
    tool("Move to…", "m", aiming(hands, held)),
    tool("Put under…", "u", aiming(hands, { ...held, amount: -1 })),
    tool("Look", "l", () =>
      free.look("Your card", () => hands.me.hand.slice(held.card, held.card + 1)),
    ),
    tool("Show to all", "s", show(-1)),
    ...(others.length > 1
      ? others.map((seat) => tool(`Show ${table.names[seat]}`, "", show(seat)))
      : []),
  ];
}

function forAPile(free) {
  const { hands, view } = free;
  const { id, cards, back, x, y, name } = hands.pile;
  const [top, whole] = [hands.hold({ pile: id }), hands.hold({ pile: id }, true)];
  const does =
    (deed, amount = 0) =>
    () =>
      hands.send({ ...whole, deed, amount });
  const take = (at) => {
    const held = hands.hold({ pile: id, card: at });
    return [button(`take ${at}`, "Take", () => hands.drop(held, { seat: view.seat }))];
  };
  const look = () => {
    if (back) does("search")();
    free.look(name || "The pile", () => hands.pileAt(id)?.cards ?? [], take);
  };
  const isOne = cards.length === 1;
  const forStacks = [
    tool("Deal", "e", () => does("deal", free.chosen.each)()),
    choice(free, "each", "Cards for each player", upTo(13), (count) => `${count} each`),
    tool("Shuffle", "s", does("shuffle")),
    tool("Turn up", "u", () => hands.drop({ ...top, is_up: true }, hands.roomNear({ x, y }))),
    tool("Move pile to…", "p", aiming(hands, whole)),
  ];
  return [
    tool(isOne ? "Take" : "Draw", "d", () => hands.drawFrom(id)),
    ...(isOne ? [] : forStacks),
    tool("Flip", "f", does("flip")),
    tool("Turn", "t", does("turn", hands.pile.turn ? -hands.pile.turn : 1)),
    tool(isOne ? (back ? "Peek" : "Look") : "Search", "l", look),
    tool("Move to…", "m", aiming(hands, top)),
    tool("+ counter", "+", does("count", 1)),
    tool("− counter", "-", does("count", -1)),
  ];
}
