import { query } from "../../lib/api.js";
import { h, plural } from "../../lib/dom.js";
import { shareBox } from "../../lib/invite.js";
import { PAGE, card, pagedList } from "../../lib/parts.js";
import { ensurePlayer, utcDay } from "../../lib/session.js";
import { groupList } from "./parts.js";
import { SORTING, sorting } from "./sorting.js";
import { VERDICT, ruling, rulings } from "./verdicts.js";

const ENTRY = `score final shareText groups { players verdict { ${VERDICT} } }`;
const DAY = `query($day: Date!) { coalition(day: $day) { solution { category words } otherSolution { category words }
  myEntry { ${ENTRY} } } }`;
const ENTRIES = `query($day: Date!, $after: String) { coalition(day: $day) { entries(first: 10, after: $after) {
  nodes { score player { id username } groups { verdict { category words { word } } } } ${PAGE} } } }`;

export const fields = `${SORTING} entry { ${ENTRY} }`;
export const typesCategories = true;
export const rules = [
  "Everyone gets the same 16 words. Sort them into four groups of four, and name each group.",
  "The first sort that the judge accepts is your entry. Narrow categories score more.",
  "When the day closes you get up to 20 more, for groups that few others made.",
];

export const play = (state) => sorting(state, "submitCoalitionSort");

export function outcome({ entry }) {
  if (!entry) return "No sort was accepted, so you have no entry.";
  return entry.final ? "That is your final score." : "Points for rarity are added when the day closes.";
}

export const revealed = ({ verdicts }) => verdicts;

export const reveal = ({ entry, verdicts }) =>
  entry ? card("Your entry", entryParts(entry, "Today’s result")) : verdicts.length > 0 && card("Your last sort", rulings(verdicts));

const rarity = (players) => players && (players === 1 ? "Only you" : `You and ${plural(players - 1, "other")}`);

const entryParts = ({ shareText, groups }, label) => [
  shareBox(shareText, label),
  h("ul.stack.tight", groups.map(({ verdict, players }) => ruling(verdict, rarity(players)))),
];

/** Yesterday, whose entries are no longer secret. */
export async function beside() {
  const { player: self } = await ensurePlayer();
  const day = utcDay(-1);
  const { coalition } = await query(DAY, { day });
  if (!coalition) return null;
  const { solution, otherSolution, myEntry } = coalition;
  if (!solution) return card("Yesterday", h("p.faint", "Its entries are counted a few minutes after midnight UTC."));

  const load = async (after) => (await query(ENTRIES, { day, after })).coalition.entries;
  const item = ({ player, score, groups }) =>
    h(player.id === self.id ? "li.mine" : "li", h("details.grow",
      h("summary", `${player.username}: ${plural(score, "point")}`),
      groupList(groups.map(({ verdict }) => ({ category: verdict.category, words: verdict.words.map(({ word }) => word) })))));
  return [
    myEntry && card(`Yesterday: ${plural(myEntry.score, "point")}`, entryParts(myEntry, "Yesterday’s result")),
    card("Yesterday’s entries",
      await pagedList(load, item, "Nobody entered."),
      h("details", h("summary", "How it was dealt"), groupList(solution)),
      otherSolution && h("details", h("summary", "Another way to sort it"), groupList(otherSolution))),
  ];
}
