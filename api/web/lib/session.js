// Who is playing, their coins, the rules and the server's clock.

import { mutate, query, token } from "./api.js";
import { plural } from "./dom.js";
import { reconnect } from "./live.js";
import { untilVisible } from "./visibility.js";

const VIEWER = `viewer { wallet vault canTopUp nextTopUpAt hasPassword hasRecoveryCode player { id username isGuest }
  activeRound { id practice prompt { text } challenge { id endsAt } } }`;
const RULES = `rules { entryCost maxPayout payoutExponent vaultShare maxStrikes closeCalls topUpTo
  minWords maxWords maxLength challengeSeconds ideasToSeeBoard correctTypos }`;

/** Fires "change" after each refresh, and "player" when someone else is signed in. */
export const session = Object.assign(new EventTarget(), { viewer: null, rules: null, tokenExpiresAt: null, wasRevoked: false });

const RENEW_WITHIN_MS = 83 * 86_400_000; // a token lasts 90 days, so this is once a week at most

let clockOffset = 0;

export const serverNow = () => Date.now() + clockOffset;

/** The server's date, or one that many days from it. */
export const utcDay = (days = 0) => new Date(serverNow() + days * 86_400_000).toISOString().slice(0, 10);

export async function refresh() {
  await untilVisible(); // asking for `activeRound` commits the player to a race that has started
  const sent = token.get();
  const { viewer, rules, serverTime, tokenExpiresAt } = await query(`{ serverTime tokenExpiresAt ${RULES} ${VIEWER} }`);
  if (sent !== token.get()) return refresh();
  // Taken on arrival, so that a countdown errs towards showing a moment too much, never too little.
  clockOffset = new Date(serverTime) - Date.now();
  const isOther = viewer?.player.id !== session.viewer?.player.id;
  Object.assign(session, { viewer, rules, tokenExpiresAt });
  if (sent) session.wasRevoked = !viewer;
  if (isOther) session.dispatchEvent(new Event("player"));
  session.dispatchEvent(new Event("change"));
  if (tokenExpiresAt && new Date(tokenExpiresAt) - serverNow() < RENEW_WITHIN_MS) await renew();
  return viewer;
}

/** After a refusal, the next refresh tries again or finds the player signed out. */
async function renew() {
  const renewed = await mutate("renewToken", null, null, "tokenExpiresAt").catch(() => null);
  if (renewed) session.tokenExpiresAt = renewed.tokenExpiresAt;
}

export async function adopt(newToken) {
  token.set(newToken);
  session.wasRevoked = false;
  reconnect();
  await refresh();
}

/** A newcomer becomes a guest the first time that something needs a player. */
export async function ensurePlayer() {
  if (!session.viewer) await adopt((await mutate("signInAsGuest", null, null, "token")).token);
  return session.viewer;
}

export const isBroke = () => session.viewer?.wallet < session.rules.entryCost;

/** Null unless the player is broke and has had today's top-up. */
export function waitForCoins() {
  if (!isBroke() || !session.viewer.nextTopUpAt) return null;
  const due = new Date(session.viewer.nextTopUpAt);
  const minutes = Math.max(1, Math.ceil((due - serverNow()) / 60_000));
  const wait = minutes < 60 ? plural(minutes, "minute") : `about ${plural(Math.round(minutes / 60), "hour")}`;
  return `A round costs ${session.rules.entryCost} coins, and you have had today’s top-up. `
    + `The next comes at ${due.toLocaleTimeString([], { timeStyle: "short" })}, in ${wait}.`;
}
