import { card } from "../../lib/parts.js";
import { groupList } from "./parts.js";
import { SORTING, sorting } from "./sorting.js";
import { rulings } from "./verdicts.js";

export const fields = `${SORTING} solution { category words }`;
export const typesCategories = true;
export const rules = [
  "Sort the 16 words into four groups of four, and name each group.",
  "Any sort counts, if the judge agrees with it. There is always at least one.",
  "It scores 20, and up to 5 a group for how narrow its name is. Each failed attempt costs 5.",
];

export const play = (state) => sorting(state, "submitInverseSort");

export const outcome = ({ solved }) => (solved ? "The judge accepted your sort." : "Not sorted this time.");

export const revealed = ({ verdicts }) => verdicts;

export const reveal = ({ verdicts, solution }) => [
  verdicts.length > 0 && card("Your sort", rulings(verdicts)),
  card("How it was dealt", groupList(solution)),
];
