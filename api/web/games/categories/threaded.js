import { fill, h, plural } from "../../lib/dom.js";
import { card, wordPair } from "../../lib/parts.js";
import { keysHint, wordBoard } from "./board.js";
import { advice, categoryForm } from "./judge.js";
import { task } from "./parts.js";

export const fields = "chain { word via } belt beltMovesInMs rejectionsLeft";
export const typesCategories = true;
export const rules = [
  "Pick a word from the belt, and name a category that it shares with the end of your chain.",
  "Each link scores a point, and its word becomes the new end. A category links only once, however you word it.",
  "The belt keeps moving, and a few rejections end the game.",
];

export function play(state) {
  let picked = null;
  const prompt = task();
  const entry = categoryForm("What do they share?", "Link", send);
  const belt = wordBoard("The belt", { pick, input: () => entry.input });
  belt.above(entry.input);

  function pick(word) {
    picked = word === picked ? null : word;
    draw(state.play);
  }

  async function send(category) {
    if (picked) return Boolean(await state.move("submitThreadedLink", "ThreadedLinkInput", { word: picked, category }));
    state.say("Pick a word from the belt first.");
    return false;
  }

  function draw({ chain, belt: words, rejectionsLeft }) {
    const end = chain.at(-1).word;
    if (picked && !words.includes(picked)) {
      if (picked !== end) state.say(`“${picked}” fell off the belt.`);
      picked = null;
    }
    prompt.relabel(`Link ${chain.length} · ${plural(rejectionsLeft, "rejection")} left`);
    fill(prompt.heading, wordPair([end, picked ?? "?"]));
    belt.draw(words, (word) => ({ isPicked: word === picked, ...(word === words[0] && { mark: "leaving", note: "falls off next" }) }));
  }
  const timerBar = state.timerBar("Time until the belt moves", (now) => now.beltMovesInMs);
  return { parts: [prompt, belt, timerBar, entry, state.messages, advice(state.judge), keysHint()], draw };
}

export const outcome = ({ score, rejectionsLeft }) => `${rejectionsLeft ? "" : "Out of rejections. "}Your chain has ${plural(score, "link")}.`;

export const reveal = ({ chain }) =>
  card("Your chain", h("ol.chain", chain.map(({ word, via }) => h("li", via && h("small", via), h("strong", word)))));
