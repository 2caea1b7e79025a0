import { h } from "../lib/dom.js";
import { card, field } from "../lib/parts.js";
import { ask } from "./api.js";
import { change, table, theirs } from "./parts.js";

const CHANGE = `mutation($name: String!, $reason: String!, $newName: String, $public: Boolean, $frozen: Boolean, $newCode: Boolean! = false) {
  changePack(name: $name, reason: $reason, newName: $newName, public: $public, frozen: $frozen, newCode: $newCode) { name } }`;

export const PACKS = "packs { name code public frozen prompts dealt }";

function changes(pack) {
  const button = (label, given, fields) =>
    change(label, async (values) => void (await ask(CHANGE, { name: pack.name, ...given, ...values })), fields, { "aria-label": `${label}: ${pack.name}` });
  return h(".row",
    button(pack.frozen ? "Let it learn" : "Freeze", { frozen: !pack.frozen }),
    pack.name !== "main" && [
      button(pack.public ? "Make private" : "Make public", { public: !pack.public }),
      button("Rename", {}, () => field("Name", "newName", { value: pack.name })),
      !pack.public && button("New link", { newCode: true }),
    ]);
}

export const packsCard = (packs) =>
  card("Packs", table("Packs", {
    Pack: (each) => h("a", { href: `/#/pack/${each.code}` }, theirs(each.name)),
    State: (each) => `${each.public ? "public" : "private"}, ${each.frozen ? "frozen" : "learning"}`,
    Prompts: (each) => each.prompts,
    Dealt: (each) => each.dealt,
    Change: changes,
  }, packs));
