import { games } from "../games/index.js";
import { query } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { PAGE, card, pagedList, tabs } from "../lib/parts.js";
import { session } from "../lib/session.js";

const PERIODS = { Today: "DAY", "This week": "WEEK", "All time": "ALL_TIME" };
const ENTRY = "rank score player { id username }";
const board = (selection, more = "") => `query($kind: LeaderboardKind!, $period: LeaderboardPeriod! ${more}) {
  leaderboard(kind: $kind, period: $period) { ${selection} } }`;

export async function ranks(_signal, kind = "VAULT", period = "ALL_TIME") {
  const boards = Object.assign({}, ...games.map((game) => game.leaderboards));
  const path = (toKind, toPeriod) => `#/ranks/${toKind}/${toPeriod}`;
  const links = (choices, to) => Object.fromEntries(Object.entries(choices).map(([text, value]) => [text, to(value)]));
  const pages = board(`entries(after: $after) { nodes { ${ENTRY} } ${PAGE} }`, "$after: String");
  const load = async (after) => (await query(pages, { kind, period, after })).leaderboard.entries;
  const around = (await query(board(`aroundViewer(reach: 2) { ${ENTRY} }`), { kind, period })).leaderboard.aroundViewer;

  return h(".stack",
    h("h1", "Leaderboards"),
    tabs("Board", links(boards, (value) => path(value, period)), path(kind, period)),
    tabs("Period", links(PERIODS, (value) => path(kind, value)), path(kind, period)),
    around[0]?.rank > 1 && card("Around you", h("ul.list", around.map(entry))),
    card("The top", await pagedList(load, entry, "Nobody has scored yet. It could be you.")),
  );
}

const entry = ({ rank, score, player }) =>
  h(player.id === session.viewer?.player.id ? "li.mine" : "li",
    h("span.rank.number", rank), h("span.grow", player.username), h("span.number", score.toLocaleString()));
