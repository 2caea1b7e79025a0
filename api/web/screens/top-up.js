import { mutate } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { action } from "../lib/parts.js";
import { show } from "../lib/router.js";
import { session, waitForCoins } from "../lib/session.js";

/** For a player who is low on coins: the button, or when it will be back. */
export function topUp() {
  if (session.viewer?.canTopUp) return action(`Top up to ${session.rules.topUpTo} coins`, () => mutate("claimDailyTopUp").then(show));
  return waitForCoins() && h("p.note", waitForCoins(), " The other games are free.");
}
