// What the judge said.

import { h, plural } from "../../lib/dom.js";
import { card } from "../../lib/parts.js";
import { reportRuling } from "../../lib/reports.js";
import { DOUBTED, MISFIT } from "./board.js";

const TIGHTEST = 5;
const MOST_WORDS = 5;
const MOST_REASONS = 3;
const LOOKS = {
  accepted: { tone: "good", label: "Accepted: " },
  unsure: { tone: "warn", label: "Unsure: ", note: ", in doubt" },
  rejected: { tone: "bad", label: "Rejected: ", note: ", does not fit" },
};

const answer = (fits, unsure) => (fits ? "accepted" : unsure ? "unsure" : "rejected");

export const VERDICT = "category accepted unsure excused tightness judgeName words { word fits unsure reason }";

export const allAccepted = (verdicts) => Boolean(verdicts?.every((verdict) => verdict.accepted));

/** How to mark the tile of each word that was not accepted. */
export const marksIn = (verdicts) =>
  new Map((verdicts ?? []).flatMap(({ words }) => words).filter(({ fits }) => !fits).map(({ word, unsure }) => [word, unsure ? DOUBTED : MISFIT]));

/** What a move cost, if only the judge's doubt stood in its way. */
export function costOfDoubt(verdicts, doubtsLeft) {
  if (allAccepted(verdicts) || !verdicts.every(({ accepted, unsure }) => accepted || unsure)) return null;
  return h("p.verdict.warn", verdicts.some(({ excused }) => excused)
    ? `That cost nothing. You have ${plural(doubtsLeft, "free doubt")} left.`
    : "You had no free doubt left, so that counts as a rejection.");
}

/** The play's rejections and doubts that are not among those `shown`, the latest first. */
export function appeals({ turnedDown }, shown = []) {
  const seen = new Set(shown.map((verdict) => JSON.stringify(verdict)));
  const rest = turnedDown.filter((verdict) => !seen.has(JSON.stringify(verdict)));
  return rest.length > 0 && card("Was the judge wrong?",
    h("p.faint", "Press the flag beside a word to appeal. If the staff agree, it fits for everyone from then on."), rulings(rest.toReversed()));
}

export const rulings = (verdicts) => verdicts.length > 0 && h("ul.stack.tight", verdicts.map((verdict) => ruling(verdict)));

export function ruling({ category, accepted, unsure, tightness, judgeName, words }, remark) {
  const misfits = words.filter(({ fits }) => !fits);
  const listed = words.length > MOST_WORDS ? misfits : words;
  const whole = answer(accepted, unsure);
  return h(`li.ruling.${whole}`,
    h(`strong.${LOOKS[whole].tone}`, h("span.unseen", LOOKS[whole].label), category),
    listed.length > 0 && h("ul.chips", listed.map((each) => {
      const { tone, note } = LOOKS[answer(each.fits, each.unsure)];
      return h(`li.${tone}`, each.word, note && h("span.unseen", note), reportRuling(category, each.word));
    })),
    misfits.slice(0, MOST_REASONS).map(({ word, reason }) => h("p", reason.includes(word) ? reason : `${word}: ${reason}`)),
    tightness && tightnessMeter(tightness),
    h("small", remark && `${remark} · `, `Ruled by ${judgeName}`));
}

const tightnessMeter = (tightness) =>
  h("span.tightness", { role: "img", "aria-label": `Tightness ${tightness} of ${TIGHTEST}` },
    h("small", "Tightness"),
    Array.from({ length: TIGHTEST }, (_, index) => h(index < tightness ? "i.lit" : "i")));
