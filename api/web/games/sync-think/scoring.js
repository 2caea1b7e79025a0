// How Sync Think is scored, by this server's numbers.

import { h, percent } from "../../lib/dom.js";
import { figures } from "../../lib/parts.js";
import { naming } from "../../lib/room-words.js";

export const SCORING = "levelPoints levelSeconds synonymShare synonymsAvailable";

export const scoring = ({ levelPoints, levelSeconds, synonymShare, synonymsAvailable }, words, { open = false } = {}) =>
  h("details.card", { open }, h("summary", words.scoring), h(".stack.tight",
    h("p", words.howToScore),
    figures(Object.fromEntries(levelPoints.map((points, index) => [`${words.level} ${index + 1}`, points]))),
    synonymsAvailable && h("p", naming(words.synonymShare, percent(synonymShare))),
    h("p", naming(words.timeLimit, levelSeconds))));
