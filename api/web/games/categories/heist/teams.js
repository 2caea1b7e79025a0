// The two sides, and what they have done so far.

import { h, plural, signed } from "../../../lib/dom.js";
import { card } from "../../../lib/parts.js";
import { chips } from "../parts.js";
import { ruling } from "../verdicts.js";

export const TEAMS = { FOXES: "Foxes", OWLS: "Owls" };

export const rivalsOf = (team) => (team === "FOXES" ? "OWLS" : "FOXES");

export const teamTag = (team, ...content) => h("span.team", { "data-mark": team }, TEAMS[team], content);

export const scoreTags = ({ scores, playedFor }) =>
  scores.map(({ team, points }) =>
    teamTag(team, team === playedFor && " (you)", " ", h("span.number", points < 0 ? signed(points) : points)));

export const challengeRuling = ({ ruling: verdict, stands }, team) => {
  if (stands) return ruling(verdict, `Wrong challenge: ${TEAMS[rivalsOf(team)]} −1`);
  if (verdict.excused) return ruling(verdict, "Nobody scores or pays, and the word goes back");
  return ruling(verdict, `${verdict.unsure ? "Too many doubts in one turn" : "Caught"}: ${TEAMS[team]} −2`);
};

/** The latest first. */
export const turnsCard = (turns) =>
  turns.length > 0 && card("The turns", h("ol.list", turns.toReversed().map(({ team, announced, claims }) => {
    const unchallenged = claims.filter((claim) => !claim.ruling).map(({ word }) => word);
    const challenged = claims.filter((claim) => claim.ruling);
    return h("li", h(".grow.stack.tight",
      h(".row", teamTag(team), announced ? [h("strong.grow", announced), h("small", plural(claims.length, "claim"))] : h("span.faint", "passed")),
      unchallenged.length > 0 && chips(unchallenged),
      challenged.length > 0 && h("ul.stack.tight", challenged.map((claim) => challengeRuling(claim, team)))));
  })));
