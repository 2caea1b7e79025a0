import { games } from "../games/index.js";
import { query } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { PAGE, card, pagedList, tabs } from "../lib/parts.js";
import { reportName } from "../lib/reports.js";
import { go, noSuchPage } from "../lib/router.js";
import { session } from "../lib/session.js";

const PERIODS = { Today: "DAY", "This week": "WEEK", "All time": "ALL_TIME" };
export const WINS_THAT_COUNT = "Only wins against registered players are ranked, one a day against each. Guests and bots do not count.";
const ENTRY = "rank score player { id username }";
const board = (selection, more = "") => `query($kind: LeaderboardKind!, $period: LeaderboardPeriod! ${more}) {
  leaderboard(kind: $kind, period: $period) { ${selection} } }`;

export async function ranks(_signal, kind = "VAULT", period = "ALL_TIME") {
  const boards = Object.assign({}, ...(await Promise.all(games.map((game) => game.leaderboards()))));
  if (!Object.values(boards).includes(kind) || !Object.values(PERIODS).includes(period)) return noSuchPage();
  const path = (toPeriod) => `#/ranks/${kind}/${toPeriod}`;
  const periods = Object.fromEntries(Object.entries(PERIODS).map(([text, value]) => [text, path(value)]));
  const pages = board(`entries(after: $after) { nodes { ${ENTRY} } ${PAGE} }`, "$after: String");
  const load = async (after) => (await query(pages, { kind, period, after })).leaderboard.entries;
  const around = (await query(board(`aroundViewer(reach: 2) { ${ENTRY} }`), { kind, period })).leaderboard.aroundViewer;
  // Each choice draws the screen anew, and the arrow keys must be able to go on to the next.
  const autofocus = document.activeElement.name === "board";
  const picker = h("select", { name: "board", autofocus, onchange: () => go(`ranks/${picker.value}/${period}`, { replace: true }) },
    Object.entries(boards).map(([text, value]) => h("option", { value, selected: value === kind }, text)));

  return h(".stack",
    h("h1", "Leaderboards"),
    h("label", h("span.unseen", "Board"), picker),
    tabs("Period", periods, path(period)),
    kind === "CHALLENGE_WINS" && h("p.faint", WINS_THAT_COUNT),
    around[0]?.rank > 1 && card("Around you", h("ul.list", around.map(entry))),
    card("The top", await pagedList(load, entry, "Nobody has scored yet. It could be you.")),
  );
}

const entry = ({ rank, score, player }) =>
  h(player.id === session.viewer?.player.id ? "li.mine" : "li",
    h("span.rank.number", rank), h("span.grow", player.username, reportName(player)), h("span.number", score.toLocaleString()));
