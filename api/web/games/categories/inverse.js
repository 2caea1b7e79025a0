import { shareBox } from "../../lib/invite.js";
import { card } from "../../lib/parts.js";
import { FIRST_PLAY_COUNTS, groupList } from "./parts.js";
import { SORTING, sorting } from "./sorting.js";
import { rulings } from "./verdicts.js";

export const fields = `${SORTING} shareText solution { category words }`;
export const typesCategories = true;
export const rules = [
  "Sort the 16 words into four groups of four, and name each group.",
  "Any sort counts, if the judge agrees with it. There is always at least one, but four words that go together may leave the rest with none.",
  "It scores 20, and up to 5 a group for how narrow its name is. Each failed attempt costs 5.",
  FIRST_PLAY_COUNTS,
];

export const play = (state) => sorting(state, "submitInverseSort");

export const outcome = ({ solved }) => (solved ? "The judge accepted your sort." : "Not sorted this time.");

export const revealed = ({ verdicts }) => verdicts;

export const reveal = ({ verdicts, solution, shareText }) => [
  verdicts.length > 0 && card("Your sort", rulings(verdicts)),
  verdicts.length > 0 && card("Share your result", shareBox(shareText, "Your result")),
  card("How it was dealt", groupList(solution)),
];
