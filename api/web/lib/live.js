// Subscriptions over one graphql-transport-ws socket. Each begins with the current state, so
// coming back from a lost connection is only a matter of subscribing again.

import { backOff, parseReply, pause, query, reportConnection, token } from "./api.js";

const SIGNED_OUT = 4403;
const PING_MS = 15_000;
const LONGEST_WAIT_MS = 5000;

const subscriptions = new Map();
let socket = null;
let isAcknowledged = false;
let failures = 0;
let lastId = 0;

/**
 * Calls `receive` with each event's data, or `refused` once, until `signal` aborts. `variables` is
 * read again on each reconnection, so a stream of events can keep its place in it.
 */
export function subscribe(document, variables, signal, receive, refused = () => {}) {
  if (signal.aborted) return;
  const id = String(++lastId);
  subscriptions.set(id, { payload: { query: document, variables }, receive, refused });
  signal.addEventListener("abort", () => subscriptions.delete(id) && send({ type: "complete", id }));
  if (socket) start(id);
  else connect();
}

/** For when the token or the network has changed. */
export function reconnect() {
  drop();
  if (subscriptions.size && token.get()) connect();
  else reportConnection("socket", true);
}

addEventListener("online", reconnect);

function connect() {
  const opened = new WebSocket(`${location.origin.replace("http", "ws")}/graphql`, "graphql-transport-ws");
  socket = opened;
  let heard = true;
  // A phone that changes network leaves its socket open and silent.
  const watchdog = setInterval(() => {
    if (socket !== opened) clearInterval(watchdog);
    else if (heard) send({ type: "ping" });
    else retry();
    heard = false;
  }, PING_MS);
  opened.onopen = () =>
    opened.send(JSON.stringify({ type: "connection_init", payload: { Authorization: `Bearer ${token.get()}` } }));
  opened.onmessage = ({ data }) => {
    heard = true;
    handle(parseReply(data));
  };
  opened.onclose = ({ code }) => {
    if (code !== SIGNED_OUT) return retry();
    drop();
    reportConnection("socket", true);
  };
}

function handle({ type, id, payload }) {
  const retryAfterMs = (payload?.errors ?? payload)?.[0]?.extensions?.retryAfterMs;
  if (type === "connection_ack") {
    [isAcknowledged, failures] = [true, 0];
    reportConnection("socket", true);
    for (const each of subscriptions.keys()) start(each);
  } else if (type === "next" && payload.data) {
    subscriptions.get(id)?.receive(payload.data);
  } else if (subscriptions.has(id) && retryAfterMs) {
    retry(Math.min(retryAfterMs, LONGEST_WAIT_MS));
  } else if (id) {
    if (type !== "complete") subscriptions.get(id)?.refused();
    subscriptions.delete(id);
  }
}

async function retry(afterMs = 0) {
  drop();
  reportConnection("socket", false);
  await Promise.all([backOff(failures++), pause(afterMs)]);
  // Browsers hold a socket back for seconds once several have failed, so HTTP does the knocking.
  await query("{ __typename }").catch(() => {});
  if (!socket) reconnect();
}

function drop() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  [socket, isAcknowledged] = [null, false];
}

const start = (id) => send({ type: "subscribe", id, payload: subscriptions.get(id).payload });
const send = (message) => isAcknowledged && socket.send(JSON.stringify(message));
