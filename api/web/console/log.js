import { h, when } from "../lib/dom.js";
import { PAGE } from "../lib/parts.js";
import { ask } from "./api.js";
import { pagedTable, theirs } from "./parts.js";

const CHANGES = `query($subject: String, $after: String) {
  changes(subject: $subject, after: $after) { nodes { createdAt keyName action subject details reason } ${PAGE} } }`;

export const changesTo = (subject) =>
  pagedTable("Changes", {
    When: (each) => h("time", when(each.createdAt)),
    Key: (each) => each.keyName,
    Action: (each) => [each.action, " ", h("small", each.subject)],
    Details: (each) => Object.entries(each.details).map(([name, value]) => h("div", `${name}: `, theirs(Array.isArray(value) ? value.join(", ") : JSON.stringify(value)))),
    Reason: (each) => theirs(each.reason),
  }, async (after) => (await ask(CHANGES, { subject, after })).changes, "Nothing has been changed.");

export const log = async () => h(".stack", h("h1", "Log"), h(".card", await changesTo(null)));
