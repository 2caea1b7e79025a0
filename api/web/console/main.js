// A page is `async (...rest of the path) => element`, and has an h1.

import { fill, h } from "../lib/dom.js";
import { field } from "../lib/parts.js";
import { ask, key } from "./api.js";
import { content } from "./content.js";
import { inbox } from "./inbox.js";
import { log } from "./log.js";
import { form, reload } from "./parts.js";
import { players } from "./players.js";
import { stats } from "./stats.js";
import { webhooks } from "./webhooks.js";

const PAGES = { "": stats, inbox, players, content, webhooks, log };

let latest = 0;

async function show() {
  const turn = ++latest;
  const [name = "", ...rest] = location.hash.split("/").slice(1);
  const page = await pageFor(name, rest).catch((error) =>
    error.code === "UNAUTHENTICATED" ? signIn() : h(".stack", h("h1", "That did not work"), h("p", error.message)));
  if (turn !== latest) return;
  const heading = fill(document.getElementById("screen"), page).querySelector("h1");
  document.title = `${heading.textContent} · ThinkLink console`;
  for (const link of document.querySelectorAll(".top nav a")) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
}

async function pageFor(name, rest) {
  if (!key.get()) return signIn();
  const { name: holder, readOnly } = (await ask("{ key { name readOnly } }")).key;
  document.body.classList.toggle("read-only", readOnly);
  const signOut = h("button.plain", { type: "button", onclick: () => (key.set(null), reload()) }, "Sign out");
  fill(document.getElementById("key"), holder, readOnly && " (read-only)", " ", signOut);
  if (!Object.hasOwn(PAGES, name)) throw new Error("There is no such page.");
  return PAGES[name](...rest.map(decodeURIComponent));
}

function signIn() {
  fill(document.getElementById("key"));
  async function enter({ secret }) {
    key.set(secret.trim());
    await ask("{ key { name } }").catch((error) => {
      key.set(null);
      if (error.code === "UNAUTHENTICATED") error.message = "That key is unknown, or has been revoked.";
      throw error;
    });
    reload();
  }
  return h(".stack",
    h("h1", "Sign in to the console"),
    h(".card", form(field("Key", "secret", { type: "password", autocomplete: "off" }), "Sign in", enter)),
    h("p.faint", "`thinklink keys create` makes a key."));
}

addEventListener("hashchange", ({ isTrusted }) => {
  // A dialog belongs to the page that opened it. A reload of that page leaves it open.
  if (isTrusted) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  show();
});
show();
