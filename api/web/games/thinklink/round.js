import { Refused, mutate, query } from "../../lib/api.js";
import { fill, h, percent, plural, replay } from "../../lib/dom.js";
import { afterEarlierMoves, move } from "../../lib/moves.js";
import { action, bar, lineForm } from "../../lib/parts.js";
import { reportGuess } from "../../lib/reports.js";
import { go, show } from "../../lib/router.js";
import { ensurePlayer } from "../../lib/session.js";
import { ROUND, ROUND_PROGRESS, hiddenTile, promptCard, strikeMarks, tile } from "./board.js";
import { dailyResult } from "./daily.js";
import { roundResults } from "./results.js";

// Long enough to see the last guess land before the results replace it.
const LAST_LOOK_MS = 900;

const LAST_CHOICE = "thinklink.lastChoice";

export const GUESS = "readAs outcome repeatedIdea { label } ideas { label share }";

const DISPUTABLE = ["UNKNOWN_WORD", "REPEATED_WORD", "MODERATED", "OFF_TOPIC", "TOO_SIMILAR"];

export const VERDICTS = {
  HIT: ["good", ({ ideas }) => `Hit! ${ideas.map((idea) => `${idea.label}, ${percent(idea.share)}`).join("; ")}.`],
  ALREADY_FOUND: ["faint", ({ repeatedIdea }) => `That is ${repeatedIdea ? `“${repeatedIdea.label}”, ` : ""}an idea you already have.`],
  OFF_BOARD: ["faint", () => "Some people say that, but too few for the board. No strike."],
  CLOSE: ["warn", () => "Close! Try other words. No strike."],
  STRIKE: ["bad", (_, round) => `Strike ${round.strikes} of ${round.rules.maxStrikes}. That is not on the board.`],
};

/** `wanted` is a prompt to practise, or a pack and a category. */
export async function startRound(wanted = {}) {
  await ensurePlayer();
  const { id } = (await mutate("startRound", "StartRoundInput", wanted, "round { id }")).round;
  localStorage.setItem(LAST_CHOICE, JSON.stringify({ id, packId: wanted.packId, category: wanted.category }));
  go(`round/${id}`);
}

/** The next round stays in the pack that this one was dealt from. */
function startAfter(round) {
  const { id, ...choice } = JSON.parse(localStorage.getItem(LAST_CHOICE)) ?? {};
  return (wanted) => startRound(wanted ?? (id === round.id ? choice : {}));
}

const load = async (id, more = "") => (await query(`query($id: ID!) { round(id: $id) { ${ROUND} ${more} } }`, { id })).round;

export async function round(signal, id) {
  const found = await load(id);
  if (!found) throw new Error("That round is not yours, or does not exist.");
  if (found.challenge) return go(`challenge/${found.challenge.id}`, { replace: true });
  if (!found.result) return playing(found, signal);
  return roundResults(found, startAfter(found), found.day && await dailyResult(found));
}

/** The play screen. Its `stop(text)` is for when time seems to be up, which only the server can confirm. */
export function playing(round, signal) {
  const roundId = round.id;
  const coverage = bar("Your coverage");
  const totals = h(".row.nowrap");
  const tiles = h("ol.board", { "aria-label": `The board, ${plural(round.ideaCount, "idea")}` },
    Array.from({ length: round.ideaCount }, (_, index) => hiddenTile(index + 1)));
  const tried = h("ul.chips", { "aria-label": "Your guesses" });
  const verdict = h("p.verdict", { role: "status" });
  const dispute = h(".dispute");
  const entry = lineForm("Your guess", "Guess", guess, { maxlength: round.rules.maxLength });
  const quitLabel = round.practice ? "Finish" : "Cash in";
  const quit = action(quitLabel, cashIn);
  let shown = round;

  async function guess(text) {
    const fields = `guess { ${GUESS} } round { ${ROUND_PROGRESS} }`;
    try {
      const played = await move("submitGuess", "SubmitGuessInput", { roundId, text }, fields, { label: text, signal });
      announce(played.guess, played.round);
      draw(played.round);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      say("warn", error.message);
      if (DISPUTABLE.includes(error.code)) fill(dispute, reportGuess("Should be allowed", roundId, text));
      if (error.payload?.round) draw(error.payload.round);
      return false;
    }
  }

  async function cashIn() {
    takeGuesses(false);
    try {
      await move("quitRound", "QuitRoundInput", { roundId }, "", { label: quitLabel, signal });
    } finally {
      if (!signal.aborted) show();
    }
  }

  async function lookAgain(ifEnded) {
    const now = await load(roundId, `guesses { ${GUESS} }`).catch(() => null);
    if (!now) return;
    if (now.guesses.length > shown.guesses.length) announce(now.guesses.at(-1), now);
    if (now.result && ifEnded) say("warn", ifEnded);
    draw(now);
  }

  function announce(played, now) {
    const [tone, wording] = VERDICTS[played.outcome];
    say(tone, (played.readAs ? `Read as “${played.readAs}”. ` : "") + wording(played, { ...round, ...now }));
    if (played.outcome === "STRIKE") replay(entry, "shaken");
  }

  const say = (tone, text) => (fill(dispute), fill(verdict, h(`span.${tone}`, text)));

  const takeGuesses = (isOpen) => (entry.input.disabled = entry.button.disabled = !isOpen);

  function draw(now, motion = ".fresh") {
    if (quit.disabled || now.guesses.length < shown.guesses.length) return; // overtaken on its way
    shown = now;
    coverage.set(now.coverage);
    fill(totals,
      h("span.number.covered", percent(now.coverage)),
      h("span.grow.faint", round.practice ? "of the board" : `worth ${plural(now.currentPayout, "coin")}`),
      strikeMarks(now.strikes, round.rules.maxStrikes));
    for (const idea of now.guesses.flatMap((each) => each.ideas)) {
      const place = tiles.children[idea.rank - 1];
      if (place.matches(".face-down")) place.replaceWith(tile(idea, motion));
    }
    fill(tried, now.guesses.toReversed().map((each) => h(`li.${VERDICTS[each.outcome][0]}`, each.text,
      h("span.unseen", `, ${each.outcome.replace("_", " ").toLowerCase()}`))));
    if (!now.result) return;
    takeGuesses(false);
    quit.disabled = true;
    setTimeout(() => signal.aborted || show(), LAST_LOOK_MS);
  }

  draw(round, "");
  afterEarlierMoves(roundId, signal, lookAgain);
  const screen = h(".stack.tight",
    promptCard(round.prompt, round.day ? "Today’s prompt" : round.practice && "Free round"),
    totals, coverage, entry, verdict, dispute, tiles, tried, quit);
  return Object.assign(screen, { stop: lookAgain });
}
