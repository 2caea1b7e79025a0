// One play as the browser knows it: its latest state, its clocks, and the moves on their way.

import { Refused, mutate, newKey, query, queue } from "../../lib/api.js";
import { clockFace, timer } from "../../lib/clock.js";
import { fill, h } from "../../lib/dom.js";
import { bar } from "../../lib/parts.js";
import { show } from "../../lib/router.js";
import { VERDICT, rulings } from "./verdicts.js";

const POLL_MS = 400;

export const COMMON = `__typename id game version status score day remainingMs judging verdicts { ${VERDICT} }`;

export class PlayState {
  /** Where the judge's answers and refusals are shown. */
  messages = h(".messages", { role: "status" });

  #selection;
  #draw = () => {};
  #timers = [];
  #inOrder = queue();
  #withJudge = 0;
  #poll;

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
  }

  receive(play) {
    if (this.signal.aborted) return;
    const before = this.play;
    if (play.version >= before.version) this.play = play;
    const { judging, verdicts } = this.play;
    const isStill = judging || this.#withJudge > 0;
    for (const { set, read } of this.#timers) {
      if (this.play.status === "PLAYING") set(read(this.play), isStill);
    }
    // The move was sent by another page, or by this one before a reload, so no reply will come.
    clearTimeout(this.#poll);
    if (!this.isLive && !this.#withJudge) {
      if (judging) this.#poll = setTimeout(() => this.#refresh(), POLL_MS);
      else if (before.judging) this.#announce(verdicts);
    }
    this.#draw(this.play);
    this.#showStillness(isStill);
  }

  /** Resolves to the verdicts, or to null after a refusal. */
  async move(name, inputType, input, { isJudged = true } = {}) {
    const sent = { playId: this.play.id, idempotencyKey: newKey(), ...input };
    if (isJudged) {
      this.#withJudge++;
      for (const { hold } of this.#timers) hold();
      this.#showStillness(true);
    }
    const selection = `play { ${this.#selection} } verdicts { ${VERDICT} }`;
    const { payload, refusal } = await this.#inOrder(() => mutate(name, inputType, sent, selection)).then(
      (reply) => ({ payload: reply }),
      (error) => (error instanceof Refused ? { payload: error.payload, refusal: error } : Promise.reject(error)));
    if (isJudged) this.#withJudge--;
    if (payload?.play) this.receive(payload.play);
    else await this.#refresh();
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
    fill(this.messages, !this.isLive && rulings(verdicts));
  }

  #showStillness(isStill) {
    const note = this.messages.querySelector(".thinking");
    if (!isStill) note?.remove();
    else if (!note) fill(this.messages, h("p.verdict.faint.thinking", "The judge is thinking…"));
  }

  async #refresh() {
    const document = `query($id: ID!) { categoryPlay(id: $id) { ${this.#selection} } }`;
    const found = await query(document, { id: this.play.id }).catch(() => null);
    if (found?.categoryPlay) this.receive(found.categoryPlay);
    else if (!this.signal.aborted) show();
  }
}
