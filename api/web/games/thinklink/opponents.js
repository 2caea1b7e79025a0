// Finding someone to race.

import { mutate, query } from "../../lib/api.js";
import { codeBox } from "../../lib/code-box.js";
import { fill, h } from "../../lib/dom.js";
import { action, card, field } from "../../lib/parts.js";
import { reportName } from "../../lib/reports.js";
import { show } from "../../lib/router.js";
import { ensurePlayer, session } from "../../lib/session.js";
import { topUp } from "../../screens/top-up.js";
import { onInbox, openChallenge } from "./inbox.js";
import { rivalIn } from "./notice.js";

const TYPING_PAUSE_MS = 200;
const PEOPLE = "{ onlinePlayers(first: 10) { nodes { id username } } viewer { blocked(first: 100) { nodes { id username } } } }";
const STRENGTHS = { EASY: "Easy", MEDIUM: "Medium", HARD: "Hard" };

/** Runs a challenge mutation, and opens the challenge that comes of it. */
export async function openAfter(name, inputType, input) {
  await ensurePlayer();
  openChallenge((await mutate(name, inputType, input, "challenge { id }")).challenge.id);
}

export const offer = (opponentId, choice) => openAfter("createChallenge", "CreateChallengeInput", { opponentId, ...choice });

export async function botButtons(choice = () => ({})) {
  const { bots } = await query("{ bots { id username botStrength } }");
  return h(".bots", bots.map((bot) =>
    action([STRENGTHS[bot.botStrength], h("br"), h("small", bot.username)], () => offer(bot.id, choice()))));
}

export async function versus(signal) {
  const { onlinePlayers, viewer } = session.viewer ? await query(PEOPLE) : {};
  const inbox = h(".stack");
  onInbox(signal, ({ toAnswer, waiting, active }) => {
    const item = (text, { id }, label) => h("li", h("span.grow", text), h("a.button.primary", { href: `#/challenge/${id}` }, label));
    const items = [
      ...toAnswer.map((each) => item(`${each.initiator.username} challenges you`, each, "Answer")),
      ...active.map((each) => item(`${each.initiator.username} against ${each.opponent.username}`, each, "Open")),
      ...waiting.map((each) => item(`Waiting for ${rivalIn(each)?.username ?? "anyone"}`, each, "Open")),
    ];
    fill(inbox, card("Inbox", h("ul.list", items))).hidden = !items.length;
  });

  const people = (players, title, empty) => players.length
    ? [h("small", title), h("ul.list", players.map(({ id, username }) =>
        h("li", h("span.grow", username, reportName({ id })), action("Challenge", () => offer(id), "", { "aria-label": `Challenge ${username}` }))))]
    : h("p.faint", empty);
  const online = () => onlinePlayers && people(onlinePlayers.nodes, "Online now", "Nobody else is online.");
  const found = h("div", { "aria-live": "polite" }, online());
  let typing;
  function search({ target }) {
    clearTimeout(typing);
    typing = setTimeout(async () => {
      const { player: self } = await ensurePlayer();
      const name = target.value.trim();
      const matches = name && (await query(`query($name: String!) { players(search: $name, first: 10) { nodes { id username } } }`, { name })).players.nodes;
      if (name !== target.value.trim()) return;
      fill(found, name ? people(matches.filter(({ id }) => id !== self.id), "Found", "Nobody has that name.") : online());
    }, TYPING_PAUSE_MS);
  }

  return h(".stack",
    h("h1", "Versus"),
    inbox,
    topUp(),
    h(".row", action("Quick match", () => openAfter("quickMatch"), ".primary.grow"), action("Invite by link", () => offer(), ".grow")),
    card("Challenge a player", field("Their name", "name", { type: "search", dir: "auto", autocomplete: "off", oninput: search }), found),
    card("Race a bot", await botButtons()),
    h("details.card", h("summary", "I have a code or a link"), codeBox()),
    viewer?.blocked.nodes.length > 0 && card("Blocked", h("ul.list", viewer.blocked.nodes.map(({ id, username }) =>
      h("li", h("span.grow", username), action("Unblock", () => mutate("unblockPlayer", "PlayerInput", { playerId: id }).then(show)))))),
  );
}
