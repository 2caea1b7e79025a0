// One subscription keeps the inbox, for as long as someone is signed in.

import { subscribe } from "../../lib/live.js";
import { toast } from "../../lib/parts.js";
import { go } from "../../lib/router.js";
import { session } from "../../lib/session.js";

const ITEM = "id rematchOf initiator { id username } opponent { username } myRound { status }";
const INBOX = `subscription { inbox { incoming { ${ITEM} } outgoing { ${ITEM} } active { ${ITEM} } } }`;
const EMPTY = { incoming: [], outgoing: [], active: [] };

const changes = new EventTarget();
let inbox = EMPTY;
let watching = new AbortController();

/** Calls `draw` now, and after each change. */
export function onInbox(signal, draw) {
  changes.addEventListener("change", () => draw(inbox), { signal });
  draw(inbox);
}

function update(next) {
  const isIn = (list, { id }) => list.some((each) => each.id === id);
  for (const offer of next.incoming.filter((each) => !isIn(inbox.incoming, each)).slice(0, 1)) {
    toast(`${offer.initiator.username} challenges you`, `#/challenge/${offer.id}`);
  }
  // An accepted offer has started its clock, wherever the player is.
  const started = next.active.find((each) => isIn(inbox.outgoing, each));
  if (started && !location.hash.endsWith(started.id)) go(`challenge/${started.id}`);
  inbox = next;
  const badge = document.getElementById("badge");
  [badge.textContent, badge.hidden] = [inbox.incoming.length, !inbox.incoming.length];
  changes.dispatchEvent(new Event("change"));
}

session.addEventListener("player", () => {
  watching.abort();
  watching = new AbortController();
  update(EMPTY);
  if (session.viewer) subscribe(INBOX, {}, watching.signal, (data) => update(data.inbox));
});
