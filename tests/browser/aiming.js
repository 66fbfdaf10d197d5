// Waits for a move that a person could click, and says where on the screen it is.
// It gives null once the game is over. `chance`, from 0 to 1, picks among the moves, unless
// a button says `favourite`.

([chance, favourite]) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const FREE = ":not([aria-pressed=true])";
  const UNDER_A_WIDGET = ".felt:has([data-room=table]) :not(.widget *)";
  const WANTED = [
    "dialog[open]:not(:has(.danger)) > header button", // A click too late in a race may open one.
    "dialog[open] .danger", // Yes, a bot may make this move.
    ".cover button:not([aria-disabled=true])",
    ".moves .stand-in:enabled", // Widgets have tests of their own.
    ".moves .confirm:enabled",
    ".moves .wait:disabled + button", // A click too late for a move may have held a still.
    ".urgent .go-on:enabled", // A last chance waits for every person.
    `[data-lit]${FREE}, [data-move]${FREE}`,
  ];

  function pointOn(element) {
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const { left, top, width, height } = element.getBoundingClientRect();
    const shares = [0.5, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95];
    return shares
      .flatMap((across) => shares.map((down) => [left + across * width, top + down * height]))
      .find(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  }

  return new Promise((resolve, reject) => {
    let trouble = "Nothing could be clicked";
    const look = () => {
      if (all(".room[data-status=finished]").length) return finish(resolve, null);
      for (const box of all(".moves .writing input")) box.value ||= "Hello";
      // A widget that takes the whole table hides the cards that would be lit.
      const shown = (selector) => all(selector).filter((each) => !each.matches(UNDER_A_WIDGET));
      const moves = WANTED.map(shown).find((found) => found.length) ?? [];
      const move =
        moves.find((each) => each.textContent === favourite) ??
        moves[Math.floor(chance * moves.length)];
      const point = move && pointOn(move);
      if (move && !point) trouble = `This is lit but cannot be reached: ${move.outerHTML}`;
      if (!point) return;
      // The table fits itself to the screen as a frame is drawn, which may move things.
      requestAnimationFrame(() =>
        setTimeout(
          () => move.contains(document.elementFromPoint(...point)) && finish(resolve, point),
        ),
      );
    };
    const finish = (settle, value) => {
      watcher.disconnect();
      clearInterval(again);
      clearTimeout(patience);
      settle(value);
    };
    const watcher = new MutationObserver(look);
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    const again = setInterval(look, 200); // A picture that loads moves things, with no mutation.
    const patience = setTimeout(
      () => finish(reject, new Error(`${trouble}\n${document.body.innerText}`)),
      60_000,
    );
    look();
  });
};
