// GraphQL over HTTP. Failures that will pass are retried here, so screens see only real answers.

const TOKEN = "thinklink.token";
const BUDGET_WINDOW_MS = 10_000; // a request past the server's cost budget waits this long at most
const FIRST_TRY_MS = 10_000; // a request may vanish without a word, and sending it again is safe
const LATER_TRY_MS = 30_000;
const EAGER_TRIES = 120;
const ERRORS = "userErrors { code message field }";

// Sending one of these twice does no harm, so they take no idempotency key. Every other input does.
const KEYLESS = ["InvitationInput", "JoinHeistInput", "JoinPartyInput", "JoinSyncRoomInput", "PlayerInput", "QuitRoundInput", "ReportGuessInput", "ReportNameInput", "ReportRulingInput"];
const OPTIONAL_INPUTS = { claimDailyTopUp: "KeyInput", quickMatch: "KeyInput", signInAsGuest: "SignInAsGuestInput" };

export class Refused extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export const token = {
  get: () => localStorage.getItem(TOKEN),
  set: (value) => (value ? localStorage.setItem(TOKEN, value) : localStorage.removeItem(TOKEN)),
};

const troubles = new Set();

/** Fires "back" when the server can be reached again. It may have put deadlines off meanwhile. */
export const connection = new EventTarget();

export function reportConnection(channel, isUp) {
  if (!isUp) troubles.add(channel);
  else if (troubles.delete(channel)) connection.dispatchEvent(new Event("back"));
  document.getElementById("offline").hidden = !troubles.size;
}

export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** Under a second at first, since clocks run again as soon as a server is back. */
export const backOff = (attempt) => pause(Math.min(200 * 2 ** attempt, attempt < EAGER_TRIES ? 500 : 3000) * (1 + Math.random()));

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Isolates right-to-left names, which would reorder the words and numbers shown around them. */
export const parseReply = (json) =>
  JSON.parse(json, (key, value) => (key === "username" && RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value));

export const newKey = () => crypto.getRandomValues(new Uint32Array(8)).join("-");

export async function query(document, variables = {}) {
  for (let attempt = 0; ; attempt++) {
    const reply = await post({ query: document, variables }, attempt ? LATER_TRY_MS : FIRST_TRY_MS);
    const [error] = reply?.errors ?? [];
    const code = error?.extensions?.code ?? reply?.data?.payload?.userErrors?.[0]?.code;
    const wasServed = reply && code !== "SERVICE_UNAVAILABLE";
    if (wasServed || attempt) reportConnection("http", wasServed);
    if (code === "RATE_LIMITED" && error?.extensions.retryAfterMs <= BUDGET_WINDOW_MS) {
      await pause(error.extensions.retryAfterMs);
      continue;
    }
    if (wasServed && error) throw new Refused({ code, message: error.message });
    if (wasServed) return reply.data;
    await backOff(attempt);
  }
}

/** Takes effect once, however often it is retried. Throws the first refusal, with the rest of the payload on it. */
export async function mutate(name, inputType, input, selection = "", key = newKey()) {
  inputType ??= OPTIONAL_INPUTS[name];
  if (!KEYLESS.includes(inputType)) input = { idempotencyKey: key, ...input };
  const [declared, passed] = inputType ? [`($input: ${inputType}!)`, "(input: $input)"] : ["", ""];
  const document = `mutation${declared} { payload: ${name}${passed} { ${selection} ${ERRORS} } }`;
  const { payload } = await query(document, inputType ? { input } : {});
  if (payload.userErrors.length) throw Object.assign(new Refused(payload.userErrors[0]), { payload });
  return payload;
}

async function post(body, patienceMs) {
  const headers = { "Content-Type": "application/json" };
  if (token.get()) headers.Authorization = `Bearer ${token.get()}`;
  try {
    const signal = AbortSignal.timeout(patienceMs);
    const response = await fetch("/graphql", { method: "POST", headers, signal, body: JSON.stringify(body) });
    if (response.ok) return parseReply(await response.text());
    return response.status >= 500 ? null : { errors: [{ message: await response.text() }] };
  } catch {
    return null;
  }
}
