import { h, plural } from "../../lib/dom.js";
import { card } from "../../lib/parts.js";
import { keysHint, wordBoard } from "./board.js";
import { advice, categoryForm } from "./judge.js";
import { groupList } from "./parts.js";
import { allAccepted, marksIn } from "./verdicts.js";

export const fields = "words cleared { category words }";
export const typesCategories = true;
export const rules = [
  "Pick 3 to 5 words, and name what they share.",
  "If they all fit, each scores a point and new words take their places.",
  "A category wins only once. A rejection costs nothing but time.",
];

export function play(state) {
  let [picked, sent] = [[], []];
  let marks = marksIn(state.play.verdicts);
  const entry = categoryForm("What do they share?", "Send", send);
  const board = wordBoard("The pile", { pick, input: () => entry.input });
  board.above(entry.input);

  function pick(word) {
    picked = picked.includes(word) ? picked.filter((each) => each !== word) : [...picked, word];
    draw();
  }

  // The next group can be picked while this one is on its way.
  async function send(category) {
    const words = picked;
    [picked, sent] = [[], [...sent, ...words]];
    draw();
    const verdicts = await state.move("submitPileGroup", "PileGroupInput", { category, words });
    marks = marksIn(verdicts);
    sent = sent.filter((word) => !words.includes(word));
    // After a rejection the words that did fit are picked again, so that one more can mend it.
    if (!picked.length) picked = words.filter((word) => !marks.has(word));
    draw();
    return allAccepted(verdicts);
  }

  function look(word) {
    if (sent.includes(word)) return { isOff: true, mark: "sent", note: "sent" };
    return picked.includes(word) ? { isPicked: true } : { isPicked: false, ...marks.get(word) };
  }

  function draw() {
    picked = picked.filter((word) => state.play.words.includes(word));
    board.draw(state.play.words, look);
  }
  return { parts: [h("p.faint", "Pick 3 to 5 words that belong together."), board, entry, state.messages, advice(state.judge), keysHint()], draw };
}

export const outcome = ({ cleared }) => `You cleared ${plural(cleared.length, "group")}.`;

export const reveal = ({ cleared }) => cleared.length > 0 && card("Your groups", groupList(cleared));
