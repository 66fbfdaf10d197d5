// The socket to a table. It reconnects by itself, and sends again the moves that got no reply.

import { recall } from "../common/api.js";

const RETRY_MS = [200, 500, 1000, 1000, 2000];
const GLANCE_MS = 1000;
const SILENCE_MS = 10_000; // The server beats every 4 seconds.
const SILENCE_ON_WAKING_MS = 5000;
const SAFE_TO_REPEAT = ["answer", "undo", "join"];

export class Link {
  /**
   * @param {string} table
   * @param {(message: any) => void} hear Also told "online" and "offline".
   */
  constructor(table, hear) {
    this.address = `${location.origin.replace(/^http/, "ws")}/api/tables/${table}/socket`;
    this.hear = hear;
    /** @type {Map<string, {command: any, settle: (refusal?: string) => void}>} */
    this.unanswered = new Map();
    this.failures = 0;
    this.isOver = false;
    this.lastState = "";
    this.heardAt = this.retryTimer = this.silences = 0;
    this.socket = this.connect();
    setInterval(() => this.dropIfSilentFor(SILENCE_MS * (1 + this.silences)), GLANCE_MS);
    addEventListener("online", () => this.wake());
    addEventListener("pageshow", () => this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
  }

  connect() {
    const socket = new WebSocket(this.address);
    // The wall clock, since a phone's own timers stand still while it sleeps.
    [this.heardAt, this.retryTimer] = [Date.now(), 0];
    socket.onopen = () => {
      const hello = { token: recall("token"), key: recall("key"), patches: true, beats: true };
      socket.send(JSON.stringify({ type: "hello", ...hello }));
      for (const { command } of this.unanswered.values()) socket.send(JSON.stringify(command));
      this.hear({ type: "online" });
    };
    socket.onmessage = ({ data }) => {
      const message = this.read(data);
      [this.heardAt, this.failures] = [Date.now(), 0];
      this.isOver ||= message.type === "closed";
      if (message.type === "done" || message.type === "refused")
        this.unanswered.get(message.id)?.settle(message.message);
      else if (message.type !== "beat") this.hear(message);
    };
    socket.onclose = () => this.drop();
    return socket;
  }

  /**
   * A patch becomes the whole state that it stands for.
   * @param {string} text
   */
  read(text) {
    let message = JSON.parse(text);
    if (message.type === "patch") message = JSON.parse((text = patched(this.lastState, message)));
    if (message.type === "state") [this.lastState, this.silences] = [text, 0];
    return message;
  }

  /** A dead link takes minutes to close, so it is not waited for. */
  drop() {
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    if (this.isOver) return;
    for (const { command, settle } of this.unanswered.values()) {
      if (!SAFE_TO_REPEAT.includes(command.type)) settle("The link dropped. Try that again.");
    }
    this.hear({ type: "offline" });
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)];
    this.retryTimer = setTimeout(() => (this.socket = this.connect()), wait);
  }

  /**
   * Each silence makes it more patient, in case a large game is only slow to arrive.
   * @param {number} ms
   */
  dropIfSilentFor(ms) {
    if (this.isOver || this.retryTimer || Date.now() - this.heardAt < ms) return;
    if (this.socket.readyState === WebSocket.OPEN) this.silences += 1;
    this.drop();
  }

  /** The phone is awake again, or back on a network. */
  wake() {
    this.dropIfSilentFor(SILENCE_ON_WAKING_MS);
    if (!this.retryTimer) return;
    clearTimeout(this.retryTimer);
    this.socket = this.connect();
  }

  /**
   * Resolves once the server has stored it, and rejects with its reason if it refuses.
   * @param {string} type
   * @param {object} [details]
   * @returns {Promise<void>}
   */
  ask(type, details = {}) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const command = { type, id, ...details };
    return new Promise((resolve, reject) => {
      const settle = (/** @type {string | undefined} */ refusal) => {
        this.unanswered.delete(id);
        if (refusal) reject(new Error(refusal));
        else resolve();
      };
      this.unanswered.set(id, { command, settle });
      if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(command));
    });
  }
}

/**
 * @param {string} before
 * @param {{steps: (string | [start: number, end: number])[]}} patch
 */
function patched(before, { steps }) {
  const pieces = before.replaceAll("},", "}\n").replaceAll("],", "]\n").split("\n");
  return steps
    .flatMap((step) => (typeof step === "string" ? step : pieces.slice(...step)))
    .join(",");
}
