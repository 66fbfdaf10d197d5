// Turns clicks on cards, spaces and players into an answer.

/**
 * @typedef {import("../common/types.js").Option} Option
 * @typedef {import("../common/types.js").Question} Question
 */

const FEW = 8;
const PLACES_KEPT = 4;

export class Choosing {
  /** @param {(keys: string[]) => void} answer */
  constructor(answer) {
    this.answer = answer;
    /** @type {Question | null} */
    this.question = null;
    /** @type {string[]} Things on the table, or for several options at once, their keys. */
    this.picked = [];
    this.isRace = false;
    this.isInWidget = false;
    /** @type {Set<string>} The keys of the latest question. */
    this.keys = new Set();
    /** @type {Option[]} An option comes once for each way in which it can be clicked. */
    this.options = [];
    /** @type {Map<string, Map<string, Option>>} The buttons that each prompt has had, by label. */
    this.places = new Map();
    /** @type {number | null} */
    this.seat = null;
  }

  /**
   * In a race, or as real time passes, what was picked stays picked while it leads somewhere.
   * @param {Question | null} question
   * @param {boolean} isRace
   * @param {number | null} seat
   */
  offer(question, isRace, seat) {
    const isSame = question && (isRace || question.options.some(({ key }) => this.keys.has(key)));
    this.question = question;
    this.isRace = isRace;
    this.options = (this.isMany ? question?.options : question?.options.flatMap(ways)) ?? [];
    if (!question) return;
    if (seat !== this.seat) this.places.clear(); // One seat's buttons are no business of the next.
    this.seat = seat;
    this.keys = new Set(question.options.map(({ key }) => key));
    const holds = this.isMany
      ? this.picked.every((key) => question.options.some((option) => option.key === key))
      : this.candidates.length > 0;
    if (!isSame || !holds) this.picked = [];
  }

  get isMany() {
    return this.question?.shape === "some" || this.question?.shape === "ordering";
  }

  /** Cards are picked in any order. The rest go in the option's own: from here, to there. */
  get candidates() {
    const steps = this.picked.filter((id) => !isCard(id));
    return this.options.filter(({ targets }) => {
      const own = targets.filter((id) => !isCard(id));
      return (
        this.picked.every((id) => targets.includes(id)) && steps.every((id, at) => own[at] === id)
      );
    });
  }

  /** The things that can be clicked now. An option's cards come first, in any order. */
  get lit() {
    if (this.isMany)
      return new Set(this.options.flatMap((option) => this.soleTarget(option) ?? []));
    const next = this.candidates.flatMap((option) => {
      const left = option.targets.filter((id) => !this.picked.includes(id));
      return left.some(isCard) ? left.filter(isCard) : left.slice(0, 1);
    });
    return new Set([...(this.question ? this.picked : []), ...next].filter((id) => !isGroup(id)));
  }

  /**
   * A thing's place among those picked, from 1, or 0.
   * @param {string} id
   */
  rank(id) {
    const name = this.isMany
      ? this.options.find((option) => this.soleTarget(option) === id)?.key
      : id;
    return this.question ? this.picked.indexOf(name ?? "") + 1 : 0;
  }

  /** @param {Option} option */
  soleTarget(option) {
    const [id] = option.targets;
    return option.kind === "thing" && option.targets.length === 1 ? id : null;
  }

  /** @param {string} id */
  click(id) {
    if (this.isMany) {
      const option = this.options.find((each) => this.soleTarget(each) === id);
      return option && this.take(option);
    }
    if (this.picked.includes(id))
      return void (this.picked = this.picked.slice(0, this.picked.indexOf(id)));
    const isAfresh = !this.lit.has(id);
    if (isAfresh) this.picked = [];
    if (!this.lit.has(id)) return;
    this.picked.push(id);
    if (isAfresh && !this.isRace) return; // A click on something unlit is never final.
    const [first, ...others] = this.candidates;
    if (others.some((option) => option.label !== first.label)) return;
    const isWhole = first.targets.length === this.picked.length;
    // Where a card may mean several things, no single click on one is final.
    const isPlain = !isCard(id) || first.targets.length > 1 || this.hasOneMeaning;
    if (this.isRace || (isWhole && isPlain)) this.take(first);
  }

