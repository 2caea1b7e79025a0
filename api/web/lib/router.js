// The address holds all that a screen needs, so a refresh lands where the player was.

import { fill, h } from "./dom.js";
import { refresh } from "./session.js";

let screens = {};
let leaving = new AbortController();

export function go(path, { replace = false } = {}) {
  if (location.hash === `#/${path}`) return show();
  if (replace) location.replace(`#/${path}`);
  else location.hash = `#/${path}`;
}

/** A screen is `async (signal, ...rest of the path) => element`. Its signal aborts on leaving. */
export function route(table) {
  screens = table;
  addEventListener("hashchange", show);
  return show();
}

export async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [name = "", ...rest] = location.hash.split("/").slice(1);
  let screen;
  try {
    await refresh();
    if (!Object.hasOwn(screens, name)) throw new Error("There is no such page.");
    screen = await screens[name](signal, ...rest);
  } catch (error) {
    screen = h(".stack", h("h1", "That did not work"), h("p", error.message), h("a.button", { href: "#/" }, "Back to the start"));
  }
  if (signal.aborted || !screen) return;
  const main = fill(document.getElementById("screen"), screen);
  const heading = main.querySelector("h1");
  document.title = `${heading.textContent} · ThinkLink`;
  heading.tabIndex = -1;
  scrollTo(0, 0);
  (main.querySelector("[autofocus]:enabled") ?? heading).focus({ preventScroll: true });
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  }
}
