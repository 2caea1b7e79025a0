// urql's persisted queries, over GET and POST, and for a subscription over server-sent events.
import assert from "node:assert/strict";
import { Client, fetchExchange } from "@urql/core";
import { persistedExchange } from "@urql/exchange-persisted";
import { guest, recorder, url, warnings } from "./shared.js";

const { headers, send } = await guest();
const { sent, fetch } = recorder();
const exchanges = [persistedExchange({ enableForMutation: true, enableForSubscriptions: true }), fetchExchange];
const client = new Client({ url, fetch, fetchOptions: { headers }, fetchSubscriptions: true, exchanges });

async function twice(method, run) {
  const [first, second] = [await run(), await run()];
  assert.ifError(first.error ?? second.error);
  assert.deepEqual(sent.splice(0), [`${method} hash`, `${method} text`, `${method} hash`]);
  return second.data;
}

assert.equal((await twice("GET", () => client.query("{ viewer { wallet } }"))).viewer.wallet, 1000);

const { challenge } = await send("mutation { createChallenge(input: {}) { challenge { id } } }");
await send("mutation($id: ID!) { cancelChallenge(input: { challengeId: $id }) { challenge { id } } }", challenge);
const follow = () => client.subscription("subscription($id: ID!) { challengeProgress(challengeId: $id) { status } }", challenge);
assert.equal((await twice("POST", follow)).challengeProgress.status, "CANCELLED");

const { claimDailyTopUp } = await twice("POST", () => client.mutation("mutation { claimDailyTopUp { userErrors { reason } } }"));
assert.deepEqual(claimDailyTopUp.userErrors, [{ reason: "WALLET_NOT_LOW" }]);
assert.deepEqual(warnings, []);