  get hasOneMeaning() {
    const onCards = this.options.filter((option) => option.targets.some(isCard));
    return onCards.every((option) => option.kind === "thing");
  }

  /** @param {Option} option */
  take(option) {
    if (isGroup(option.key)) return void (this.picked = [option.key]);
    if (!this.isMany) {
      this.picked = [];
      return this.answer([option.key]);
    }
    const others = this.picked.filter((key) => key !== option.key);
    const most = this.question?.limits[1] ?? 0;
    if (others.length < this.picked.length) this.picked = others;
    else this.picked = [...others, option.key].slice(-most);
  }

  get isComplete() {
    const [fewest, most] = this.question?.limits ?? [];
    return fewest <= this.picked.length && this.picked.length <= most;
  }

  /** A prompt's few buttons keep their places, on offer or not, so that none slides into another's. */
  get buttons() {
    if (this.isInWidget) return [];
    const { unsaid, question, isRace } = this;
    const areWords = !this.isMany && unsaid.every((option) => option.kind === "word");
    if (!question || this.picked.length || !(isRace || areWords)) return unsaid;
    const prompt = question.prompt.replace(/\d+/g, "");
    /** @type {Map<string, Option>} */
    const had = this.places.get(prompt) ?? new Map();
    this.places.set(prompt, had);
    for (const [label, option] of had) had.set(label, { ...option, key: label, gone: true });
    for (const option of unsaid) had.set(option.label, option);
    const areNumbers = !isRace && [...had.keys()].some((label) => /\d/.test(label));
    return areNumbers || had.size > (isRace ? FEW : PLACES_KEPT) ? unsaid : [...had.values()];
  }

  /** The options that need a button, because no click on the table says them, or not clearly. */
  get unsaid() {
    if (this.isMany) return this.options.filter((option) => !this.soleTarget(option));
    const all = distinct(this.candidates);
    if (this.picked.length) {
      const whole = all.filter((option) => option.targets.length === this.picked.length);
      return all.length <= FEW && this.picked.some(isCard) && !this.isRace ? all : whole;
    }
    const words = all.filter((option) => option.kind === "word");
    const moves = all.filter((option) => option.kind === "move" && !leadsOn(option));
    const offersMoves = moves.length <= FEW / 2 && !this.isRace;
    const plain = all.filter(
      (option) =>
        !option.targets.length ||
        (words.includes(option) && words.length <= 2 * FEW) ||
        (moves.includes(option) && offersMoves),
    );
    const groups = all.flatMap(({ group, targets: [key] }) =>
      group ? { key, label: `${group}…`, kind: "word", targets: [], pictures: [] } : [],
    );
    return [...distinct(/** @type {Option[]} */ (groups)), ...plain];
  }
}

/**
 * A look's spaces are the last click of a move, or else stand for the whole option.
 * @param {Option} option
 * @returns {Option[]}
 */
function ways(option) {
  const { kind, targets, group, spaces = [] } = option;
  if (group) return [{ ...option, targets: [`g:${group}`] }];
  if (!spaces.length) return [option];
  if (kind === "move") return spaces.map((id) => ({ ...option, targets: [...targets, id] }));
  return [option, ...spaces.map((id) => ({ ...option, targets: [id] }))];
}

/** @param {Option[]} options */
export function distinct(options) {
  const labels = new Set();
  return options.filter(
    ({ label, where }) => !labels.has(label + where) && labels.add(label + where),
  );
}

/**
 * Whether a move is plain to see on the table: it goes to a space, or from a card to something.
 * @param {Option} option
 */
function leadsOn({ targets }) {
  return targets.some(isSpace) || (targets.some(isCard) && !targets.every(isCard));
}

/** @param {string} id */
function isCard(id) {
  return id.startsWith("z") && id.includes(":");
}

/** @param {string} id */
function isSpace(id) {
  return id.startsWith("s:");
}

/** @param {string} id */
function isGroup(id) {
  return id.startsWith("g:");
}
