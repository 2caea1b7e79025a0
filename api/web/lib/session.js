// Who is playing, their coins, the rules and the server's clock.

import { mutate, query, token } from "./api.js";
import { reconnect } from "./live.js";

const VIEWER = `viewer { wallet vault canTopUp player { id username isGuest }
  activeRound { id prompt { text } challenge { id } } }`;
const RULES = `rules { entryCost maxPayout payoutExponent vaultShare maxStrikes closeCalls topUpTo
  minWords maxWords maxLength challengeSeconds ideasToSeeBoard correctTypos }`;

/** Fires "change" after each refresh, and "player" when someone else is signed in. */
export const session = Object.assign(new EventTarget(), { viewer: null, rules: null });

let clockOffset = 0;

export const serverNow = () => Date.now() + clockOffset;

/** The server's date, or one that many days from it. */
export const utcDay = (days = 0) => new Date(serverNow() + days * 86_400_000).toISOString().slice(0, 10);

export async function refresh() {
  const { viewer, rules, serverTime } = await query(`{ serverTime ${RULES} ${VIEWER} }`);
  // Taken on arrival, so that a countdown errs towards showing a moment too much, never too little.
  clockOffset = new Date(serverTime) - Date.now();
  const isOther = viewer?.player.id !== session.viewer?.player.id;
  Object.assign(session, { viewer, rules });
  if (!viewer) token.set(null);
  if (isOther) session.dispatchEvent(new Event("player"));
  session.dispatchEvent(new Event("change"));
  return viewer;
}

export async function adopt(newToken) {
  token.set(newToken);
  reconnect();
  await refresh();
}

/** A newcomer becomes a guest the first time that something needs a player. */
export async function ensurePlayer() {
  if (!session.viewer) await adopt((await mutate("signInAsGuest", null, null, "token")).token);
  return session.viewer;
}
