import { fill, h, plural } from "../../lib/dom.js";
import { card, lineForm } from "../../lib/parts.js";
import { chips, task } from "./parts.js";

export const fields = "category given found rejectionsLeft";
export const typesCategories = false;
export const rules = [
  "You get a category, and four words that fit it.",
  "Add more, one at a time, for a point each.",
  "The game ends when your rejections run out. Repeats and typos cost nothing.",
];

export function play(state) {
  const entry = lineForm("Another one", "Add", async (word) => Boolean(await state.move("submitStretchWord", "WordInput", { word })));
  const [prompt, found] = [task("", state.play.category), h("div")];
  return {
    parts: [prompt, chips(state.play.given, "faint"), entry, state.messages, found],
    draw(now) {
      prompt.relabel(now.rejectionsLeft === 1 ? "The next rejection ends it" : `${plural(now.rejectionsLeft, "rejection")} left`);
      fill(found, chips(now.found.toReversed(), "good"));
    },
  };
}

export const outcome = ({ found, category }) => `You added ${plural(found.length, "word")} to “${category}”.`;

export const reveal = ({ given, found }) => card("The words", chips(given, "faint"), found.length > 0 && chips(found, "good"));
