// One prompt, at #/content/<its id>.

import { fill, h, percent } from "../lib/dom.js";
import { card, field, figures } from "../lib/parts.js";
import { ask } from "./api.js";
import { changesTo } from "./log.js";
import { change, form, table, theirs } from "./parts.js";

export const SUMMARY = "id text state plays meanCoverage meanStrikes reports";
const PROMPT = `query($id: ID!) { prompt(id: $id) { ${SUMMARY} ideas { label share answers { text status approved players } } } }`;
const EXPLAIN = `query($id: ID!, $guess: String!) {
  prompt(id: $id) { explain(guess: $guess) { verdict reason nearest { answer idea score } } } }`;

export const choice = (label, name, options, chosen) =>
  h("label", label, h("select", { name, required: true }, options.map((value) => h("option", { value, selected: value === chosen }, value))));

/** Every argument of these mutations is a text, or a list of them. */
async function mutate(name, id, values) {
  const names = Object.keys(values);
  const types = names.map((each) => `$${each}: ${Array.isArray(values[each]) ? "[String!]!" : "String!"}`);
  await ask(`mutation($id: ID!, ${types}) { ${name}(id: $id, ${names.map((each) => `${each}: $${each}`)}) { id } }`, { id, ...values });
}

const ticks = (answers) =>
  h("fieldset.ticks", h("legend", "Answers"),
    answers.map(({ text }) => h("label", h("input", { type: "checkbox", name: `answer:${text}`, value: text }), theirs(text))));

function withTicked(values) {
  const entries = Object.entries(values);
  const isTick = ([name]) => name.startsWith("answer:");
  return { ...Object.fromEntries(entries.filter((each) => !isTick(each))), answers: entries.filter(isTick).map(([, text]) => text) };
}

function actions({ id, ideas }, { label, answers }) {
  const into = () => choice("Into", "into", ideas.map((each) => each.label).filter((each) => each !== label));
  const inPlay = answers.filter((each) => each.status !== "banned");
  const action = (text, name, shape, fields) =>
    change(text, (values) => mutate(name, id, shape(values)), () => [h("p", "Idea: ", theirs(label)), fields?.()], { class: "changes plain", "aria-label": `${text}: ${label}` });
  return h(".row.changes",
    action("Rename", "renameIdea", (values) => ({ ...values, idea: label }), () => field("Name", "name", { value: label })),
    action("Merge", "mergeIdeas", (values) => ({ ...values, ideas: [label] }), into),
    inPlay.length > 0 && [
      action("Move", "moveAnswers", withTicked, () => [ticks(inPlay), into()]),
      action("Split", "splitIdea", withTicked, () => [ticks(inPlay), field("Name of the new idea", "name")]),
      action("Ban", "banIdea", (values) => ({ ...values, idea: label })),
    ]);
}

function chip({ text, status, approved, players }) {
  const notes = [players, status !== "active" && status, !approved && "unreviewed"].filter(Boolean);
  return h(status === "banned" ? "li.bad" : "li", theirs(text), notes.length > 0 && h("small", ` (${notes.join(", ")})`));
}

function explainer(id) {
  const shown = h(".stack.tight", { role: "status" });
  async function explain({ guess }) {
    const { verdict, reason, nearest } = (await ask(EXPLAIN, { id, guess })).prompt.explain;
    const columns = { Answer: (each) => theirs(each.answer), Idea: (each) => theirs(each.idea), Score: (each) => each.score.toFixed(2) };
    fill(shown, h("p", h("strong", verdict), ": ", theirs(reason)), nearest.length > 0 && table("Nearest answers", columns, nearest));
  }
  return card("Try a guess", form(field("Guess", "guess"), "Explain", explain), shown);
}

export async function promptPage(id) {
  const { prompt } = await ask(PROMPT, { id });
  const action = (text, name, fields) => change(text, (values) => mutate(name, id, values), fields);
  const banned = prompt.ideas.flatMap((idea) => idea.answers).filter((each) => each.status === "banned").map((each) => each.text);
  return h(".stack",
    h("h1", theirs(prompt.text)),
    h(".card.stack.tight",
      figures({
        State: prompt.state,
        Plays: prompt.plays,
        "Mean coverage": prompt.plays ? percent(prompt.meanCoverage) : "–",
        "Mean strikes": prompt.meanStrikes?.toFixed(1) ?? "–",
        Reports: prompt.reports,
      }),
      h(".row",
        action("Edit the text", "editPrompt", () => field("Text", "text", { value: prompt.text, maxlength: 200 })),
        action("Ban an answer", "banAnswer", () => field("Answer", "answer")),
        banned.length > 0 && action("Lift a ban", "unbanAnswer", () => choice("Answer", "answer", banned)),
        prompt.state === "retired" ? action("Restore", "restorePrompt") : action("Retire", "retirePrompt"))),
    explainer(id),
    card("Ideas", table("Ideas and their answers", {
      Idea: (idea) => theirs(idea.label),
      Share: (idea) => (idea.share === null ? "off the board" : percent(idea.share)),
      "Answers (people)": (idea) => [h("ul.chips", idea.answers.map(chip)), actions(prompt, idea)],
    }, prompt.ideas)),
    card("History", await changesTo(id)));
}
