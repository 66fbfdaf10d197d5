// This browser's tokens, and requests that carry them.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** An `invited` browser is a guest of a public server. Its cookie comes with this. */
export const session = { invited: false };

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`kibitz.${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * Where storage is blocked or full, it lasts only as long as the page.
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    if (value) localStorage.setItem(`kibitz.${name}`, value);
    else localStorage.removeItem(`kibitz.${name}`);
  } catch {
    unsaved.set(name, value);
  }
}

export async function signIn() {
  takeKey();
  addEventListener("hashchange", () => takeKey() && location.reload());
  if (!recall("token")) remember("token", (await request("POST", "/api/tokens")).token);
  Object.assign(session, await request("POST", "/api/session"));
}

/** The host's key leaves the address bar at once, so that a copied link does not carry it. */
function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    remember("key", key);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return Boolean(key);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function send(method, path, body) {
  const headers = { "Kibitz-Token": recall("token"), "Kibitz-Key": recall("key") };
  const content = body instanceof Blob || !body ? body : JSON.stringify(body);
  const response = await fetch(path, { method, headers, body: content }).catch(() => {
    throw new Error("The server cannot be reached. Check that it is running, and try again.");
  });
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  throw new Error(said.error ?? "The server hit a fault. Its terminal has the details.");
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  return (await send(method, path, body)).json();
}

/**
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await send("GET", path)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {import("./types.js").Box} box
 * @param {string} picture
 */
export function pictureUrl(box, picture) {
  return `/boxes/${box.copy}/${picture}.svg`;
}
