// One play as the browser knows it: its latest state, its clocks, and the moves on their way.

import { Refused, connection, query } from "../../lib/api.js";
import { clockFace, timer } from "../../lib/clock.js";
import { fill, h } from "../../lib/dom.js";
import { afterEarlierMoves, move } from "../../lib/moves.js";
import { bar } from "../../lib/parts.js";
import { show } from "../../lib/router.js";
import { VERDICT, costOfDoubt, rulings } from "./verdicts.js";

const POLL_MS = 400;
// With no fresh word that the judge still has a move, the game's clock must be taken to be running.
const STILL_FOR_MS = 2500;

export const COMMON = `__typename id game version status score day practice remainingMs judging doubtsLeft verdicts { ${VERDICT} }`;

export class PlayState {
  /** Where the judge's answers and refusals are shown. */
  messages = h(".messages", { role: "status" });

  #selection;
  #draw = () => {};
  #timers = [];
  #unanswered = 0;
  #poll;
  #stillness;

  /** A play that `isLive` is kept up to date by a subscription, and shows its own verdicts. */
  constructor(play, fields, judge, signal, { isLive = false } = {}) {
    Object.assign(this, { play, judge, signal, isLive });
    this.#selection = `${COMMON} ... on ${play.__typename} { ${fields} }`;
  }

  /** Calls `draw(play)` now, and after each change. */
  watch(draw) {
    this.#draw = draw;
    this.#announce(this.play.verdicts);
    this.receive(this.play);
    afterEarlierMoves(this.play.id, this.signal, () => this.#refresh());
    connection.addEventListener("back", () => this.#refresh(), { signal: this.signal });
  }

  receive(play) {
    if (this.signal.aborted || play.version < this.play.version) return;
    const before = this.play;
    this.play = play;
    // The move was sent by another page, or by this one before a reload, so no reply will come.
    const isNews = JSON.stringify(play.verdicts) !== JSON.stringify(before.verdicts);
    if (isNews && !this.isLive && !this.#unanswered) this.#announce(play.verdicts);
    this.#draw(play);
    this.#setClocks(play.judging);
    if (play.judging) this.#lookSoon();
  }

  /** Resolves to the verdicts, or to null after a refusal. `label` names the move while it waits. */
  async move(name, inputType, input, { isJudged = true, label = input.category ?? input.word ?? "Pass" } = {}) {
    const selection = `play { ${this.#selection} } verdicts { ${VERDICT} }`;
    const sending = move(name, inputType, { playId: this.play.id, ...input }, selection, { label, signal: this.signal });
    this.#unanswered++;
    if (isJudged) this.#lookSoon();
    const { payload, refusal } = await sending.then(
      (reply) => ({ payload: reply }),
      (error) => (error instanceof Refused ? { payload: error.payload, refusal: error } : Promise.reject(error)));
    if (payload?.play) this.receive(payload.play);
    else await this.#refresh();
    this.#unanswered--;
    if (refusal) this.say(refusal.message);
    else this.#announce(payload.verdicts);
    return refusal ? null : payload.verdicts;
  }

  say(text, tone = "warn") {
    fill(this.messages, text && h(`p.verdict.${tone}`, text));
  }

  clock() {
    const face = clockFace();
    this.#time((play) => play.remainingMs, face.show);
    return face;
  }

  /** A bar that empties as the milliseconds that `read(play)` gives run out. */
  timerBar(label, read) {
    const element = bar(label);
    element.classList.add("timer-bar");
    let longest = 1;
    this.#time(read, (ms) => element.set(ms / (longest = Math.max(longest, ms))));
    return element;
  }

  #time(read, showTime) {
    const runOut = () => this.play.status === "PLAYING" && this.#refresh();
    this.#timers.push({ read, ...timer(this.signal, showTime, runOut) });
  }

  #announce(verdicts) {
    fill(this.messages, !this.isLive && [costOfDoubt(verdicts, this.play.doubtsLeft), rulings(verdicts)]);
  }

  /** Only the server's word stops a clock, since a move that was sent may never have arrived. */
  #setClocks(isStill) {
    if (this.play.status === "PLAYING") for (const { set, read } of this.#timers) set(read(this.play), isStill);
    clearTimeout(this.#stillness);
    if (isStill) this.#stillness = setTimeout(() => this.#setClocks(false), STILL_FOR_MS);
    const note = this.messages.querySelector(".thinking");
    if (!isStill) note?.remove();
    else if (!note) fill(this.messages, h("p.verdict.faint.thinking", "The judge is thinking…"));
  }

  /** Keeps asking whether the judge has a move, for as long as it may. */
  #lookSoon() {
    const mayBeJudging = () => !this.signal.aborted && (this.play.judging || this.#unanswered > 0);
    this.#poll ??= setTimeout(async () => {
      if (mayBeJudging()) await this.#refresh();
      this.#poll = null;
      if (mayBeJudging()) this.#lookSoon();
    }, POLL_MS);
  }

  async #refresh() {
    const document = `query($id: ID!) { categoryPlay(id: $id) { ${this.#selection} } }`;
    const found = await query(document, { id: this.play.id }).catch(() => null);
    if (found?.categoryPlay) this.receive(found.categoryPlay);
    else if (!this.signal.aborted) show();
  }
}
