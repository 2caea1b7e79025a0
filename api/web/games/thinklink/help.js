import { duration, h, percent } from "../../lib/dom.js";
import { card, figures } from "../../lib/parts.js";
import { session } from "../../lib/session.js";

/** The rest of its address is the page to go back to. */
export function help(_signal, ...from) {
  const rules = session.rules;
  const pays = (coverage) => Math.round(rules.maxPayout * coverage ** rules.payoutExponent);
  return h(".stack",
    h("h1", "How to play"),
    card("A round", h("ol.steps.stack.tight",
      h("li", `Answer the prompt in ${rules.minWords} to ${rules.maxWords} words. Meaning is what counts: “mobile” finds “phone”.`),
      h("li", "Each idea that you find turns over a tile. Popular ideas are worth more."),
      h("li", `A guess that matches nothing is a strike, and ${rules.maxStrikes} end the round. ${rules.correctTypos ? "Typos are corrected, and repeats" : "Typos and repeats"} cost nothing.`),
      rules.closeCalls > 0 && h("li", `Up to ${rules.closeCalls} near misses are free, so try other words.`),
    )),
    card("Coins",
      h("p", `A round costs ${rules.entryCost}. However it ends, it pays for the share of the board that you covered.`),
      figures(Object.fromEntries([0.25, 0.5, 1].map((share) => [`at ${percent(share)}`, pays(share)]))),
      h("p", `${percent(rules.vaultShare)} of any profit goes to your vault, which ranks you. If you run low, top up to ${rules.topUpTo} once a day.`),
    ),
    card("Versus", h("p", `Two players get one prompt and ${duration(rules.challengeSeconds)}. You see each other’s bar, but not the guesses. The higher coverage wins. Nobody pays for a race that they never saw.`)),
    h("a.button.primary", { href: `#/${from.join("/")}` }, "Got it"),
  );
}
