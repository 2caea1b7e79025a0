// What players are told about the judge, and waiting for it to be ready.

import { Refused, mutate, newKey, pause, query } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { action, bar, card, lineForm } from "../../lib/parts.js";
import { ensurePlayer } from "../../lib/session.js";

const POLL_MS = 500;

export const LONGEST_CATEGORY = 60;

export const JUDGE = "judge { model advice }";

export const aboutJudge = (judge, withAdvice) =>
  card("The judge",
    withAdvice && h("p", judge.advice),
    h("p.faint", `Rulings come from the game’s word lists, or else from ${judge.model}. The clock stands still while it thinks.`));

export const advice = (judge) => h("p.hint", judge.advice);

export const categoryForm = (label, verb, send, attributes = {}) =>
  lineForm(label, verb, send, { maxlength: LONGEST_CATEGORY, ...attributes });

/** Calls `start` once the judge is ready, and only while the player is still here to see it. */
export function startButton(label, signal, start, { needsJudge = true } = {}) {
  const progress = bar("Getting the judge ready");
  const waiting = h(".card.stack.tight", { hidden: true },
    h("p", { role: "status" }, "Getting the judge ready. The first time takes a download. The game will start by itself."), progress);
  const fault = h("p.fault", { role: "alert" });

  async function isTimeToStart(mayWake) {
    const { judge } = await query("{ judge { status progress } }");
    if (judge.status === "READY") return true;
    if (judge.status === "FAILED" && !mayWake) throw new Refused({ message: "The judge could not be loaded. Try again in a minute." });
    waiting.hidden = false;
    progress.set(judge.progress);
    // Where nothing else can wake it, starting the game has to.
    return judge.status !== "LOADING" && !(await wake());
  }

  async function startWhenReady() {
    for (let asked = 0; !signal.aborted; asked++) {
      const mayStart = !needsJudge || (await isTimeToStart(asked === 0));
      try {
        if (mayStart && !signal.aborted && !document.hidden) return await start();
      } catch (error) {
        const hasJustFailed = error.code === "PROVIDER_UNAVAILABLE" && asked === 0;
        if (error.code !== "JUDGE_NOT_READY" && !hasJustFailed) throw error;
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

// Only starting a game loads the judge, and a timed one would then begin on the server whether or
// not its player had waited. A lobby has no clock, so one is opened and closed again. That is no use
// to a player who has a Heist room already: they would be given that one.
async function wake() {
  await ensurePlayer();
  const { viewer } = await query("{ viewer { categoryPlay(game: HEIST) { ... on HeistPlay { closed } } } }");
  if (viewer.categoryPlay?.closed === false) return false;
  const input = { game: "HEIST", idempotencyKey: newKey() };
  const { play } = await mutate("startCategoryGame", "StartCategoryGameInput", input, "play { id }");
  await mutate("quitCategoryGame", "PlayInput", { playId: play.id });
  return true;
}
