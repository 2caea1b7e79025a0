import { query } from "../lib/api.js";
import { h, percent, plural, signed, when } from "../lib/dom.js";
import { PAGE, figures, pagedList, tabs } from "../lib/parts.js";
import { noSuchPage } from "../lib/router.js";
import { session } from "../lib/session.js";
import { WINS_THAT_COUNT } from "./leaderboards.js";
import { topUp } from "./top-up.js";

const RECORD = `{ viewer { player { statistics { roundsPlayed averageCoverage bestPayout challengesWon } } }
  leaderboard(kind: CHALLENGE_WINS) { aroundViewer(reach: 0) { score } } }`;
const MOVEMENTS = { WELCOME: "Welcome gift", TOP_UP: "Daily top-up", ENTRY: "Entry", PAYOUT: "Payout", REFUND: "Entry refunded",
  GRANT: "Added by the game’s team", DEDUCTION: "Taken by the game’s team" };
const OUTCOMES = { WON: "Won", LOST: "Lost", TIED: "Tied" };

const change = (coins) => h(`span.number.${coins > 0 ? "good" : "faint"}`, signed(coins));
const line = (title, detail, end) => h("li", h(".grow", title, h("br"), h("small", detail)), end);
const unpaid = ({ practice, day, result }) => (result?.ending === "CALLED_OFF" ? "Called off" : day ? "Daily" : practice ? "Free" : "Open");
const fate = ({ absentPlayer, result, status }) =>
  absentPlayer ? "Called off" : OUTCOMES[result?.outcome] ?? status[0] + status.slice(1).toLowerCase();

const LISTS = {
  rounds: {
    fields: "id practice day coverage startedAt prompt { text } result { ending netWalletChange }",
    item: (round) => line(
      h("a", { href: `#/round/${round.id}` }, round.prompt.text),
      `${percent(round.coverage)} · ${when(round.startedAt)}`,
      round.result && !round.practice ? change(round.result.netWalletChange) : h("span.faint.number", unpaid(round)),
    ),
  },
  challenges: {
    fields: "id status createdAt sentByViewer initiator { username } opponent { username } absentPlayer { id } result { outcome }",
    item: (each) => line(
      h("a", { href: `#/challenge/${each.id}` }, (each.sentByViewer ? each.opponent : each.initiator)?.username ?? "Open invitation"),
      when(each.createdAt),
      h("span.number", fate(each)),
    ),
  },
  ledger: {
    fields: "movement walletChange vaultChange createdAt",
    item: (entry) => line(
      MOVEMENTS[entry.movement] + (entry.vaultChange ? `, and ${entry.vaultChange} to the vault` : ""),
      when(entry.createdAt),
      change(entry.walletChange),
    ),
  },
};

const stranger = () =>
  h(".stack",
    h("h1", "You are not signed in"),
    h("p", "If you have an account, sign in to see its coins and history. If not, just play: you start as a guest."),
    h("a.button.primary", { href: "#/account/me" }, "Register or sign in"),
    h("a.button", { href: "#/" }, "Play as a guest"));

export async function me(_signal, list = "rounds") {
  if (!Object.hasOwn(LISTS, list)) return noSuchPage();
  if (!session.viewer) return stranger();
  const { player, wallet, vault } = session.viewer;
  const { viewer: { player: { statistics } }, leaderboard } = await query(RECORD);
  const unranked = statistics.challengesWon - (leaderboard.aroundViewer[0]?.score ?? 0);
  const { fields, item } = LISTS[list];
  const pages = `query($after: String) { viewer { page: ${list}(after: $after) { nodes { ${fields} } ${PAGE} } } }`;
  const load = async (after) => (await query(pages, { after })).viewer.page;

  return h(".stack",
    h(".row", h("h1.name", player.username), h("a.button", { href: "#/account" }, player.isGuest ? "Register or sign in" : "Account")),
    figures({
      Wallet: wallet.toLocaleString(),
      Vault: vault.toLocaleString(),
      "Best payout": statistics.bestPayout,
      Rounds: statistics.roundsPlayed,
      "Avg. coverage": percent(statistics.averageCoverage),
      Wins: statistics.challengesWon,
    }),
    unranked > 0 && h("p.faint", `The leaderboard leaves out ${plural(unranked, "win")}. ${WINS_THAT_COUNT}`),
    topUp(),
    tabs("History", { Rounds: "#/me/rounds", Challenges: "#/me/challenges", Coins: "#/me/ledger" }, `#/me/${list}`),
    h(".card.stack.tight", await pagedList(load, item, "Nothing here yet.")),
    h("a.button", { href: "#/my-data" }, "Your name and data"),
  );
}
