// What the judge said.

import { h } from "../../lib/dom.js";
import { reportRuling } from "../../lib/reports.js";

const TIGHTEST = 5;
const MOST_WORDS = 5;
const MOST_REASONS = 3;
const JUDGES = { deck: "the word lists", operator: "the game’s staff" };

export const VERDICT = "category accepted tightness judge words { word fits reason }";

export const allAccepted = (verdicts) => Boolean(verdicts?.every((verdict) => verdict.accepted));

export const misfitsIn = (verdicts) =>
  (verdicts ?? []).flatMap((verdict) => verdict.words.filter(({ fits }) => !fits).map(({ word }) => word));

export const rulings = (verdicts) => verdicts.length > 0 && h("ul.stack.tight", verdicts.map((verdict) => ruling(verdict)));

export function ruling({ category, accepted, tightness, judge, words }, remark) {
  const misfits = words.filter(({ fits }) => !fits);
  const listed = words.length > MOST_WORDS ? misfits : words;
  return h(accepted ? "li.ruling" : "li.ruling.rejected",
    h(accepted ? "strong.good" : "strong.bad", h("span.unseen", accepted ? "Accepted: " : "Rejected: "), category),
    listed.length > 0 && h("ul.chips", listed.map(({ word, fits }) =>
      h(fits ? "li.good" : "li.bad", word, !fits && h("span.unseen", ", does not fit"), reportRuling(category, word)))),
    misfits.slice(0, MOST_REASONS).map(({ word, reason }) => h("p", reason.includes(word) ? reason : `${word}: ${reason}`)),
    tightness && tightnessMeter(tightness),
    h("small", remark && `${remark} · `, `Ruled by ${JUDGES[judge] ?? judge.split("/").at(-1)}`));
}

const tightnessMeter = (tightness) =>
  h("span.tightness", { role: "img", "aria-label": `Tightness ${tightness} of ${TIGHTEST}` },
    h("small", "Tightness"),
    Array.from({ length: TIGHTEST }, (_, index) => h(index < tightness ? "i.lit" : "i")));
