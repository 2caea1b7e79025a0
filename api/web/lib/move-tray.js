// Moves that are waiting, and late refusals. It outlasts screens, as they do.

import { fill, h } from "./dom.js";

const waiting = h("ul.chips", { "aria-label": "Waiting to be counted" });
const refusals = h("ul.grow", { "aria-label": "Not counted" });
const dismiss = h("button", { type: "button" }, "OK");
const refused = h(".refused-moves.row.nowrap", h(".grow", { "aria-live": "assertive" }, refusals), dismiss);
const pending = h(".waiting-moves.row.nowrap", h("span", { "aria-hidden": "true" }, "Sending"), waiting);
document.body.append(h("aside.move-tray", { "aria-label": "Your moves" }, refused, pending));

export function showMoves(moves, onDismiss) {
  const [late, unanswered] = [moves.filter(({ refusal }) => refusal), moves.filter(({ refusal }) => !refusal)];
  fill(waiting, unanswered.map(({ label }) => h("li", label)));
  const lines = late.map(({ label, refusal }) => h("li", h("s", label), " ", refusal));
  // Left alone if it can be, or a screen reader would say it all again with each move.
  if (refusals.textContent !== lines.map((line) => line.textContent).join("")) fill(refusals, lines);
  [pending.hidden, refused.hidden, dismiss.onclick] = [!unanswered.length, !late.length, onDismiss];
}
