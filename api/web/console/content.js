import { fill, h, percent, plural } from "../lib/dom.js";
import { card, field, PAGE } from "../lib/parts.js";
import { ask } from "./api.js";
import { change, form, pagedTable, theirs } from "./parts.js";
import { choice, promptPage, SUMMARY } from "./prompt.js";

const PROMPTS = `query($search: String!, $orderBy: PromptOrder!, $ascending: Boolean!, $after: String) {
  prompts(search: $search, orderBy: $orderBy, ascending: $ascending, after: $after) { nodes { ${SUMMARY} } ${PAGE} } }`;
const ORDERS = {
  "Most plays": ["PLAYS", false],
  "Fewest plays": ["PLAYS", true],
  "Lowest coverage": ["COVERAGE", true],
  "Highest coverage": ["COVERAGE", false],
  "Most strikes": ["STRIKES", false],
  "Most reports": ["REPORTS", false],
};

let wanted = { search: "", order: "Most plays" }; // kept for the way back from a prompt

function prompts() {
  const [search, [orderBy, ascending]] = [wanted.search, ORDERS[wanted.order]];
  return pagedTable("Prompts", {
    Prompt: (each) => h("a", { href: `#/content/${each.id}` }, theirs(each.text)),
    State: (each) => each.state,
    Plays: (each) => each.plays,
    "Mean coverage": (each) => each.plays > 0 && percent(each.meanCoverage),
    "Mean strikes": (each) => each.meanStrikes?.toFixed(1),
    Reports: (each) => each.reports,
  }, async (after) => (await ask(PROMPTS, { search, orderBy, ascending, after })).prompts, "No prompt has those words.");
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
  const { bundledPrompts, bundledDecks: decks } = await ask("{ bundledPrompts { on dealt } bundledDecks { on ownCategories ownPairs } }");
  const found = h(".stack.tight", await prompts());
  const fields = h(".row",
    field("Words", "search", { type: "search", required: false, value: wanted.search }),
    choice("Order", "order", Object.keys(ORDERS), wanted.order));
  return h(".stack",
    h("h1", "Content"),
    card("Prompts", form(fields, "Search", async (values) => ((wanted = values), fill(found, await prompts()))), found),
    card("What came with the server",
      bundle("prompts", "switchBundledPrompts", bundledPrompts.on, `${plural(bundledPrompts.dealt, "prompt")} can be dealt.`),
      bundle("decks", "switchBundledDecks", decks.on, `Categories of your own: ${decks.ownCategories}. Pairs: ${decks.ownPairs}.`)));
}
