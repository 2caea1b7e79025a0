// The address holds all that a screen needs, so a refresh lands where the player was.

import { Refused } from "./api.js";
import { fill, h } from "./dom.js";
import { refresh } from "./session.js";

let screenFor;
let leaving = new AbortController();

export const here = () => location.hash.slice(2);

export function go(path, { replace = false } = {}) {
  if (location.hash === `#/${path}`) return show();
  if (replace) location.replace(`#/${path}`);
  else location.hash = `#/${path}`;
}

/** `find(name)` gives a screen: `async (signal, ...rest of the path) => element`. Its signal aborts on leaving. */
export function route(find) {
  screenFor = find;
  addEventListener("hashchange", show);
  return show();
}

export async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [name, ...rest] = location.hash.replace(/^#\/?|\/+$/g, "").split("/");
  let screen;
  try {
    await refresh();
    if (signal.aborted) return;
    screen = await (screenFor(name) ?? noSuchPage)(signal, ...rest);
  } catch (error) {
    screen = failure(error);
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

const deadEnd = (title, text) => h(".stack", h("h1", title), h("p", text), h("a.button", { href: "#/" }, "Back to the start"));

export const noSuchPage = () => deadEnd("There is no such page", "The address may be mistyped, or cut short.");

/** A plain Error or a refusal was written for players. Anything else is a fault of ours. */
function failure(error) {
  if (error instanceof Refused && !error.code) return noSuchPage(); // the address made a malformed request
  if (error instanceof Refused || error.constructor === Error) return deadEnd("That did not work", error.message);
  reportError(error);
  return deadEnd("That did not work", "Something went wrong on this page. Reloading it may help.");
}
