import { fill, h, plural } from "../../lib/dom.js";
import { card, lineForm } from "../../lib/parts.js";
import { chips, task } from "./parts.js";
import { allAccepted, rulings } from "./verdicts.js";

export const fields = "category given found";
export const typesCategories = false;
export const rules = [
  "You get a category, and four words that fit it.",
  "Add more, one at a time, for a point each.",
  "The first word that the judge rejects ends the game. Repeats and typos cost nothing.",
];

export function play(state) {
  const entry = lineForm("Another one", "Add", async (word) => Boolean(await state.move("submitStretchWord", "WordInput", { word })));
  const found = h("div");
  return {
    parts: [task("One rejection ends it", state.play.category), chips(state.play.given, "faint"), entry, state.messages, found],
    draw: (now) => fill(found, chips(now.found.toReversed(), "good")),
  };
}

export const outcome = ({ found, category }) => `You added ${plural(found.length, "word")} to “${category}”.`;

export const reveal = ({ verdicts, given, found }) => [
  !allAccepted(verdicts) && rulings(verdicts),
  card("The words", chips(given, "faint"), found.length > 0 && chips(found, "good")),
];
