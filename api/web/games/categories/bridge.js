import { fill, h, plural, replay } from "../../lib/dom.js";
import { lateTyping } from "../../lib/late-typing.js";
import { action, card, lineForm, wordPair } from "../../lib/parts.js";
import { task } from "./parts.js";
import { allAccepted } from "./verdicts.js";

export const fields = "pair { number first second remainingMs } crossings { first second word points knownAnswer }";
export const typesCategories = false;
export const rules = [
  "Two categories appear. Type one word that fits both.",
  "It scores 10, and 1 more for each second left on that pair.",
  "A rejection costs nothing but time. Stuck? Pass.",
];

export function play(state) {
  const prompt = task("One word for both");
  prompt.heading.ariaLive = "polite";
  const offer = (word) => state.move("submitBridgeWord", "BridgeWordInput", { pair: state.play.pair.number, word }, { isJudged: Boolean(word) });
  const entry = lineForm("Your word", "Send", async (word) => {
    const { number } = state.play.pair;
    return allAccepted(await offer(word)) || state.play.pair?.number !== number;
  });
  const endTyping = lateTyping(entry, (word) => state.say(`“${word}” was too late for the last pair.`));
  entry.append(action("Pass", pass));
  const previous = h("div");
  let shown = null;

  function pass() {
    entry.input.value = "";
    entry.input.focus();
    return offer(null);
  }

  function draw({ pair, crossings }) {
    if (!pair || pair.number === shown) return;
    shown = pair.number;
    replay(fill(prompt.heading, wordPair([pair.first, pair.second])), "popped");
    fill(previous, crossings.length > 0 && crossingList(crossings.slice(-1)));
    if (!crossings.at(-1)?.word) state.say(""); // any ruling was for the pair that has gone
    endTyping();
  }
  return { parts: [prompt, state.timerBar("Time left for this pair", ({ pair }) => pair.remainingMs), entry, previous, state.messages], draw };
}

const crossingList = (crossings) =>
  h("ul.list", crossings.map(({ first, second, word, points, knownAnswer }) =>
    h("li",
      h(".grow", h("small", `${first} + ${second}`), h("br"), word ? h("strong", word) : ["One answer: ", h("strong", knownAnswer)]),
      h(`span.number.${word ? "good" : "faint"}`, word ? `+${points}` : "missed"))));

export const outcome = ({ crossings }) => `You bridged ${crossings.filter(({ word }) => word).length} of ${plural(crossings.length, "pair")}.`;

export const reveal = ({ crossings }) => crossings.length > 0 && card("The pairs", crossingList(crossings));
