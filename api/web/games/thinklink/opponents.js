// Finding someone to race.

import { mutate, newKey, query } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { codeForm } from "../../lib/invite.js";
import { action, card, field } from "../../lib/parts.js";
import { go, show } from "../../lib/router.js";
import { ensurePlayer } from "../../lib/session.js";
import { onInbox } from "./inbox.js";

const TYPING_PAUSE_MS = 200;
const STRENGTHS = { EASY: "Easy", MEDIUM: "Medium", HARD: "Hard" };

/** Runs a challenge mutation, and opens the challenge that comes of it. */
export async function openAfter(name, inputType, input) {
  await ensurePlayer();
  go(`challenge/${(await mutate(name, inputType, input, "challenge { id }")).challenge.id}`);
}

const offer = (opponentId) => openAfter("createChallenge", "CreateChallengeInput", { opponentId, idempotencyKey: newKey() });

export async function botButtons() {
  const { bots } = await query("{ bots { id username botStrength } }");
  return h(".bots", bots.map((bot) =>
    action([STRENGTHS[bot.botStrength], h("br"), h("small", bot.username)], () => offer(bot.id))));
}

export async function versus(signal) {
  const { player: self } = await ensurePlayer();
  const { onlinePlayers, viewer } = await query(`{ onlinePlayers(first: 10) { nodes { id username } }
    viewer { blocked(first: 100) { nodes { id username } } } }`);
  const waiting = h(".stack");
  onInbox(signal, ({ incoming, outgoing, active }) => {
    const item = (text, { id }, label) => h("li", h("span.grow", text), h("a.button.primary", { href: `#/challenge/${id}` }, label));
    const items = [
      ...incoming.map((each) => item(`${each.initiator.username} challenges you`, each, "Answer")),
      ...active.map((each) => item(`${each.initiator.username} against ${each.opponent.username}`, each, "Open")),
      ...outgoing.map((each) => item(`Waiting for ${each.opponent?.username ?? "anyone"}`, each, "Open")),
    ];
    fill(waiting, card("Inbox", h("ul.list", items))).hidden = !items.length;
  });

  const people = (players, title, empty) => players.length
    ? [h("small", title), h("ul.list", players.map(({ id, username }) =>
        h("li", h("span.grow", username), action("Challenge", () => offer(id), "", { "aria-label": `Challenge ${username}` }))))]
    : h("p.faint", empty);
  const online = () => people(onlinePlayers.nodes, "Online now", "Nobody else is online.");
  const found = h("div", { "aria-live": "polite" }, online());
  let typing;
  function search({ target }) {
    clearTimeout(typing);
    typing = setTimeout(async () => {
      const name = target.value.trim();
      const matches = name && (await query(`query($name: String!) { players(search: $name, first: 10) { nodes { id username } } }`, { name })).players.nodes;
      if (name !== target.value.trim()) return;
      fill(found, name ? people(matches.filter(({ id }) => id !== self.id), "Found", "Nobody has that name.") : online());
    }, TYPING_PAUSE_MS);
  }

  return h(".stack",
    h("h1", "Versus"),
    waiting,
    h(".row", action("Quick match", () => openAfter("quickMatch"), ".primary.grow"), action("Invite by link", () => offer(), ".grow")),
    card("Challenge a player", field("Their name", "name", { type: "search", dir: "auto", autocomplete: "off", oninput: search }), found),
    card("Race a bot", await botButtons()),
    h("details.card", h("summary", "I have a code"), codeForm("join", "Code", "Look it up")),
    viewer.blocked.nodes.length > 0 && card("Blocked", h("ul.list", viewer.blocked.nodes.map(({ id, username }) =>
      h("li", h("span.grow", username), action("Unblock", () => mutate("unblockPlayer", "PlayerInput", { playerId: id }).then(show)))))),
  );
}
