import { h, when } from "../lib/dom.js";
import { PAGE, field } from "../lib/parts.js";
import { ask } from "./api.js";
import { form, pagedTable, theirs } from "./parts.js";
import { STANDING, player, standing } from "./player.js";

const FIND = `query($search: String!, $onlyBanned: Boolean!, $after: String) {
  players(search: $search, onlyBanned: $onlyBanned, after: $after) { nodes { id username createdAt ${STANDING} } ${PAGE} } }`;

const found = (search, onlyBanned) =>
  pagedTable("Players", {
    Name: (each) => h("a", { href: `#/players/${each.id}` }, theirs(each.username)),
    Standing: standing,
    Came: (each) => when(each.createdAt),
  }, async (after) => (await ask(FIND, { search, onlyBanned, after })).players, "No player matches.");

export async function players(id) {
  if (id) return player(id);
  const results = h(".card.stack.tight", await found("", false));
  const fields = [
    field("The start of a name, or an id", "search", { type: "search", required: false, autocomplete: "off" }),
    h("label", "Among", h("select", { name: "among" }, h("option", { value: "" }, "All players"), h("option", "Banned players"))),
  ];
  const find = async ({ search, among }) => results.replaceChildren(...[await found(search, Boolean(among))].flat());
  return h(".stack", h("h1", "Players"), h(".card", form(fields, "Find", find)), results);
}
