// What players are told about the judge, and waiting for it to be ready.

import { Refused, mutate, pause } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { action, bar, card, lineForm } from "../../lib/parts.js";
import { ensurePlayer } from "../../lib/session.js";

const POLL_MS = 500;

export const LONGEST_CATEGORY = 60;

export const JUDGE = "judge { name advice }";

export const aboutJudge = (judge, withAdvice) =>
  card("The judge",
    withAdvice && h("p", judge.advice),
    h("p.faint", `Rulings come from the game’s word lists, or else from ${judge.name}. The clock stands still while it thinks. After ten moves that come to nothing, each further one takes 2 seconds off.`),
    h("p.faint", "When the judge is unsure, a move neither scores nor costs, while your few free doubts last. To appeal a ruling, press the flag beside its word."));

export const advice = (judge) => h("p.hint", judge.advice);

export const categoryForm = (label, verb, send, attributes = {}) =>
  lineForm(label, verb, send, { maxlength: LONGEST_CATEGORY, ...attributes });

/** Calls `start` once the judge is ready, and only while the player is still here to see it. */
export function startButton(label, signal, start, { needsJudge = true } = {}) {
  const progress = bar("Getting the judge ready");
  const waiting = h(".card.stack.tight", { hidden: true },
    h("p", { role: "status" }, "Getting the judge ready. The first time takes a download. The game will start by itself."), progress);
  const fault = h("p.fault", { role: "alert" });

  async function isReady() {
    await ensurePlayer();
    const { judge } = await mutate("prepareJudge", null, null, "judge { status progress }");
    if (judge.status === "FAILED") throw new Refused({ message: "The judge could not be loaded. Try again in a minute." });
    const wasHidden = waiting.hidden;
    waiting.hidden = judge.status === "READY";
    progress.set(judge.progress);
    if (wasHidden) waiting.scrollIntoView({ block: "center" });
    return judge.status === "READY";
  }

  async function startWhenReady() {
    while (!signal.aborted) {
      const mayStart = !needsJudge || (await isReady());
      try {
        if (mayStart && !signal.aborted && !document.hidden) return await start();
      } catch (error) {
        if (error.code !== "JUDGE_NOT_READY") throw error; // another process may still be loading
      }
      await pause(POLL_MS);
    }
  }

  async function press() {
    fill(fault);
    try {
      await startWhenReady();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(fault, error.message);
    }
    waiting.hidden = true;
  }
  return Object.assign(h(".stack.tight", action(label, press, ".primary.large"), waiting, fault), { fault });
}
