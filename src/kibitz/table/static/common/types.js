// What the server sends. docs/table-protocol.md describes it.

/**
 * @typedef {{id: string, picture: string, words: string, remembered?: boolean,
 *   pips?: number, tile?: boolean, sideways?: boolean, attached?: boolean,
 *   badges?: {text: string, picture?: string, changed?: boolean}[]}} CardShown
 * @typedef {{id: string, name: string, label: string, style: "fan" | "pile" | "row",
 *   count: number, cards: CardShown[], middle?: boolean, in_play?: boolean,
 *   face_down?: boolean, shown?: boolean}} Zone
 * @typedef {{id: string, picture: string, words: string, count: number, signed: boolean}} Heap
 * @typedef {{name: string, label: string,
 *   kind: "badge" | "number" | "text" | "tokens" | "dice" | "counts",
 *   text?: string, most?: number | null, picture?: string | null, tokens?: Heap[],
 *   rolls?: number[], counts?: [string, number][]}} Fact
 * @typedef {{id: string, words: string, box: number[], round: boolean,
 *   pieces: {picture: string, words: string}[], amount?: number,
 *   tile?: {picture: string, words: string}}} Space
 * @typedef {{name: string, label: string, picture: string, size: number[], spaces: Space[]}} Board
 * @typedef {{key: string, label: string, kind: "word" | "thing" | "move", targets: string[],
 *   pictures: string[], spaces?: string[], group?: string, where?: string, turned?: boolean, gone?: boolean}} Option
 * @typedef {{prompt: string, shape: "one" | "some" | "ordering" | "number" | "compose" |
 *   "attempt", limits: number[], text: boolean, midway?: boolean,
 *   key: string, race: boolean, options: Option[]}} Question
 * @typedef {{seat: number, token: string, score: string | null, facts: Fact[], zones: Zone[],
 *   notes: string[]}} PlayerShown
 * @typedef {{turn: number, score_label: string, players: PlayerShown[], zones: Zone[],
 *   facts: Fact[], boards: Board[], dice: {at: number, rolls: number[][]} | null,
 *   live: boolean, score_most: number | null, marks: Record<string, "asked" | "moved">,
 *   question: Question | null, lines: number, trouble: string | null}} Scene
 *
 * @typedef {{name: string, bot: string | null, taken: boolean, earlier: string[],
 *   present?: boolean}} Seat
 * @typedef {{copy: string, felt: string, widget: boolean, styles: boolean, free: boolean}} Box
 * @typedef {{message: string, file: string, line: number, source: string}} Fault
 * @typedef {{ending: string | null, winners: number[], scores: number[], turns: number,
 *   steps: number, cooperative?: boolean, fault?: Fault | null, warnings?: string[],
 *   witness?: {finding: string, back: string},
 *   scoring?: {turn: number | null, points: number, lines: string[]}[][],
 *   people?: number[], helped?: number[],
 *   stop?: {how: "agreed" | "insisted" | "limit", by: string[]}}} Result
 * @typedef {{id: string, game: string, title: string, edition: string, kind: string,
 *   options: Record<string, Setting>, status: "waiting" | "playing" | "finished",
 *   rematch: string | null, result: Result | null, seats: Seat[]}} TableRow
 * @typedef {TableRow & {box: Box | null, own: boolean, trouble: string | null, stopping: number[],
 *   changed: Record<string, Setting> | null,
 *   watching: number, design: import("../room/design.js").Design | null}} Table
 * @typedef {{seat: number | null, seats: number[], undo: number | null, runs: boolean,
 *   played: boolean, host: boolean, through: import("../room/design.js").Through | null}} You
 * @typedef {[turn: number, said: boolean, text: string]} LogLine
 * @typedef {{now: number, opens: number, deadline: number | null, held: number[],
 *   waits?: number[]}} Clock
 * @typedef {{scene: Scene | null, view?: unknown, ms: number}} Still
 * @typedef {{scene: Scene | null, stills: Still[], timing: string | null, waiting: number[],
 *   secrets: boolean, pace: number, running: boolean, clock: Clock | null, view?: unknown,
 *   log: {fresh: boolean, from: number, lines: LogLine[]}}} Game
 * @typedef {{table: Table, you: You, game: Game | null}} State
 * @typedef {{name: string | null, seat: number | null, text: string}} ChatLine
 * @typedef {{name: string, seat: number, sitter: number, step: number, turn: number,
 *   note: string}} Moment
 * @typedef {{name: string, seat: number, sitter: number, answers: string[] | null}} OwnForm
 * @typedef {{table: TableRow, seats: number[], story: [number, string][], moments: Moment[],
 *   questions: string[], answers: Record<string, string[]>, forms: OwnForm[]}} Summary
 *
 * @typedef {boolean | number | string} Setting
 * @typedef {{name: string, about: string, between: number[] | null, among: Setting[] | null}} Knob
 * @typedef {{id: string, name: string, trouble?: string, summary: string, facts: string[],
 *   minutes: number | null, kinds: string[], reconstruction: boolean, own: boolean,
 *   box: Box, icon: string, players: number[], usual_players: number, edition: string,
 *   editions: Record<string, Record<string, Setting>>, options: Knob[], bots: string[]}} Listed
 */

export {};
