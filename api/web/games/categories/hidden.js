import { fill, h, plural } from "../../lib/dom.js";
import { card } from "../../lib/parts.js";
import { wordBoard } from "./board.js";
import { advice, categoryForm } from "./judge.js";
import { FIRST_PLAY_COUNTS } from "./parts.js";
import { VERDICT, marksIn, rulings } from "./verdicts.js";

export const fields = `words attemptsLeft solved dealtAs attempts { ${VERDICT} }`;
export const typesCategories = true;
export const rules = [
  "Name one category that fits all 12 words.",
  "The category that they were dealt from wins 8 points, in any words. Any other scores 1, 2, 3 or 5, by how narrow, or “tight”, it is.",
  "Only your best attempt counts, so start broad and close in.",
  FIRST_PLAY_COUNTS,
];

export function play(state) {
  const board = wordBoard("The words", { columns: 3 });
  const entry = categoryForm("What are they all?", "Try", async (category) =>
    Boolean(await state.move("submitHiddenCategory", "CategoryInput", { category })));
  const [left, earlier] = [h("p.faint"), h("div")];

  function draw({ words, attempts, attemptsLeft, verdicts, score }) {
    const marks = marksIn(verdicts);
    board.draw(words, (word) => marks.get(word) ?? {});
    fill(left, `${plural(attemptsLeft, "attempt")} left. ${score ? "The board’s own category is still to be found." : "Your best one counts."}`);
    fill(earlier, attempts.length > 1 && h("ul.chips", { "aria-label": "Your attempts" }, attempts.map(({ category, accepted, tightness }) =>
      h(accepted ? "li.good" : "li.bad", category, accepted ? ` · ${tightness} of 5` : h("span.unseen", ", rejected")))));
  }
  return { parts: [left, board, entry, state.messages, earlier, advice(state.judge)], draw };
}

export const outcome = ({ solved, dealtAs }) => `${solved ? "You found it! " : ""}The words were dealt as “${dealtAs}”.`;

export const revealed = ({ attempts }) => attempts;

export const reveal = ({ attempts }) => attempts.length > 0 && card("Your attempts", rulings(attempts.toReversed()));
