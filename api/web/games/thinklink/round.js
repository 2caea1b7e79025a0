import { Refused, mutate, newKey, query, queue } from "../../lib/api.js";
import { fill, h, percent, plural, replay } from "../../lib/dom.js";
import { action, bar, lineForm } from "../../lib/parts.js";
import { go, show } from "../../lib/router.js";
import { ensurePlayer } from "../../lib/session.js";
import { ROUND, hiddenTile, promptCard, strikeMarks, tile } from "./board.js";
import { roundResults } from "./results.js";

// Long enough to see the last guess land before the results replace it.
const LAST_LOOK_MS = 900;

const VERDICTS = {
  HIT: ["good", ({ ideas }) => `Hit! ${ideas.map((idea) => `${idea.label}, ${percent(idea.share)}`).join("; ")}.`],
  ALREADY_FOUND: ["faint", ({ matchedAnswer }) => `That is ${matchedAnswer ? `“${matchedAnswer}”, ` : ""}an idea you already have.`],
  OFF_BOARD: ["faint", () => "Some people say that, but too few for the board. No strike."],
  CLOSE: ["warn", () => "Close! Try other words. No strike."],
  STRIKE: ["bad", (_, round) => `Strike ${round.strikes} of ${round.rules.maxStrikes}. That is not on the board.`],
};

export async function startRound(practicePromptId) {
  await ensurePlayer();
  const input = { practicePromptId, idempotencyKey: newKey() };
  go(`round/${(await mutate("startRound", "StartRoundInput", input, "round { id }")).round.id}`);
}

export async function round(signal, id) {
  const found = (await query(`query($id: ID!) { round(id: $id) { ${ROUND} } }`, { id })).round;
  if (!found) throw new Error("That round is not yours, or does not exist.");
  if (found.challenge) return go(`challenge/${found.challenge.id}`, { replace: true });
  return found.result ? roundResults(found, startRound) : playing(found, signal);
}

/** The play screen. Its `stop(text)` takes no more guesses. */
export function playing(round, signal) {
  const roundId = round.id;
  const coverage = bar("Your coverage");
  const totals = h(".row.nowrap");
  const tiles = h("ol.board", { "aria-label": `The board, ${plural(round.ideaCount, "idea")}` },
    Array.from({ length: round.ideaCount }, (_, index) => hiddenTile(index + 1)));
  const tried = h("ul.chips", { "aria-label": "Your guesses" });
  const verdict = h("p.verdict", { role: "status" });
  const inOrder = queue();
  const entry = lineForm("Your guess", "Guess", (text) => inOrder(() => input.disabled || guess(text)), { maxlength: round.rules.maxLength });
  const { input, button: send } = entry;
  const quit = action("Cash in", () => mutate("quitRound", "QuitRoundInput", { roundId }).then(show));

  async function guess(text) {
    const fields = `guess { readAs outcome matchedAnswer ideas { label share } } round { ${ROUND} }`;
    try {
      const played = await mutate("submitGuess", "SubmitGuessInput", { roundId, text, idempotencyKey: newKey() }, fields);
      const [tone, wording] = VERDICTS[played.guess.outcome];
      const reading = played.guess.readAs ? `Read as “${played.guess.readAs}”. ` : "";
      say(tone, reading + wording(played.guess, played.round));
      if (played.guess.outcome === "STRIKE") replay(entry, "shaken");
      draw(played.round, ".fresh");
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      say("warn", error.message);
      if (error.payload?.round) draw(error.payload.round, ".fresh");
      return false;
    }
  }

  const say = (tone, text) => fill(verdict, h(`span.${tone}`, text));

  function draw(now, motion) {
    coverage.set(now.coverage);
    fill(totals,
      h("span.number.covered", percent(now.coverage)),
      h("span.grow.faint", now.practice ? "of the board" : `worth ${plural(now.currentPayout, "coin")}`),
      strikeMarks(now.strikes, now.rules.maxStrikes));
    for (const idea of now.guesses.flatMap((each) => each.ideas)) {
      const place = tiles.children[idea.rank - 1];
      if (place.matches(".face-down")) place.replaceWith(tile(idea, motion));
    }
    fill(tried, now.guesses.toReversed().map((each) => h(`li.${VERDICTS[each.outcome][0]}`, each.text,
      h("span.unseen", `, ${each.outcome.replace("_", " ").toLowerCase()}`))));
    if (now.result && !input.disabled) {
      stop();
      setTimeout(() => signal.aborted || show(), LAST_LOOK_MS);
    }
  }

  function stop(text) {
    input.disabled = send.disabled = quit.disabled = true;
    if (text) say("warn", text);
  }

  draw(round, "");
  const screen = h(".stack.tight",
    promptCard(round.prompt, round.practice && "Practice"),
    totals, coverage, entry, verdict, tiles, tried, quit);
  return Object.assign(screen, { stop });
}
