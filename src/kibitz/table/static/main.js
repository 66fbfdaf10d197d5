import { signIn } from "./common/api.js";
import { showFailure } from "./common/frame.js";

const [, section = "", id = ""] = location.pathname.split("/");

/** @type {Record<string, () => Promise<{start: (id: string) => unknown}>>} */
const pages = {
  "": () => import("./lobby/page.js"),
  tables: () => import("./room/page.js"),
  replays: () => import("./room/replay.js"),
  playtests: () => import("./lobby/welcome.js"),
  feedback: () => import("./feedback/page.js"),
  cards: () => import("./cards/page.js"),
  lab: () => import("./lab/page.js"),
};

try {
  await signIn();
  await (await pages[section]()).start(id);
} catch (error) {
  showFailure(error);
}
