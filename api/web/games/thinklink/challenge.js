// One challenge, from the offer to the results.

import { query } from "../../lib/api.js";
import { countdown } from "../../lib/clock.js";
import { fill, h, percent, plural } from "../../lib/dom.js";
import { subscribe } from "../../lib/live.js";
import { action, bar } from "../../lib/parts.js";
import { show } from "../../lib/router.js";
import { ROUND, promptCard, strikeMarks } from "./board.js";
import { calledOff, leftAlone } from "./called-off.js";
import { onInbox } from "./inbox.js";
import { rivalIn } from "./notice.js";
import { openAfter } from "./opponents.js";
import { OFFER, pending } from "./pending.js";
import { RESULT, challengeResults } from "./results.js";
import { playing } from "./round.js";

const SIDE = "player { username } coverage strikes guessCount finished";
const PROGRESS = `version status endsAt initiator { ${SIDE} } opponent { ${SIDE} }`;
const CHALLENGE = `query($id: ID!) { challenge(id: $id) {
  id code free declined quickMatch sentByViewer ${OFFER} absentPlayer { id username }
  initiator { id username } opponent { id username } prompt { text category }
  progress { ${PROGRESS} } myRound { ${ROUND} } ${RESULT} } }`;
const WATCH = `subscription($id: ID!) { challengeProgress(challengeId: $id) { ${PROGRESS} } }`;

export async function challenge(signal, id) {
  const found = (await query(CHALLENGE, { id })).challenge;
  if (!found) throw new Error("That challenge is not yours, or does not exist.");
  if (found.status === "COMPLETED") return challengeResults(found, rematch(found, signal));
  const screen = { PENDING: pending, ACTIVE: racing }[found.status] ?? calledOff;
  return screen(found, signal);
}

function racing(found, signal) {
  const { myRound } = found;
  const play = myRound.result
    ? h(".stack", promptCard(found.prompt), h("p.card.center", { role: "status" },
        `You finished with ${percent(myRound.coverage)}. The board opens when your opponent is done.`))
    : playing(myRound, signal);
  const lanes = (found.sentByViewer ? ["initiator", "opponent"] : ["opponent", "initiator"])
    .map((role, index) => lane(role, found.progress[role].player.username, index > 0, myRound.rules.maxStrikes));
  const clock = countdown(found.progress.endsAt, signal, () => overlay.isConnected && play.stop?.("Time’s up!"));
  const overlay = h("details.card.overlay", { open: true },
    h("summary", h("span.grow.clipped", found.prompt.text), clock), h(".stack.tight", lanes));
  function update(progress) {
    // The round goes on alone, so the player's typing is left as it is.
    if (progress.status === "CANCELLED" && !myRound.result) return overlay.replaceWith(leftAlone(rivalIn(found)));
    if (progress.status !== "ACTIVE") return show();
    clock.until(progress.endsAt);
    for (const each of lanes) each.update(progress);
  }
  update(found.progress);
  subscribe(WATCH, { id: found.id }, signal, (data) => update(data.challengeProgress));
  return h(".stack.tight", overlay, play);
}

function lane(role, name, isRival, maxStrikes) {
  const coverage = bar(`${name}’s coverage`);
  const totals = h(".row.nowrap");
  const announcement = h("span.unseen", { role: isRival && "status" });
  function update({ [role]: side }) {
    coverage.set(side.coverage);
    fill(totals,
      h("strong.grow.clipped", name),
      h("small.number", side.finished ? "done" : `${side.guessCount} tried`),
      strikeMarks(side.strikes, maxStrikes),
      h("span.number.share", percent(side.coverage)));
    const latest = `${name}: ${percent(side.coverage)}, ${plural(side.strikes, "strike")}`;
    if (isRival && announcement.textContent !== latest) fill(announcement, latest);
  }
  return Object.assign(h(isRival ? ".lane.rival" : ".lane", totals, coverage, announcement), { update });
}

function rematch(found, signal) {
  const button = action("Rematch", () => openAfter("rematchChallenge", "ChallengeInput", { challengeId: found.id }), ".primary.grow");
  onInbox(signal, ({ toAnswer }) =>
    fill(button, toAnswer.some((each) => each.rematchOf === found.id) ? "Accept the rematch" : "Rematch"));
  return h(".row", button, h("a.button.grow", { href: "#/" }, "Done"));
}
