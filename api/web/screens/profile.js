import { mutate, query } from "../lib/api.js";
import { h, percent, signed, when } from "../lib/dom.js";
import { PAGE, action, figures, pagedList, tabs } from "../lib/parts.js";
import { show } from "../lib/router.js";
import { ensurePlayer, session } from "../lib/session.js";

const MOVEMENTS = { WELCOME: "Welcome gift", TOP_UP: "Daily top-up", ENTRY: "Entry", PAYOUT: "Payout" };
const OUTCOMES = { WON: "Won", LOST: "Lost", TIED: "Tied" };

const change = (coins) => h(`span.number.${coins > 0 ? "good" : "faint"}`, signed(coins));
const line = (title, detail, end) => h("li", h(".grow", title, h("br"), h("small", detail)), end);

const LISTS = {
  rounds: {
    fields: "id practice coverage startedAt prompt { text } result { netWalletChange }",
    item: (round) => line(
      h("a", { href: `#/round/${round.id}` }, round.prompt.text),
      `${percent(round.coverage)} · ${when(round.startedAt)}`,
      round.result && !round.practice ? change(round.result.netWalletChange) : h("span.faint.number", round.practice ? "Practice" : "Open"),
    ),
  },
  challenges: {
    fields: "id status createdAt sentByViewer initiator { username } opponent { username } result { outcome }",
    item: (each) => line(
      h("a", { href: `#/challenge/${each.id}` }, (each.sentByViewer ? each.opponent : each.initiator)?.username ?? "Open invitation"),
      when(each.createdAt),
      h("span.number", OUTCOMES[each.result?.outcome] ?? each.status[0] + each.status.slice(1).toLowerCase()),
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

export const topUpButton = () =>
  session.viewer?.canTopUp &&
  action(`Top up to ${session.rules.topUpTo} coins`, () => mutate("claimDailyTopUp").then(show));

export async function me(_signal, list = "rounds") {
  const { player, wallet, vault } = await ensurePlayer();
  const { statistics } = (await query(`{ viewer { player { statistics {
    roundsPlayed averageCoverage bestPayout challengesWon } } } }`)).viewer.player;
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
    topUpButton(),
    tabs("History", { Rounds: "#/me/rounds", Challenges: "#/me/challenges", Coins: "#/me/ledger" }, `#/me/${list}`),
    h(".card.stack.tight", await pagedList(load, item, "Nothing here yet.")),
  );
}
