// What a player on a phone could not see or press, without scrolling anything. It should be nothing.

async () => {
  const FINGER = 40;
  // Pictures load, a widget draws, and the table fits itself as the next frame is drawn.
  await Promise.allSettled([...document.images].map((picture) => picture.decode()));
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true });
  const name = (element) => element.ariaLabel || element.innerText || element.className;
  const faults = [];

  function shareInSight(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const shares = [0.1, 0.3, 0.5, 0.7, 0.9];
    const points = shares.flatMap((x) => shares.map((y) => [left + x * width, top + y * height]));
    const isSeen = ([x, y]) => {
      const found = document.elementFromPoint(x, y);
      // The cards of a hand overlap, as do the badges and pieces on a board.
      return element.contains(found) || (element.matches(".space") && found?.closest(".space"));
    };
    return points.filter(isSeen).length / points.length;
  }

  function expectInSight(selector, least = 1) {
    for (const element of all(selector).filter(isDrawn)) {
      if (shareInSight(element) < least) faults.push(`Off screen or covered: ${name(element)}`);
    }
  }

  for (const needed of ["#prompt", ".latest"]) {
    if (!all(needed).some((each) => isDrawn(each) && each.innerText)) faults.push(`No ${needed}`);
  }
  const hasOwnTable = all(".widget[data-room=table]").length > 0;
  for (const part of hasOwnTable ? [] : all(".plate, .mine .fact, .shared .fact, .board")) {
    if (!isDrawn(part)) faults.push(`Not drawn: ${name(part)}`);
  }
  for (const card of hasOwnTable ? [] : all(".shared .zone:not(.face-down, .empty) .card")) {
    if (!isDrawn(card)) faults.push(`Not drawn: ${name(card)}`);
  }
  const CONTROLS = "button, select, input, a.button, a.home";
  expectInSight("#prompt, .latest, .plate, .shared .fact, .mine .fact, .playfield", 0.95);
  expectInSight(".shared .slot:last-child .card, .shared .pile .card:not(.gap)", 0.8);
  expectInSight(".shared .slot .card, .mine .slot .card", 0.15);
  expectInSight(CONTROLS, 0.8); // Round corners take the rest.
  expectInSight("[data-lit]", 0.15);
  for (const control of all(CONTROLS).filter(isDrawn)) {
    const { width, height } = control.getBoundingClientRect();
    if (Math.min(width, height) < FINGER - 0.5)
      faults.push(`${Math.round(width)} by ${Math.round(height)} pixels: ${name(control)}`);
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("The page scrolls");
  return faults;
};
