// One player's page.

import { newKey } from "../lib/api.js";
import { DATA_EXPORT, downloadData } from "../lib/data-export.js";
import { h, percent, signed, when } from "../lib/dom.js";
import { PAGE, card, field, figures, toast } from "../lib/parts.js";
import { ask } from "./api.js";
import { changesTo } from "./log.js";
import { change, pagedTable, table, theirs } from "./parts.js";

export const STANDING = "isGuest isDeleted bannedAt";
const ACCOUNT = `query($id: String!) { player(player: $id) {
  id username createdAt hasPassword wallet vault ${STANDING} plays { game status score words } } }`;

export const standing = ({ isDeleted, bannedAt, isGuest }) =>
  isDeleted ? "Deleted" : bannedAt ? `Banned since ${when(bannedAt)}` : isGuest ? "Guest" : "Registered";

const plain = (name) => name.toLowerCase().replaceAll("_", " ");
const pagesOf = (id, selection) => async (after) =>
  (await ask(`query($id: String!, $after: String) { player(player: $id) { page: ${selection} } }`, { id, after })).player.page;
const listOf = (id, list, fields) => pagesOf(id, `${list}(first: 10, after: $after) { nodes { ${fields} } ${PAGE} }`);

export async function player(who) {
  const account = (await ask(ACCOUNT, { id: who })).player;
  const { id, plays } = account;
  const [roundList, entries, changes] = await Promise.all([rounds(id), ledger(id), changesTo(id)]);
  const download = () => downloadData(pagesOf(id, DATA_EXPORT), id).catch((error) => toast(error.message));
  return h(".stack",
    h("h1", theirs(account.username)),
    h("p", standing(account), ` · came ${when(account.createdAt)} · `, h("small", id)),
    figures({ Wallet: account.wallet.toLocaleString(), Vault: account.vault.toLocaleString() }),
    h(".row", !account.isDeleted && actions(account), h("button", { type: "button", onclick: download }, "Export")),
    card("Rounds", roundList),
    card("Ledger", entries),
    card("Latest plays", plays.length
      ? table("Latest plays", {
        Game: (each) => plain(each.game),
        Status: (each) => each.status,
        Result: (each) => each.score ?? theirs(each.words.join(", ")),
      }, plays)
      : h("p.faint", "They have played no other game.")),
    card("Changes", changes));
}

const rounds = (id) =>
  pagedTable("Rounds", {
    When: (each) => when(each.startedAt),
    Prompt: (each) => each.prompt,
    Guesses: (each) => each.guesses.map((guess) => h("div", theirs(guess.text), " ", h("small", plain(guess.outcome)))),
    Ending: (each) => `${plain(each.ending ?? "open")}, ${percent(each.coverage)}`,
    Payout: (each) => (each.practice ? "practice" : each.payout),
  }, listOf(id, "rounds", "startedAt prompt practice ending coverage payout guesses { text outcome }"), "They have played no round.");

const ledger = (id) =>
  pagedTable("Ledger", {
    When: (each) => when(each.createdAt),
    Movement: (each) => plain(each.movement),
    Wallet: (each) => signed(each.walletChange),
    Vault: (each) => each.vaultChange > 0 && signed(each.vaultChange),
  }, listOf(id, "ledger", "createdAt movement walletChange vaultChange"), "No coins have moved.");

function actions({ id, bannedAt, hasPassword }) {
  const act = async (name, selection, values, declared = "", passed = "") =>
    (await ask(`mutation($id: String!, $reason: String! ${declared}) {
      done: ${name}(player: $id, reason: $reason ${passed}) ${selection} }`, { id, ...values })).done;
  const simply = (name, done) => (values) => act(name, "{ id }", values).then(() => done);
  const note = (text) => () => h("p", text);
  // The key is made with the dialog, so that pressing again after a lost reply moves nothing twice.
  const amount = () => [
    field("Coins", "coins", { type: "number", min: 1, max: 1_000_000 }),
    h("input", { type: "hidden", name: "key", value: newKey() }),
  ];
  const move = (name) => async (values) => {
    const given = { ...values, coins: Number(values.coins) };
    const { wallet } = await act(name, "{ wallet }", given, "$coins: Int! $key: String", "coins: $coins idempotencyKey: $key");
    return `The wallet holds ${wallet.toLocaleString()}.`;
  };
  const rename = ({ reason, username }) =>
    act("renamePlayer", "{ id }", { reason, username: username || null }, "$username: String", "username: $username").then(() => "Renamed.");
  const reset = async (values) =>
    h("p", "Give the player this password. It cannot be shown again: ", h("code", await act("resetPassword", "", values)));
  return [
    change("Grant coins", move("grantCoins"), amount),
    change("Take coins", move("takeCoins"), amount),
    change("Rename", rename, () => field("New name, or none for a made-up one", "username", { required: false, dir: "auto" })),
    hasPassword && change("Reset password", reset, note("This signs the player out everywhere.")),
    bannedAt
      ? change("Unban", simply("unbanPlayer", "The ban is lifted."), note("Their scores go back on the leaderboards."))
      : change("Ban", simply("banPlayer", "Banned."), note("This ends their sign-ins and games, and takes them off the leaderboards.")),
    change("Delete", simply("deletePlayer", "Deleted."), note("Their name, coins and scores go for good, and so does any ban. This cannot be undone.")),
  ];
}
