import { h, plural, when } from "../lib/dom.js";
import { PAGE, card, field, tabs } from "../lib/parts.js";
import { ask } from "./api.js";
import { change, pagedTable, table, theirs } from "./parts.js";

const MOST = 100;
const REPORT = "id kind state text summary comment createdAt reporterId namedPlayerId promptId context";
const WAITING = `{ openReports(first: ${MOST}) { size first { ${REPORT} } } waitingTexts(first: ${MOST}) { id text players place effect } }`;
const ALL = `query($after: String) { reports(after: $after) { nodes { ${REPORT} } ${PAGE} } }`;
const CASE = `query($id: ID!) { reportCase(id: $id) {
  report { ${REPORT} } group { ${REPORT} } verdict why ideas nearest { answer idea score } } }`;
const TYPES = { id: "ID!", ids: "[ID!]!", reason: "String!", idea: "String!", text: "String", refund: "Boolean!" };

const link = (report) => h("a", { href: `#/inbox/${report.id}` }, theirs(report.text));
const views = (current) => tabs("Inbox", { Waiting: "#/inbox", "All reports": "#/inbox/all" }, current);
const orNone = (label, columns, rows, empty) => (rows.length ? table(label, columns, rows) : h("p.faint", empty));

async function send(name, values, selection = "") {
  const list = (write) => Object.keys(values).map(write).join(", ");
  const document = `mutation(${list((each) => `$${each}: ${TYPES[each]}`)}) { done: ${name}(${list((each) => `${each}: $${each}`)}) ${selection} }`;
  return (await ask(document, values)).done;
}

export const inbox = (part) => (!part ? waiting() : part === "all" ? all() : oneCase(part));

async function waiting() {
  const { openReports, waitingTexts } = await ask(WAITING);
  const decide = (label, name, { id, text }) =>
    change(label, async ({ reason }) => void (await send(name, { ids: [id], reason })), () => h("p", theirs(text)), { "aria-label": `${label}: ${text}` });
  return h(".stack", h("h1", "Inbox"), views("#/inbox"),
    card("Reports", orNone("Reports", {
      Text: ({ first }) => link(first),
      About: ({ first }) => theirs(first.summary),
      Reports: ({ size }) => size,
      Since: ({ first }) => when(first.createdAt),
    }, openReports, "No report is open.")),
    card("Text to review", orNone("Text to review", {
      Text: (each) => theirs(each.text),
      Where: (each) => each.place,
      "It would be": (each) => theirs(each.effect),
      Players: (each) => each.players,
      Decision: (each) => h(".row", decide("Approve", "approveTexts", each), decide("Reject", "rejectTexts", each)),
    }, waitingTexts, "No text is waiting.")),
    Math.max(openReports.length, waitingTexts.length) >= MOST && h("p.faint", "More will appear as you decide these."));
}

const all = async () =>
  h(".stack", h("h1", "Inbox"), views("#/inbox/all"), h(".card", await pagedTable("All reports", {
    Text: link,
    About: (each) => theirs(each.summary),
    State: (each) => each.state.toLowerCase(),
    When: (each) => when(each.createdAt),
  }, async (after) => (await ask(ALL, { after })).reports, "Nothing has been reported.")));

async function oneCase(id) {
  const found = (await ask(CASE, { id })).reportCase;
  const { report, group, verdict, why, nearest } = found;
  return h(".stack", h("h1", "Report: ", theirs(report.text)), views(),
    h(".row", theirs(report.summary),
      report.namedPlayerId && h("a", { href: `#/players/${report.namedPlayerId}` }, "Open the player"),
      report.promptId && h("a", { href: `#/content/${report.promptId}` }, "Open the prompt")),
    report.state === "OPEN" ? h(".row", mends(found)) : h("p.good", `This report was ${report.state.toLowerCase()}.`),
    verdict && card(report.kind === "GUESS" ? "What it gets today" : "The ruling",
      h("p", h("strong", verdict.replaceAll("_", " ")), " ", theirs(why)),
      nearest.length > 0 && table("Nearest answers", {
        "Nearest answer": (each) => theirs(each.answer),
        Idea: (each) => theirs(each.idea),
        Score: (each) => each.score.toFixed(2),
      }, nearest)),
    card(plural(group.length, "report"), table("Reporters", {
      When: (each) => when(each.createdAt),
      Player: (each) => h("a", { href: `#/players/${each.reporterId}` }, h("small", each.reporterId)),
      Comment: (each) => theirs(each.comment),
    }, group)));
}

function mends({ report, ideas, nearest }) {
  const isGuess = report.kind === "GUESS";
  const text = () => field("Text", "text", { value: report.context.read_as ?? report.text });
  const idea = () => h("label", "Idea", h("select", { name: "idea", required: true }, h("option", { value: "" }, "Choose one"),
    ideas.map((each) => h("option", { value: each, selected: each === nearest[0]?.idea }, each))));
  const refund = () => isGuess && h("label.row", h("input", { type: "checkbox", name: "refund" }), "Refund the reporters’ rounds");
  const mend = (label, name, fields = () => []) =>
    change(label, async (values) => {
      const given = { ...values, id: report.id, ...(isGuess && { refund: "refund" in values }) };
      const { reports, refundedRounds } = await send(name, given, "{ reports refundedRounds }");
      return `Closed ${plural(reports, "report")}, and refunded ${plural(refundedRounds, "round")}.`;
    }, () => [fields(), refund()]);
  return [
    isGuess && [
      mend("Make it a wording", "mendAsWording", () => [text(), idea()]),
      mend("Make it an idea", "mendAsIdea", () => [text(), field("Name of the idea, if not the text", "idea", { required: false })]),
      mend("Make it a miss", "mendAsMiss"),
    ],
    report.kind === "RULING" && mend(report.context.fits ? "Overrule it: it does not fit" : "Overrule it: it fits", "overrule"),
    report.kind === "NAME" && mend("Give a made-up name", "replaceReportedName"),
    mend("Dismiss", "dismissReport"),
  ];
}
