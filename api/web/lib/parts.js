// Pieces that every game's screens are made of.

import { Refused } from "./api.js";
import { fill, h } from "./dom.js";
import { show } from "./router.js";
import { waitForCoins } from "./session.js";

const TOAST_MS = 5000;

export function toast(text, href) {
  const element = href ? h("a", { href }, text) : h("p", text);
  fill(document.getElementById("toasts"), element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** Runs `work` once at a time, and tells the player of a refusal. */
function guarded(control, work, complain) {
  return async (event) => {
    event.preventDefault();
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code === "UNAUTHENTICATED") show(); // which offers to sign in
      else complain((error.code === "INSUFFICIENT_COINS" && waitForCoins()) || error.message);
    } finally {
      control.ariaBusy = null;
    }
  };
}

export function action(label, work, classes = "", attributes = {}) {
  const button = h(`button${classes}`, { type: "button", ...attributes }, label);
  button.onclick = guarded(button, work, toast);
  return button;
}

/** `work` gets the fields' values by name. */
export function form(fields, label, work) {
  const fault = h("p.fault", { role: "alert" });
  const button = h("button.primary", label);
  const element = h("form.stack.tight", fields, fault, button);
  const submit = () => (fill(fault), work(Object.fromEntries(new FormData(element))));
  element.onsubmit = guarded(button, submit, (text) => fill(fault, text));
  return element;
}

/**
 * One line to type and send. It empties at once, so that a fast typist never waits. If `send`
 * resolves to false the text comes back to be mended, unless the player has typed on.
 */
export function lineForm(label, verb, send, attributes = {}) {
  const input = h("input", {
    "aria-label": label, placeholder: label,
    autofocus: true, autocomplete: "off", autocapitalize: "none", enterkeyhint: "send", ...attributes,
  });
  const button = h("button.primary", verb);
  async function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    input.focus();
    if (!text || (await send(text)) !== false || input.value) return;
    input.value = text;
    if (document.activeElement === input) input.select();
  }
  return Object.assign(h("form.row.nowrap", { onsubmit }, input, button), { input, button });
}

export const wordPair = (words) =>
  words.flatMap((word, index) => [index > 0 && h("span", " + "), h("span.plaque", word)]);

export const field = (label, name, attributes = {}) =>
  h("label", label, h("input", { name, required: true, autocapitalize: "none", ...attributes }));

export const card = (title, ...content) => h("section.card.stack.tight", h("h2", title), content);

export const figures = (pairs) =>
  h("dl.figures", Object.entries(pairs).map(([name, value]) => h("div", h("dt", name), h("dd", value))));

export const tabs = (label, links, current) =>
  h("nav.tabs", { "aria-label": label },
    Object.entries(links).map(([text, href]) => h("a", { href, "aria-current": href === current && "page" }, text)));

export function bar(label) {
  const element = h(".bar", { role: "progressbar", "aria-label": label });
  element.set = (share) => {
    element.style.setProperty("--share", share);
    element.ariaValueNow = Math.round(share * 100);
  };
  element.set(0);
  return element;
}

/** A list that grows a page at a time. `load(after)` gives a connection. */
export async function pagedList(load, item, empty) {
  const list = h("ul.list");
  let after = null;
  const more = action("Show more", next);
  async function next() {
    const { nodes, pageInfo } = await load(after);
    list.append(...nodes.map(item));
    [after, more.hidden] = [pageInfo.endCursor, !pageInfo.hasNextPage];
  }
  await next();
  return list.children.length ? [list, more] : h("p.faint", empty);
}

export const PAGE = "pageInfo { hasNextPage endCursor }";
