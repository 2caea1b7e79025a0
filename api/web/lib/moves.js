// The one way that a game's moves reach the server: in order, once each, and never lost in silence.
// A move is stored until it is answered, so nothing secret may be sent from here.

import { Refused, mutate, newKey } from "./api.js";
import { showMoves } from "./move-tray.js";

const STORED = "thinklink.move.";
const PROMPT_MS = 1000;
const READING_MS = 5000;
// The screen that would tell of one of these is about to go.
const TOO_LATE = ["GAME_OVER", "ROUND_ENDED", "ROUND_EXPIRED"];

/** Those that are waiting, and those with a `refusal` that the player has yet to put away. */
const moves = new Set();
/** For each game, when each of its waiting moves, or else its last one, will have been answered. */
const lines = new Map();
let lastMadeAt = 0;

/**
 * Like `mutate`, after the game's earlier moves. `label` is what the player calls the move, and
 * `signal` is that of the screen which tells of a refusal. `reasons` words refusals, by their code.
 */
export function move(name, inputType, input, selection, { label, signal, reasons }) {
  putAway(({ shownAt }) => Date.now() - shownAt > READING_MS);
  lastMadeAt = Math.max(Date.now(), lastMadeAt + 1);
  const made = { key: newKey(), madeAt: lastMadeAt, name, inputType, input, label, reasons };
  keep(made);
  return lineUp(made, selection, signal);
}

/** For a new screen, which gets no reply to moves made before it: calls `look` as they are answered. */
export function afterEarlierMoves(gameId, signal, look) {
  for (const answered of lines.get(gameId) ?? []) answered.then(() => signal.aborted || look());
}

function lineUp(made, selection, signal) {
  const { roundId, playId, roomId, partyId } = made.input;
  const gameId = roundId ?? playId ?? roomId ?? partyId;
  if (!lines.has(gameId)) lines.set(gameId, []);
  const line = lines.get(gameId);
  const isLast = () => line.at(-1) === answered;

  async function send() {
    line.splice(0, line.indexOf(answered));
    try {
      const payload = await mutate(made.name, made.inputType, made.input, selection, made.key);
      forget(made);
      return payload;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const isPrompt = Date.now() - made.madeAt < PROMPT_MS;
      const screenTells = signal?.aborted === false && isPrompt && isLast() && !TOO_LATE.includes(error.code);
      if (screenTells) forget(made);
      else keep(Object.assign(made, { refusal: made.reasons?.[error.code] ?? error.message, shownAt: Date.now() }));
      throw error;
    }
  }
  const reply = Promise.resolve(line.at(-1)).then(send);
  const answered = reply.catch(() => {});
  line.push(answered);
  return reply;
}

function keep(made) {
  moves.add(made);
  localStorage.setItem(STORED + made.key, JSON.stringify(made));
  draw();
}

function forget(made) {
  moves.delete(made);
  localStorage.removeItem(STORED + made.key);
  draw();
}

const putAway = (isRead) => [...moves].filter((each) => each.refusal && isRead(each)).forEach(forget);

const draw = () => showMoves([...moves], () => putAway(() => true));

// Another tab may still be sending these. Their keys make that harmless.
const stored = Object.keys(localStorage).filter((key) => key.startsWith(STORED)).map((key) => JSON.parse(localStorage[key]));
for (const made of stored.sort((a, b) => a.madeAt - b.madeAt)) {
  moves.add(Object.assign(made, { shownAt: Date.now() }));
  if (!made.refusal) lineUp(made);
}
draw();
