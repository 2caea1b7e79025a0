import { fill, h } from "../../lib/dom.js";
import { action, card } from "../../lib/parts.js";
import { keysHint, wordBoard } from "./board.js";
import { advice, categoryForm } from "./judge.js";
import { FIRST_PLAY_COUNTS, task } from "./parts.js";
import { rulings } from "./verdicts.js";

export const fields = "category words picked misfit";
export const typesCategories = true;
export const rules = [
  "All of the words but one fit a category. Find that one, for 5 points. You get one try.",
  "Then name a category that it does fit, again in one try. The narrower it is, the more it adds, up to 5.",
  FIRST_PLAY_COUNTS,
];

const ODD_ONE = { mark: "misfit", badge: "✕", note: "the misfit" };

export function play(state) {
  let chosen = null;
  const board = wordBoard("The words", { pick: choose, columns: 3 });
  const accuse = action("That is the misfit", () =>
    chosen ? state.move("pickMisfit", "WordInput", { word: chosen }, { isJudged: false }) : state.say("Pick a word first."), ".primary");
  const step = h(".stack.tight",
    task("Which does not fit?", state.play.category), board, accuse, keysHint("Arrow keys move, Space picks, and Tab goes on."));
  let isRedeeming = false;

  function choose(word) {
    chosen = word;
    draw(state.play);
  }

  function draw({ words, picked, misfit }) {
    board.draw(words, (word) => ({ isPicked: word === chosen && word !== misfit, ...(word === misfit && ODD_ONE) }));
    if (isRedeeming || !picked || picked !== misfit) return;
    isRedeeming = true;
    const entry = categoryForm("A narrow category for it", "Send", async (category) =>
      Boolean(await state.move("redeemMisfit", "CategoryInput", { category })));
    fill(step, task("Right! So where does it belong?", misfit), entry, advice(state.judge));
    entry.input.focus();
  }
  return { parts: [step, state.messages], draw };
}

export const outcome = ({ picked, misfit }) =>
  picked === misfit ? `You found “${misfit}”.` : `The misfit was “${misfit}”${picked ? `, not “${picked}”` : ""}.`;

export const revealed = ({ verdicts }) => verdicts;

export function reveal({ category, words, misfit, verdicts }) {
  const board = wordBoard("The words", { columns: 3 });
  board.draw(words, (word) => (word === misfit ? ODD_ONE : {}));
  return [rulings(verdicts), card(`All but one: ${category}`, board)];
}
