// Small pieces that several of the category games show.

import { fill, h } from "../../lib/dom.js";
import { card } from "../../lib/parts.js";

/** What the player is asked for, on a card that leaves room for a phone's keyboard. */
export function task(label, subject) {
  const [eyebrow, heading] = [h("p.eyebrow", label), h("h2.pair", subject)];
  return Object.assign(h("section.hero.task.center", eyebrow, heading), { heading, relabel: (text) => fill(eyebrow, text) });
}

export const howToPlay = (rules) => card("How to play", h("ol.steps.stack.tight", rules.map((rule) => h("li", rule))));

export const ranksLink = (game) => h("a.button.grow", { href: `#/ranks/${game}` }, "Leaderboard");

export const chips = (words, tone = "") => h("ul.chips", words.map((word) => h(`li.${tone}`, word)));

export const groupList = (groups) =>
  h("ul.list", groups.map(({ category, words }) => h("li", h(".grow", h("strong", category), h("br"), words.join(", ")))));

export const FIRST_PLAY_COUNTS = "Your first game of each day goes on the leaderboard. Later ones are practice.";
export const PRACTICE = "This is a practice game. Only your first of each day, by UTC, goes on the leaderboard.";
