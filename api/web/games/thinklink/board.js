// The parts of a round that its play screen and its results share.

import { h, percent, plural } from "../../lib/dom.js";

const IDEA = "label share rank found";
export const CROWD = "crowd { people isEstimate }";

/** What a guess can change on the play screen. */
export const ROUND_PROGRESS = `strikes coverage currentPayout guesses { text outcome ideas { ${IDEA} } } result { ending }`;

export const ROUND = `id status practice day strikes coverage currentPayout ideaCount
  prompt { id text category } rules { maxStrikes maxLength entryCost } challenge { id }
  guesses { text readAs outcome matchedAnswer ideas { ${IDEA} } }
  result { boardEarned ending grossPayout vaultAward netWalletChange ${CROWD} ideas { ${IDEA} } }`;

export const tile = ({ label, share, found }, motion = "") =>
  h(found ? `li.tile.found${motion}` : "li.tile.missed",
    h("span.grow", label, h("span.unseen", found ? ", found" : ", missed")),
    h("span.number", percent(share)));

export const hiddenTile = (rank) => h("li.tile.face-down", { "aria-hidden": "true" }, rank);

export const strikeMarks = (strikes, most) =>
  h("span.strikes", { role: "img", "aria-label": `${plural(strikes, "strike")} of ${most}` },
    Array.from({ length: most }, (_, index) => h(index < strikes ? "span.struck" : "span", "✕")));

export const promptCard = ({ text, category }, label) =>
  h("section.hero.prompt", h("p.eyebrow", [label, category].filter(Boolean).join(" · ")), h("h1", text));
