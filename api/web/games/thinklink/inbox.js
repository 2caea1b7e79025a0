// One subscription keeps the inbox. It also tells the server that the player is here, so it rests
// while the page is hidden: a friend then waits at no cost, and the race starts on their return.

import { fill, h } from "../../lib/dom.js";
import { subscribe } from "../../lib/live.js";
import { toast } from "../../lib/parts.js";
import { go, here } from "../../lib/router.js";
import { session } from "../../lib/session.js";
import { whileVisible } from "../../lib/visibility.js";
import { ownObstacle } from "./obstacles.js";

const ITEM = "id rematchOf accepted sentByViewer initiator { id username } opponent { username } myRound { status }";
const INBOX = `subscription { inbox { incoming { ${ITEM} } outgoing { ${ITEM} } active { ${ITEM} } } }`;
const EMPTY = { incoming: [], outgoing: [], active: [] };

const changes = new EventTarget();
const racesOpened = new Set();
/** `toAnswer` needs the player's word, and `waiting` has it. */
let inbox = { toAnswer: [], waiting: [], active: [] };
let watching = new AbortController();

/** Calls `draw` now, and after each change. */
export function onInbox(signal, draw) {
  changes.addEventListener("change", () => draw(inbox), { signal });
  draw(inbox);
}

export const openChallenge = (id) => here() === `challenge/${id}` || go(`challenge/${id}`);

function update({ incoming, outgoing, active }) {
  const toAnswer = incoming.filter((each) => !each.accepted);
  const offer = toAnswer.find(({ id }) => !inbox.toAnswer.some((each) => each.id === id));
  if (offer) toast(`${offer.initiator.username} challenges you`, `#/challenge/${offer.id}`);
  // A race's clock is running, wherever the player is.
  const started = active.find(({ id, myRound }) => myRound?.status === "ACTIVE" && !racesOpened.has(id));
  if (started) {
    racesOpened.add(started.id);
    openChallenge(started.id);
  }
  inbox = { toAnswer, waiting: [...incoming.filter((each) => each.accepted), ...outgoing], active };
  const badge = document.getElementById("badge");
  [badge.textContent, badge.hidden] = [toAnswer.length, !toAnswer.length];
  warnOfObstacle();
  changes.dispatchEvent(new Event("change"));
}

/** On every page but a challenge's own, which says more. */
function warnOfObstacle() {
  const [held] = inbox.waiting;
  const why = held && !here().startsWith("challenge/") && ownObstacle();
  fill(document.getElementById("warning"),
    why && h("a.note", { href: `#/challenge/${held.id}` }, `Your challenge cannot start while ${why}.`));
}

session.addEventListener("change", warnOfObstacle);
session.addEventListener("player", () => {
  watching.abort();
  watching = new AbortController();
  update(EMPTY);
  if (session.viewer) whileVisible(watching.signal, (visible) => subscribe(INBOX, {}, visible, (data) => update(data.inbox)));
});
