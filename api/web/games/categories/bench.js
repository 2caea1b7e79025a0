import { fill, h, plural } from "../../lib/dom.js";
import { subscribe } from "../../lib/live.js";
import { card, lineForm } from "../../lib/parts.js";
import { reportName } from "../../lib/reports.js";
import { session } from "../../lib/session.js";
import { task } from "./parts.js";
import { VERDICT, appeals } from "./verdicts.js";

const CLAIMS = `subscription($day: Date, $after: Int!) { benchClaims(day: $day, after: $after) {
  number word player { id username } } }`;

export const fields = `category found rejectionsLeft turnedDown { ${VERDICT} }`;
export const typesCategories = false;
export const rules = [
  "There is one category a day, for everyone.",
  "Be the first to give a word that fits, and it is yours, for a point.",
  "Come back all day, until your rejections run out. A word that is taken costs nothing.",
];

export function play(state) {
  const prompt = task("", state.play.category);
  const entry = lineForm("A word that nobody has", "Claim", async (word) => Boolean(await state.move("claimBenchWord", "WordInput", { word })));
  const earlier = h("div"); // the result, where other games offer appeals, may be a day away

  function draw(now) {
    prompt.relabel(`Today · ${plural(now.rejectionsLeft, "rejection")} left`);
    fill(earlier, appeals(now, now.verdicts));
  }
  return { parts: [prompt, entry, state.messages, publicBench(state.play.day, state.signal), earlier], draw };
}

function publicBench(day, signal) {
  const claims = h("ul.claims");
  const empty = h("p.faint", "Nobody has claimed a word yet.");
  const element = card("The bench", empty, claims);
  const place = { day, after: 0 };
  subscribe(CLAIMS, place, signal, ({ benchClaims: { number, word, player } }) => {
    place.after = number;
    const isMine = player.id === session.viewer?.player.id;
    claims.prepend(h(isMine ? "li.mine" : "li", h("strong", word), " ", h("small", isMine ? "you" : player.username), reportName(player)));
    fill(element.querySelector("h2"), `The bench · ${number}`);
    empty.hidden = true;
  });
  return element;
}

export const outcome = ({ found, category }) => `You were first to ${plural(found.length, "word")} in “${category}”.`;

export const reveal = ({ day }, signal) => publicBench(day, signal);
