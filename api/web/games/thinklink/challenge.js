// One challenge, from the offer to the results.

import { mutate, query } from "../../lib/api.js";
import { countdown } from "../../lib/clock.js";
import { duration, fill, h, percent, plural } from "../../lib/dom.js";
import { invite } from "../../lib/invite.js";
import { subscribe } from "../../lib/live.js";
import { action, bar } from "../../lib/parts.js";
import { show } from "../../lib/router.js";
import { session } from "../../lib/session.js";
import { ROUND, promptCard, strikeMarks } from "./board.js";
import { onInbox } from "./inbox.js";
import { RESULT, challengeResults } from "./results.js";
import { playing } from "./round.js";
import { botButtons, openAfter } from "./opponents.js";

const SIDE = "player { username } coverage strikes guessCount finished";
const PROGRESS = `version status initiator { ${SIDE} } opponent { ${SIDE} }`;
const CHALLENGE = `query($id: ID!) { challenge(id: $id) {
  id status code declined quickMatch sentByViewer expiresAt endsAt
  initiator { id username } opponent { id username } prompt { text category }
  progress { ${PROGRESS} } myRound { ${ROUND} } ${RESULT} } }`;
const WATCH = `subscription($id: ID!) { challengeProgress(challengeId: $id) { ${PROGRESS} } }`;

const stakes = () => `One prompt, ${duration(session.rules.challengeSeconds)}, ${session.rules.entryCost} coins each.`;
const notice = (title, ...content) => h(".stack", h("section.hero.stack.tight.center", h("h1", title), h("p", content.shift())), content);

export async function challenge(signal, id) {
  const found = (await query(CHALLENGE, { id })).challenge;
  if (!found) throw new Error("That challenge is not yours, or does not exist.");
  if (found.status === "COMPLETED") return challengeResults(found, rematch(found, signal));
  if (!["PENDING", "ACTIVE"].includes(found.status)) return calledOff(found);
  const screen = found.status === "PENDING" ? pending(found, signal) : racing(found, signal);
  subscribe(WATCH, { id }, signal, ({ challengeProgress: progress }) =>
    progress.status === found.status ? screen.update?.(progress) : show());
  return screen;
}

export async function join(_signal, code) {
  const { invitation } = await query("query($code: String!) { invitation(code: $code) { initiator { username } } }", { code });
  if (!invitation) throw new Error("That invitation has been taken, or has expired.");
  return notice(`${invitation.initiator.username} invites you`, stakes(),
    action("Accept", () => openAfter("acceptInvitation", "InvitationInput", { code }), ".primary.large"),
    h("a.button", { href: "#/help" }, "How to play"));
}

function pending(found, signal) {
  const answer = (verb) => () => openAfter(`${verb}Challenge`, "ChallengeInput", { challengeId: found.id });
  const lapses = h("p.center.faint", "The offer lapses in ", countdown(found.expiresAt, signal));
  if (!found.sentByViewer) {
    const block = () => mutate("blockPlayer", "PlayerInput", { playerId: found.initiator.id });
    return notice(`${found.initiator.username} challenges you`, stakes(),
      action("Accept", answer("accept"), ".primary.large"),
      h(".row", action("Decline", answer("decline"), ".grow"), action("Block", block, ".grow")), lapses);
  }
  const isInvitation = found.code && !found.quickMatch;
  return notice(found.quickMatch ? "Looking for an opponent" : `Waiting for ${found.opponent?.username ?? "a friend"}`, stakes(),
    isInvitation
      ? invite("join", found.code)
      : h("p.center", h("img.waiting", { src: "/web/logo.svg", alt: "", width: 80, height: 80 })),
    lapses, action("Cancel", answer("cancel")));
}

async function calledOff(found) {
  const reason = found.status === "EXPIRED" ? "Nobody accepted in time" : found.declined ? "Challenge declined" : "Challenge cancelled";
  return notice(reason, "No coins were spent.", h("a.button.primary", { href: "#/versus" }, "Find someone else"), await botButtons());
}

function racing(found, signal) {
  const { myRound } = found;
  const play = myRound.result
    ? h(".stack", promptCard(found.prompt), h("p.card.center", { role: "status" },
        `You finished with ${percent(myRound.coverage)}. The board opens when your opponent is done.`))
    : playing(myRound, signal);
  const lanes = (found.sentByViewer ? ["initiator", "opponent"] : ["opponent", "initiator"])
    .map((role, index) => lane(role, found.progress[role].player.username, index > 0, myRound.rules.maxStrikes));
  const clock = countdown(found.endsAt, signal, () => play.stop?.("Time’s up!"));
  const overlay = h("details.card.overlay", { open: true },
    h("summary", h("span.grow.clipped", found.prompt.text), clock), h(".stack.tight", lanes));
  const update = (progress) => lanes.forEach((each) => each.update(progress));
  update(found.progress);
  return Object.assign(h(".stack.tight", overlay, play), { update });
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
  onInbox(signal, ({ incoming }) =>
    fill(button, incoming.some((each) => each.rematchOf === found.id) ? "Accept the rematch" : "Rematch"));
  return h(".row", button, h("a.button.grow", { href: "#/" }, "Done"));
}
