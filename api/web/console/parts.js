// Pieces that the console's pages are made of.

import { Refused } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { field, toast } from "../lib/parts.js";

export const reload = () => dispatchEvent(new Event("hashchange"));

/** Text that a player wrote, kept from reordering what stands beside it. */
export const theirs = (text) => h("bdi", text);

/** `work` gets the fields' values by name. A refusal is shown in the form. */
export function form(fields, label, work) {
  const [fault, button] = [h("p.fault", { role: "alert" }), h("button.primary", label)];
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    try {
      await work(Object.fromEntries(new FormData(event.target)));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(fault, error.message);
    } finally {
      button.disabled = false;
    }
  }
  return h("form.stack.tight", { onsubmit }, fields, fault, button);
}

/**
 * A button for a change. It asks for `fields()` and a reason, and gives `work` their values. What
 * `work` returns is shown: a text briefly, and an element until it is closed.
 */
export function change(label, work, fields = () => [], attributes = {}) {
  function onclick() {
    const close = h("button", { type: "button", onclick: () => dialog.close() }, "Close");
    const asking = form([fields(), field("Reason", "reason", { maxlength: 500, autocapitalize: "sentences" })], label, async (values) => {
      const outcome = await work(values);
      if (outcome instanceof Element) asking.replaceWith(outcome);
      else dialog.close(), toast(outcome ?? "Done.");
      reload();
    });
    const dialog = h("dialog.card", { "aria-label": label, onclose: () => dialog.remove() }, h(".stack.tight", h("h2", label), asking, close));
    document.body.append(dialog);
    dialog.showModal();
  }
  return h("button.changes", { type: "button", onclick, ...attributes }, label);
}

/** `columns` maps each heading to a function from a row to its cell. */
export function table(label, columns, rows) {
  const body = h("tbody");
  const add = (more) => body.append(...more.map((row) => h("tr", Object.values(columns).map((cell) => h("td", cell(row))))));
  add(rows);
  const head = h("thead", h("tr", Object.keys(columns).map((name) => h("th", { scope: "col" }, name))));
  return Object.assign(h(".scrolls", { role: "region", "aria-label": label, tabindex: 0 }, h("table", head, body)), { add });
}

/** A table that grows a page at a time. `load(after)` gives a connection. */
export async function pagedTable(label, columns, load, empty) {
  let { nodes, pageInfo } = await load(null);
  if (!nodes.length) return h("p.faint", empty);
  const shown = table(label, columns, nodes);
  async function onclick() {
    more.disabled = true;
    try {
      ({ nodes, pageInfo } = await load(pageInfo.endCursor));
      shown.add(nodes);
    } catch (error) {
      toast(error.message);
    }
    [more.disabled, more.hidden] = [false, !pageInfo.hasNextPage];
  }
  const more = h("button", { type: "button", hidden: !pageInfo.hasNextPage, onclick }, "Show more");
  return [shown, more];
}
