// GraphQL over HTTP. Failures that will pass are retried here, so screens see only real answers.

const TOKEN = "thinklink.token";
const BUDGET_WINDOW_MS = 10_000; // a request past the server's cost budget waits this long at most
const ERRORS = "userErrors { code message field }";

// Sending one of these twice does no harm, so they take no idempotency key. Every other input does.
const KEYLESS = ["InvitationInput", "JoinHeistInput", "JoinSyncRoomInput", "PlayerInput", "QuitRoundInput", "ReportGuessInput"];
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

export function reportConnection(channel, isUp) {
  if (isUp) troubles.delete(channel);
  else troubles.add(channel);
  document.getElementById("offline").hidden = !troubles.size;
}

export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export const backOff = (attempt) => pause(Math.min(200 * 2 ** attempt, 3000) * (1 + Math.random()));

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Isolates right-to-left names, which would reorder the words and numbers shown around them. */
export const parseReply = (json) =>
  JSON.parse(json, (key, value) => (key === "username" && RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value));

export const newKey = () => crypto.getRandomValues(new Uint32Array(8)).join("-");

/** Gives a function that runs each piece of work after the one before it. */
export function queue() {
  let last = Promise.resolve();
  return (work) => (last = last.then(work, work));
}

export async function query(document, variables = {}) {
  for (let attempt = 0; ; attempt++) {
    const reply = await post({ query: document, variables });
    const [error] = reply?.errors ?? [];
    const code = error?.extensions?.code ?? reply?.data?.payload?.userErrors?.[0]?.code;
    const wasServed = reply && code !== "SERVICE_UNAVAILABLE";
    reportConnection("http", wasServed);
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

async function post(body) {
  const headers = { "Content-Type": "application/json" };
  if (token.get()) headers.Authorization = `Bearer ${token.get()}`;
  try {
    const signal = AbortSignal.timeout(30_000);
    const response = await fetch("/graphql", { method: "POST", headers, signal, body: JSON.stringify(body) });
    if (response.ok) return parseReply(await response.text());
    return response.status >= 500 ? null : { errors: [{ message: await response.text() }] };
  } catch {
    return null;
  }
}
