import { fill, h, percent, plural } from "../lib/dom.js";
import { card, field, PAGE } from "../lib/parts.js";
import { ask } from "./api.js";
import { PACKS, packsCard } from "./packs.js";
import { change, form, pagedTable, theirs } from "./parts.js";
import { choice, promptPage, SUMMARY } from "./prompt.js";

const PROMPTS = `query($search: String!, $orderBy: PromptOrder!, $ascending: Boolean!, $pack: String, $after: String) {
  prompts(search: $search, orderBy: $orderBy, ascending: $ascending, pack: $pack, after: $after) { nodes { ${SUMMARY} pack } ${PAGE} } }`;
const ORDERS = {
  "Most plays": ["PLAYS", false],
  "Fewest plays": ["PLAYS", true],
  "Lowest coverage": ["COVERAGE", true],
  "Highest coverage": ["COVERAGE", false],
  "Most strikes": ["STRIKES", false],
  "Most reports": ["REPORTS", false],
};

const EVERY_PACK = "(every pack)";

let wanted = { search: "", order: "Most plays", pack: EVERY_PACK }; // kept for the way back from a prompt

function prompts() {
  const [search, [orderBy, ascending]] = [wanted.search, ORDERS[wanted.order]];
  const pack = wanted.pack === EVERY_PACK ? null : wanted.pack;
  return pagedTable("Prompts", {
    Prompt: (each) => h("a", { href: `#/content/${each.id}` }, theirs(each.text)),
    Pack: (each) => theirs(each.pack),
    State: (each) => each.state,
    Plays: (each) => each.plays,
    "Mean coverage": (each) => each.plays > 0 && percent(each.meanCoverage),
    "Mean strikes": (each) => each.meanStrikes?.toFixed(1),
    Reports: (each) => each.reports,
  }, async (after) => (await ask(PROMPTS, { search, orderBy, ascending, pack, after })).prompts, "No prompt has those words.");
}

function bundle(noun, mutation, on, note) {
  async function turn({ reason }) {
    await ask(`mutation($on: Boolean!, $reason: String!) { ${mutation}(on: $on, reason: $reason) { on } }`, { on: !on, reason });
  }
  return h(".row",
    h("p.grow", `The bundled ${noun} are ${on ? "on" : "off"}. ${note}`),
    change(`Turn ${noun} ${on ? "off" : "on"}`, turn));
}

export async function content(id) {
  if (id) return promptPage(id);
  const { packs, bundledPrompts, bundledDecks: decks } = await ask(`{ ${PACKS} bundledPrompts { on dealt } bundledDecks { on ownCategories ownPairs } }`);
  const packNames = [EVERY_PACK, ...packs.map(({ name }) => name)];
  if (!packNames.includes(wanted.pack)) wanted.pack = EVERY_PACK; // it has been renamed
  const found = h(".stack.tight", await prompts());
  const fields = h(".row",
    field("Words", "search", { type: "search", required: false, value: wanted.search }),
    choice("Pack", "pack", packNames, wanted.pack),
    choice("Order", "order", Object.keys(ORDERS), wanted.order));
  return h(".stack",
    h("h1", "Content"),
    packsCard(packs),
    card("Prompts", form(fields, "Search", async (values) => ((wanted = values), fill(found, await prompts()))), found),
    card("What came with the server",
      bundle("prompts", "switchBundledPrompts", bundledPrompts.on, `${plural(bundledPrompts.dealt, "prompt")} can be dealt.`),
      bundle("decks", "switchBundledDecks", decks.on, `Categories of your own: ${decks.ownCategories}. Pairs: ${decks.ownPairs}.`)));
}
