// Choosing what to play: the public packs, and one pack by its code.

import { query } from "../../lib/api.js";
import { h, plural } from "../../lib/dom.js";
import { invite } from "../../lib/invite.js";
import { PAGE, action, card, pagedList } from "../../lib/parts.js";
import { session } from "../../lib/session.js";
import { topUp } from "../../screens/top-up.js";
import { notice } from "./notice.js";
import { botButtons, offer } from "./opponents.js";
import { startRound } from "./round.js";

const PACKS = `query($after: String) { packs(after: $after) { nodes { name code promptCount } ${PAGE} } }`;
const PACK = "query($code: String!) { pack(code: $code) { id name code public promptCount categories { name promptCount } } }";

const title = ({ name, code }) => h("bdi", code === "MAIN" ? "The main pack" : name);

export async function packs() {
  const item = (each) => h("li", h("a.grow", { href: `#/pack/${each.code}` }, title(each)), h("small", plural(each.promptCount, "prompt")));
  const load = async (after) => (await query(PACKS, { after })).packs;
  return h(".stack", h("h1", "Packs"), card("Open to everyone", await pagedList(load, item, "There are no packs yet.")));
}

export async function pack(_signal, code) {
  const found = (await query(PACK, { code })).pack;
  if (!found) return notice("No pack has that link", "Its owner may have made a new one.", h("a.button.primary", { href: "#/packs" }, "See the packs"));
  const picker = h("select", h("option", { value: "" }, "Any"), found.categories.map(({ name, promptCount }) => h("option", { value: name }, `${name} (${promptCount})`)));
  const choice = () => ({ packId: found.id, category: picker.value || null });
  const price = found.public ? `A round costs ${session.rules.entryCost} coins, and is free once you have met every prompt.` : "It is private, and free to play.";
  return notice(title(found), `${plural(found.promptCount, "prompt")}. ${price}`,
    found.categories.length > 1 && h("label", "Category", picker),
    action("Play", () => startRound(choice()), ".primary.large"),
    found.public && topUp(),
    h(".row", h("a.button.grow", { href: `#/party/new/${found.id}` }, "Host a party"), action("Race a friend", () => offer(null, choice()), ".grow")),
    card("Race a bot", await botButtons(choice)),
    h("details.card", h("summary", "Share this pack"), invite("pack", found.code)));
}
